// What can be chosen on the board, as real buttons: one tab stop, with keys to move among them.
// They are transparent; paint.js draws how they look.

const TYPING_PAUSE = 1500;

// The start first, then the fields by number, which is clockwise round each circle, then stones.
const rank = (key) => (key === "S" ? 0 : Number(key) || 1000 + Number(key.slice(1)));
const placeOf = (key) => Math.floor(rank(key) / 100);

// What :focus-visible says, which the oldest browsers lack.
let byKeys = false;
for (const type of ["keydown", "pointerdown"]) {
  addEventListener(type, () => (byKeys = type === "keydown"), { capture: true });
}

export class Marks {
  choices = [];
  #layer;
  #stage;
  #size;
  #buttons = new Map();
  #typed = { text: "", time: 0 };

  /** `onFocus` is told of the choice that the keyboard has reached, and of null when it leaves. */
  constructor(layer, stage, size, onFocus) {
    this.#layer = layer;
    this.#stage = stage;
    this.#size = size;
    layer.addEventListener("keydown", (event) => this.#onKey(event));
    layer.addEventListener("focusout", () => onFocus(null));
    layer.addEventListener("focusin", ({ target }) => byKeys && onFocus(this.choiceOf(target)));
  }

  show(choices, first) {
    const focused = this.#layer.contains(document.activeElement);
    // The layer holds the focus while it has no buttons, so that it is not lost between steps.
    if (focused) this.#layer.focus({ preventScroll: true });
    this.choices = [...choices].sort((a, b) => rank(a.landmark) - rank(b.landmark));
    this.#buttons = new Map(this.choices.map((choice) => [choice, this.#button(choice)]));
    this.#layer.replaceChildren(...this.#buttons.values());
    this.#typed.text = "";
    const current = this.choices.find(({ landmark }) => landmark === first) ?? this.#walked[0];
    if (current) this.#rove(current, focused);
  }

  focus() {
    (this.#layer.querySelector("[tabindex='0']") ?? this.#layer).focus({ preventScroll: true });
  }

  choiceOf(element) {
    return this.choices.find((choice) => this.#buttons.get(choice) === element);
  }

  /** Puts the buttons where their things are drawn now. */
  align() {
    for (const [{ landmark }, button] of this.#buttons) this.place(button, landmark);
  }

  /** Sizes and places any element of the sheet over a landmark. */
  place(element, key) {
    const { x, y, radius } = this.#stage.body(key);
    for (const [name, units] of Object.entries({ x, y, radius })) {
      element.style.setProperty(`--${name}`, `${(100 * units) / this.#size}%`);
    }
  }

  /** Arrow keys pass over the aims, which are many. Typing reaches them. */
  get #walked() {
    return this.choices.filter(({ kind }) => kind !== "aim");
  }

  #button({ landmark, kind, label, pressed }) {
    const button = document.createElement("button");
    button.type = "button";
    button.tabIndex = -1;
    button.className = `mark ${kind}`;
    button.dataset.landmark = landmark;
    button.setAttribute("aria-label", label);
    if (pressed !== undefined) button.setAttribute("aria-pressed", pressed);
    return button;
  }

  #rove(current, focus = true) {
    for (const [choice, button] of this.#buttons) button.tabIndex = choice === current ? 0 : -1;
    if (focus) this.#buttons.get(current).focus({ preventScroll: true });
  }

  #onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || !this.choices.length) return;
    const next = this.#reached(event, this.choiceOf(event.target) ?? this.choices[0]);
    if (!next) return;
    event.preventDefault();
    this.#rove(next);
  }

  #reached({ key, timeStamp }, current) {
    const all = this.#walked;
    const last = all[all.length - 1];
    const [index, place] = [all.indexOf(current), placeOf(current.landmark)];
    switch (key) {
      case "ArrowRight":
        return all[(index + 1) % all.length];
      case "ArrowLeft":
        return all[index - 1] ?? last;
      case "ArrowDown":
        return all.find(({ landmark }) => placeOf(landmark) > place) ?? all[0];
      case "ArrowUp":
        return all.filter(({ landmark }) => placeOf(landmark) < place).pop() ?? last;
      case "Home":
        return all[0];
      case "End":
        return last;
    }
    return /^[0-9st]$/i.test(key) ? this.#named(key.toUpperCase(), timeStamp) : null;
  }

  /** As in a list box: what is typed without a pause is the beginning of a landmark's name. */
  #named(character, now) {
    const { text, time } = this.#typed;
    const goesOn = now - time < TYPING_PAUSE && /^(T|\d\d?)$/.test(text) && /\d/.test(character);
    this.#typed = { text: goesOn ? text + character : character, time: now };
    const fitting = ({ landmark }) => landmark.startsWith(this.#typed.text);
    return this.#walked.find(fitting) ?? this.choices.find(fitting);
  }
}
