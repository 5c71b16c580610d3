// Arrows at the edges of a zoomed board, towards the choices that are out of sight.

import { apart } from "./room.js";

const SIDES = {
  left: ({ x, y }) => -x >= Math.abs(y),
  right: ({ x, y }) => x >= Math.abs(y),
  up: ({ x, y }) => -y > Math.abs(x),
  down: ({ x, y }) => y > Math.abs(x),
};

export class Signposts {
  #figure;
  #camera;
  #nearest = new Map();

  constructor(figure, camera) {
    this.#figure = figure;
    this.#camera = camera;
    for (const post of figure.querySelectorAll("[data-side]")) {
      post.addEventListener("click", () => camera.centreOn(this.#nearest.get(post)));
    }
  }

  /** `circles` are where the choices are. A post that leads only to `minor` ones is paler. */
  update(circles) {
    const posts = [...this.#figure.querySelectorAll("[data-side]")];
    const { middle, zoom } = this.#camera;
    const covers = [...this.#figure.querySelectorAll(".zoom")];
    const hidden = circles.filter((circle) => zoom > 1 && !this.#camera.shows(circle, covers));
    hidden.sort((a, b) => apart(a, middle) - apart(b, middle));
    for (const post of posts) {
      const towards = SIDES[post.dataset.side];
      const beyond = hidden.filter(({ x, y }) => towards({ x: x - middle.x, y: y - middle.y }));
      const nearest = beyond.find(({ minor }) => !minor) ?? beyond[0];
      this.#nearest.set(post, nearest);
      post.hidden = !nearest;
      post.classList.toggle("minor", Boolean(nearest?.minor));
    }
  }
}
