// A board on which things can be chosen. It knows neither rules nor pages.
//
// A choice has a `landmark`, a `kind` (its class in board.css), a `label`, and `choose(dropped)`.
// With `drag()`, which answers with the symbol to carry, and `putBack()`, it can be picked up.
// With `target`, something can be dropped on it. `die`, `colour` and `pressed` are shown if given.

import { Camera } from "./camera.js";
import { watchGestures } from "./gestures.js";
import { Marks } from "./marks.js";
import { Stage } from "./stage.js";

// In pixels, from the edge of a field.
const SNAP = 28;
const GRIP = 10;
// A finger cannot tell two choices apart whose distances from it differ by less.
const DOUBT = 16;
const ZOOM_STEP = 1.7;
const PANS = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] };

export class Board {
  #marks;
  #tip;
  #onMiss;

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
    this.camera = new Camera(part("window"), part("sheet"), size);
    this.#tip = part("tip");
    this.#marks = new Marks(part("marks"), this.landmarks, size, (choice) => {
      this.#point(choice);
      if (choice) this.camera.reveal(this.landmarks[choice.landmark]);
    });
    for (const goal of figure.querySelectorAll(".goal")) this.#marks.place(goal, goal.dataset.goal);
    watchGestures(part("window"), this.camera, {
      tap: (event) => this.#tap(event),
      hover: (event) => this.#point(event && this.#near(event, SNAP)[0]?.choice),
      grip: (event) => this.#grip(event),
    });
    this.#wireZoom();
    figure.classList.add("alive");
  }

  /** `first` is the landmark where the keyboard begins; `onMiss` hears of a tap on nothing. */
  offer(choices, { first, onMiss } = {}) {
    this.#point(null);
    this.#onMiss = onMiss;
    this.#marks.show(choices, first);
    this.figure.classList.toggle("aiming", choices.some(({ target }) => target));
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

  #tap(event) {
    if (event.detail === 0) return this.#marks.choiceOf(event.target)?.choose(false);
    const [best, second] = this.#near(event, SNAP);
    const finger = event.pointerType === "touch" || matchMedia("(pointer: coarse)").matches;
    if (finger && second && second.pixels - best.pixels < DOUBT && !this.camera.comfortable) {
      this.camera.closeIn(this.camera.pointAt(event));
    } else if (best) {
      best.choice.choose(false);
    } else {
      this.#onMiss?.();
    }
  }

  #grip(event) {
    const held = this.#near(event, GRIP).find(({ choice }) => choice.drag)?.choice;
    if (!held) return null;
    const target = (at) => at && this.#near(at, SNAP).find(({ choice }) => choice.target)?.choice;
    const home = (at) => at && this.#near(at, SNAP)[0]?.choice.landmark === held.landmark;
    return () => {
      const carry = this.stage.raise(held.drag(), held.landmark);
      return {
        move: (at) => {
          carry(this.camera.pointAt(at));
          this.#point(home(at) ? null : target(at));
        },
        drop: (at) => {
          const reached = !home(at) && target(at);
          if (reached) reached.choose(true);
          else held.putBack();
        },
      };
    };
  }

  /** The choices within `reach` pixels of a pointer, the nearest first. */
  #near(event, reach) {
    const { x, y } = this.camera.pointAt(event);
    const scale = this.camera.pixelsPerUnit;
    const measured = this.#marks.choices.map((choice) => {
      const landmark = this.landmarks[choice.landmark];
      return { choice, pixels: (Math.hypot(landmark.x - x, landmark.y - y) - landmark.radius) * scale };
    });
    return measured.filter(({ pixels }) => pixels <= reach).sort((a, b) => a.pixels - b.pixels);
  }

  /** Shows what would be chosen, since its mark hides the number and a finger hides the mark. */
  #point(choice) {
    this.#marks.highlight(choice);
    this.figure.classList.toggle("pointing", Boolean(choice));
    this.#tip.hidden = !choice;
    this.#tip.textContent = choice?.label ?? "";
    if (choice) this.#tip.classList.toggle("low", this.camera.isHigh(this.landmarks[choice.landmark]));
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
