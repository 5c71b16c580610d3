// How choices look. They are painted into the picture, below its pieces, and scale with it.

import { arrange } from "./room.js";
import { svgElement } from "./stage.js";

// A square with these round corners fits a circle that is this much wider.
const ROUNDING = 0.55;
const DIAGONAL = Math.SQRT2 * (1 - ROUNDING) + ROUNDING;
// How far the ring of each kind of choice lies outside the thing itself.
const RINGS = { own: 5, held: 3, capture: 2, touch: 6, beam: -3, gone: 4 };

function dieMark({ die, colour }, { x, y, radius }) {
  const half = radius / DIAGONAL;
  const mark = svgElement("g", { class: `die-mark ${colour}` });
  const side = { width: 2 * half, height: 2 * half };
  const face = svgElement("rect", { x: x - half, y: y - half, rx: ROUNDING * half, ...side });
  const number = svgElement("text", { x, y: y + 0.58 * half, "font-size": 1.65 * half });
  number.textContent = die;
  mark.append(face, number);
  return mark;
}

/** Paints `choices`, and answers for each with its `shapes`, and the circle of its `die` mark. */
export function paint(stage, choices) {
  const where = (choice) => stage.extent(choice.landmark);
  const [landings, captures] = ["landing", "capture"].map((kind) =>
    choices.filter((choice) => choice.kind === kind),
  );
  const circles = arrange(landings.map(where), captures.map(where), stage.occupied());
  const dice = new Map([...landings, ...captures].map((choice, at) => [choice, circles[at]]));
  const painted = new Map();
  const layer = stage.freshLayer();
  for (const choice of choices) {
    const shapes = svgElement("g", { class: `paint ${choice.kind}` });
    shapes.dataset.landmark = choice.landmark;
    shapes.classList.toggle("minor", Boolean(choice.minor));
    const { x, y, radius } = where(choice);
    const die = dice.get(choice);
    if (choice.kind === "capture") {
      shapes.append(svgElement("path", { class: "stem", d: `M${x} ${y}L${die.x} ${die.y}` }));
    }
    if (choice.kind !== "landing") {
      const r = radius + (RINGS[choice.kind] ?? 5);
      shapes.append(svgElement("circle", { class: "ring", cx: x, cy: y, r }));
    }
    if (die) shapes.append(dieMark(choice, die));
    // Rings may run into each other, but not across a die.
    if (choice.kind === "landing") layer.append(shapes);
    else layer.prepend(shapes);
    painted.set(choice, { shapes, die });
  }
  return painted;
}
