// The picture: swaps in the layers that the server draws, and moves pieces between two of them.

const SVG = "http://www.w3.org/2000/svg";
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export const mayAnimate = () => !reducedMotion.matches;

const placed = ({ x, y }, scale = 1) => `translate(${x}px, ${y}px) scale(${scale})`;

export class Stage {
  #svg;
  #landmarks;
  #air;
  #hidden = [];
  // What has been moved since the last picture, by landmark. A piece that is landed on comes first.
  #moved = new Map();

  constructor(svg, landmarks) {
    this.#svg = svg;
    this.#landmarks = landmarks;
    // On a sheet of their own, moving pieces do not make the browser draw the board again.
    this.#air = document.createElementNS(SVG, "svg");
    this.#air.setAttribute("viewBox", svg.getAttribute("viewBox"));
    this.#air.setAttribute("aria-hidden", "true");
    this.#air.classList.add("air");
    svg.after(this.#air);
  }

  /** `picture` comes from `svg.layers` on the server. */
  show(picture) {
    this.settle();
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
    token.style.transform = placed(points.at(-1));
    this.#at(route.at(-1)).push(token);
    if (pace && mayAnimate()) {
      const keyframes = points.map((point) => ({ transform: placed(point) }));
      if (points.length === 2) {
        const [from, to] = points;
        const top = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
        keyframes.splice(1, 0, { transform: placed(top, 1.6) });
      }
      const duration = pace * (180 + 16 * points.length);
      await token.animate(keyframes, { duration, easing: "ease-in-out" }).finished;
    }
  }

  /** Holds a piece above its landmark. The function that is returned carries it to another point. */
  raise(symbol, key) {
    const token = this.#lift(symbol, key);
    this.#at(key).unshift(token);
    const carry = (point) => (token.style.transform = placed(point, 1.3));
    carry({ x: this.#landmarks[key].x + 18, y: this.#landmarks[key].y - 26 });
    return carry;
  }

  #lift(symbol, key) {
    const drawn = this.#drawn(key);
    if (drawn && !this.#hidden.includes(drawn)) {
      drawn.setAttribute("visibility", "hidden");
      this.#hidden.push(drawn);
    } else {
      this.#at(key).shift()?.remove();
    }
    const token = document.createElementNS(SVG, "use");
    token.setAttribute("href", `#${symbol}`);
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
