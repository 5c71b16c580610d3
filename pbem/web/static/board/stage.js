// The picture: swaps in the layers that the server draws, and moves pieces between two of them.

const SVG = "http://www.w3.org/2000/svg";
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export const mayAnimate = () => !reducedMotion.matches;

export function svgElement(name, attributes) {
  const element = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

// A piece from near, as a share of its size from afar.
const SHRUNK = 0.66;
// From afar, how much of a piece is its body; the rest is rim and ring.
const BODY = 25;

const placed = ({ x, y }, scale = 1) => `translate(${x}px, ${y}px) scale(${scale})`;

export class Stage {
  #svg;
  #landmarks;
  #air;
  #hidden = [];
  // What has been moved since the last picture, by landmark. A piece that is landed on comes first.
  #moved = new Map();
  #exact = false;
  #extents = null;

  constructor(svg, landmarks) {
    this.#svg = svg;
    this.#landmarks = landmarks;
    // On a sheet of their own, moving pieces do not make the browser draw the board again.
    const viewBox = svg.getAttribute("viewBox");
    this.#air = svgElement("svg", { viewBox, class: "air", "aria-hidden": true });
    svg.after(this.#air);
  }

  /** `picture` comes from `svg.layers` on the server. */
  show(picture) {
    this.settle();
    this.#extents = null;
    const [defs, ...layers] = new DOMParser().parseFromString(picture, "image/svg+xml")
      .documentElement.children;
    const missing = [...defs.children].filter(({ id }) => !document.getElementById(id));
    this.#svg.querySelector("defs").append(...missing);
    for (const layer of this.#svg.querySelectorAll(":scope > g")) layer.remove();
    let below;
    for (const layer of layers) {
      if (layer.tagName === "use") {
        below = this.#svg.querySelector(`:scope > use[href="${layer.getAttribute("href")}"]`);
      } else {
        below.after(layer);
        below = layer;
      }
    }
  }

  /** `exact` pieces are as small as their fields. Answers whether that has changed. */
  look({ exact, numbered }) {
    const changed = exact !== this.#exact;
    this.#exact = exact;
    this.#svg.classList.toggle("exact", exact);
    this.#svg.classList.toggle("numbered", numbered);
    if (changed) this.#extents = null;
    return changed;
  }

  /** An empty group just below the pieces, in the place of the last one. */
  freshLayer() {
    const layer = svgElement("g", { class: "choices" });
    this.#svg.querySelector(".choices")?.remove();
    this.#svg.querySelector(".all-pieces").before(layer);
    return layer;
  }

  /** The circle that a landmark fills, with the piece on it, which may have stepped aside. */
  extent(key) {
    return this.#pieces().get(key) ?? this.#landmarks[key];
  }

  /** Like `extent`, without what only surrounds a piece. */
  body(key) {
    const piece = this.#pieces().get(key);
    if (!piece || this.#exact) return this.#landmarks[key];
    return { ...piece, radius: BODY };
  }

  /** The circles of all pieces and stones. */
  occupied() {
    const stones = [...this.#svg.querySelectorAll(".stone[data-place]")];
    const lying = stones.map(({ dataset }) => this.#landmarks[`T${dataset.place}`]);
    return [...this.#pieces().values(), ...lying];
  }

  #pieces() {
    const measure = (piece) => {
      const look = piece.querySelector(this.#exact ? ".near" : ".far");
      const disc = [...look.querySelectorAll("use")].pop();
      // WebKit's box of a <use> has the right size, but leaves out where it is.
      const [x, y] = [disc.x.baseVal.value, disc.y.baseVal.value];
      return [piece.dataset.field, { x, y, radius: disc.getBBox().width / 2 }];
    };
    this.#extents ??= new Map([...this.#svg.querySelectorAll(".piece")].map(measure));
    return this.#extents;
  }

  /** Puts everything back to where the last picture had it. */
  settle() {
    for (const animation of this.#air.getAnimations({ subtree: true })) animation.finish();
    this.#air.replaceChildren();
    for (const element of this.#hidden.splice(0)) element.removeAttribute("visibility");
    this.#moved.clear();
  }

  /** Moves a piece or stone along its route, and leaves it there. `pace` scales the time. */
  async fly({ symbol, route }, pace = 1) {
    const points = route.map((key) => this.#landmarks[key]);
    const token = this.#lift(symbol, route[0]);
    const size = this.#size(route[0]);
    token.style.transform = placed(points[points.length - 1], size);
    this.#at(route[route.length - 1]).push(token);
    if (pace && mayAnimate()) {
      const keyframes = points.map((point) => ({ transform: placed(point, size) }));
      if (points.length === 2) {
        const [from, to] = points;
        const top = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
        keyframes.splice(1, 0, { transform: placed(top, 1.6 * size) });
      }
      const duration = pace * (180 + 16 * points.length);
      const flight = token.animate(keyframes, { duration, easing: "ease-in-out" });
      await new Promise((landed) => (flight.onfinish = flight.oncancel = landed));
    }
  }

  /** Holds a piece above its landmark. The function that is returned carries it to another point. */
  raise(symbol, key) {
    const token = this.#lift(symbol, key);
    this.#at(key).unshift(token);
    const carry = (point) => (token.style.transform = placed(point, 1.15 * this.#size(key)));
    carry({ x: this.#landmarks[key].x + 9, y: this.#landmarks[key].y - 13 });
    return carry;
  }

  #size(key) {
    return this.#exact && !key.startsWith("T") ? SHRUNK : 1;
  }

  #lift(symbol, key) {
    const drawn = this.#drawn(key);
    if (drawn && !this.#hidden.includes(drawn)) {
      drawn.setAttribute("visibility", "hidden");
      this.#hidden.push(drawn);
    } else {
      this.#at(key).shift()?.remove();
    }
    const token = svgElement("use", { href: `#${symbol}` });
    this.#air.append(token);
    return token;
  }

  #drawn(key) {
    return this.#svg.querySelector(
      key.startsWith("T") ? `.stone[data-place="${key.slice(1)}"]` : `.piece[data-field="${key}"]`,
    );
  }

  #at(key) {
    if (!this.#moved.has(key)) this.#moved.set(key, []);
    return this.#moved.get(key);
  }
}
