// A board on which things can be chosen. It knows neither rules nor pages.
//
// A choice has a `landmark`, a `kind` (its class in board.css), a `label`, and `choose(dropped)`.
// With `drag()`, which answers with the symbol to carry, and `putBack()`, it can be picked up.
// With `target`, something can be dropped on it. `die`, `colour` and `pressed` are shown if given.
// One that is `minor` draws no attention to itself.
// Choices of one `group` are so alike that a finger between them takes the nearer.

import { Camera } from "./camera.js";
import { watchGestures } from "./gestures.js";
import { Marks } from "./marks.js";
import { paint } from "./paint.js";
import { apart } from "./room.js";
import { Signposts } from "./signposts.js";
import { Stage } from "./stage.js";

// In pixels, from the edge of a field.
const SNAP = 28;
const GRIP = 10;
// A finger cannot tell two choices apart whose distances from it differ by less.
const DOUBT = 14;
const ZOOM_STEP = 1.8;
const PANS = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] };

export class Board {
  #marks;
  #signposts;
  #tip;
  #onMiss;
  #pointed;
  #painted = new Map();

  /** `figure` is the markup of the macro `figure` in board_parts.html. */
  constructor(figure) {
    const part = (name) => figure.querySelector(`.${name}`);
    const svg = part("board");
    const size = svg.viewBox.baseVal.width;
    const listed = Object.entries(JSON.parse(figure.dataset.landmarks));
    this.figure = figure;
    this.landmarks = Object.fromEntries(
      listed.map(([key, [x, y, radius, name]]) => [key, { x, y, radius, name }]),
    );
    this.stage = new Stage(svg, this.landmarks);
    this.camera = new Camera(part("window"), part("sheet"), size, () => this.#adapt());
    this.#signposts = new Signposts(figure, this.camera);
    this.#tip = part("tip");
    this.#marks = new Marks(part("marks"), this.stage, size, (choice) => {
      if (choice) this.camera.reveal(this.landmarks[choice.landmark]);
      this.#point(choice);
    });
    for (const goal of figure.querySelectorAll(".goal")) this.#marks.place(goal, goal.dataset.goal);
    watchGestures(part("window"), this.camera, {
      tap: (event) => this.#tap(event),
      activate: (element) => this.#marks.choiceOf(element)?.choose(false),
      hover: (event) => this.#point(event?.pointerType === "mouse" && this.#meant(event)),
      grip: (event) => this.#grip(event),
    });
    this.#wireZoom();
    addEventListener("resize", () => this.#adapt());
    figure.classList.add("alive");
    this.#adapt();
  }

  /** `first` is the landmark where the keyboard begins; `onMiss` hears of a tap on nothing. */
  offer(choices, { first, onMiss } = {}) {
    this.figure.classList.toggle("targeting", choices.some(({ target }) => target));
    this.#replace(choices, first, onMiss);
  }

  /** Takes the choices away while a step is under way. The pieces keep their size until it ends. */
  freeze() {
    this.#replace([]);
  }

  get hasChoices() {
    return this.#marks.choices.length > 0;
  }

  frame(keys = []) {
    this.camera.frame(keys.map((key) => this.landmarks[key]));
  }

  focus() {
    this.#marks.focus();
  }

  #replace(choices, first, onMiss) {
    this.#point(null);
    this.#onMiss = onMiss;
    this.#marks.show(choices, first);
    this.#adapt(true);
  }

  /** Pieces shrink to their fields when these are numbered, or must be seen as targets. */
  #adapt(repaint = false) {
    const { choices } = this.#marks;
    const numbered = this.camera.legible;
    const exact = numbered || this.figure.classList.contains("targeting");
    if (this.stage.look({ exact, numbered }) || repaint) {
      this.#painted = paint(this.stage, choices);
      this.#marks.align();
      this.#point(this.#pointed);
    }
    const circle = ({ landmark, minor }) => ({ ...this.landmarks[landmark], minor });
    this.#signposts.update(choices.map(circle));
  }

  #tap(event) {
    const [best, ...others] = this.#near(event, SNAP);
    if (!best) return this.#onMiss?.();
    const finger = event.pointerType === "touch" || matchMedia("(pointer: coarse)").matches;
    const meant = this.#meant(event);
    const close = ({ choice, pixels }) =>
      pixels - best.pixels < DOUBT && !(choice.group && choice.group === best.choice.group);
    if (finger && !this.camera.comfortable && (!meant || others.some(close))) {
      this.camera.closeIn(this.camera.pointAt(event));
    } else if (meant) {
      meant.choose(false);
    }
  }

  /** A pointer means what is nearest to it. If that cannot be chosen, its neighbour is not meant. */
  #meant(event) {
    const [best] = this.#near(event, SNAP);
    if (!best || best.pixels <= 0) return best?.choice;
    const nearer = (key) => this.#pixels(event, this.stage.body(key)) < best.pixels;
    return Object.keys(this.landmarks).some(nearer) ? null : best.choice;
  }

  #grip(event) {
    const [nearest] = this.#near(event, GRIP);
    const held = nearest?.choice;
    if (!held?.drag) return null;
    const target = (at) => at && this.#near(at, SNAP).find(({ choice }) => choice.target)?.choice;
    const home = (at) => at && this.#near(at, SNAP)[0]?.choice.landmark === held.landmark;
    return () => {
      const carry = this.stage.raise(held.drag(), held.landmark);
      return {
        move: (at) => {
          carry(this.camera.pointAt(at));
          this.#point(home(at) ? null : target(at));
        },
        end: (at) => {
          const reached = !home(at) && target(at);
          if (reached) reached.choose(true);
          else held.putBack();
        },
      };
    };
  }

  /** The choices within `reach` pixels of a pointer, the nearest first. */
  #near(event, reach) {
    const measured = this.#marks.choices.map((choice) => {
      const circles = [this.stage.body(choice.landmark), this.#painted.get(choice).die];
      const distances = circles.filter(Boolean).map((circle) => this.#pixels(event, circle));
      return { choice, pixels: Math.min(...distances) };
    });
    return measured.filter(({ pixels }) => pixels <= reach).sort((a, b) => a.pixels - b.pixels);
  }

  /** From a pointer to the edge of a circle; negative within it. */
  #pixels(event, circle) {
    return (apart(this.camera.pointAt(event), circle) - circle.radius) * this.camera.pixelsPerUnit;
  }

  /** Says what would be chosen, since its mark hides the number and a finger hides the mark. */
  #point(choice) {
    this.#pointed = choice;
    for (const [each, { shapes }] of this.#painted) shapes.classList.toggle("meant", each === choice);
    this.figure.classList.toggle("pointing", Boolean(choice));
    this.#tip.hidden = !choice;
    this.#tip.textContent = choice ? choice.label : "";
    if (!choice) return;
    this.#tip.classList.toggle("low", this.camera.isHigh(this.landmarks[choice.landmark]));
  }

  #wireZoom() {
    const zoom = (sign) => this.camera.zoomBy(ZOOM_STEP ** sign, { glide: true });
    for (const button of this.figure.querySelectorAll("[data-zoom]")) {
      button.addEventListener("click", () => zoom(Number(button.dataset.zoom)));
      button.addEventListener("keydown", (event) => {
        if (!PANS[event.key]) return;
        event.preventDefault();
        this.camera.panBy(...PANS[event.key]);
      });
    }
    this.figure.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      const sign = { "+": 1, "=": 1, "-": -1 }[key];
      if (sign && !ctrlKey && !metaKey) zoom(sign);
    });
  }
}
