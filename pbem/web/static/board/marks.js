// What can be chosen on the board, as real buttons: one tab stop, with keys to move among them.

const TYPING_PAUSE = 1500;

// The start first, then the fields by number, which is clockwise round each circle, then stones.
const rank = (key) => (key === "S" ? 0 : Number(key) || 1000 + Number(key.slice(1)));
const placeOf = (key) => Math.floor(rank(key) / 100);

export class Marks {
  choices = [];
  #layer;
  #landmarks;
  #size;
  #buttons = new Map();
  #typed = { text: "", at: 0 };

  /** `onFocus` is told of the choice that the keyboard has reached, and of null when it leaves. */
  constructor(layer, landmarks, size, onFocus) {
    this.#layer = layer;
    this.#landmarks = landmarks;
    this.#size = size;
    layer.addEventListener("keydown", (event) => this.#onKey(event));
    layer.addEventListener("focusout", () => onFocus(null));
    layer.addEventListener("focusin", ({ target }) => {
      if (target.matches(":focus-visible")) onFocus(this.choiceOf(target));
    });
  }

  show(choices, first) {
    const focused = this.#layer.contains(document.activeElement);
    // The layer holds the focus while it has no buttons, so that it is not lost between steps.
    if (focused) this.#layer.focus({ preventScroll: true });
    this.choices = choices.toSorted((a, b) => rank(a.landmark) - rank(b.landmark));
    this.#buttons = new Map(this.choices.map((choice) => [choice, this.#button(choice)]));
    this.#layer.replaceChildren(...this.#buttons.values());
    this.#typed.text = "";
    const current = this.choices.find(({ landmark }) => landmark === first) ?? this.choices[0];
    if (current) this.#rove(current, focused);
  }

  focus() {
    (this.#layer.querySelector("[tabindex='0']") ?? this.#layer).focus({ preventScroll: true });
  }

  choiceOf(element) {
    return this.choices.find((choice) => this.#buttons.get(choice) === element);
  }

  highlight(chosen) {
    for (const [choice, button] of this.#buttons) button.classList.toggle("near", choice === chosen);
  }

  /** Sizes and places any element of the sheet over a landmark. */
  place(element, key) {
    const { x, y, radius } = this.#landmarks[key];
    for (const [name, units] of Object.entries({ x, y, radius })) {
      element.style.setProperty(`--${name}`, `${(100 * units) / this.#size}%`);
    }
    return element;
  }

  #button({ landmark, kind, label, die, colour, pressed }) {
    const button = document.createElement("button");
    button.type = "button";
    button.tabIndex = -1;
    button.className = `mark ${kind}`;
    button.dataset.landmark = landmark;
    button.setAttribute("aria-label", label);
    if (pressed !== undefined) button.setAttribute("aria-pressed", pressed);
    if (die) {
      const face = button.appendChild(document.createElement("span"));
      face.className = colour;
      face.textContent = die;
    }
    return this.place(button, landmark);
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
    const all = this.choices;
    const [index, place] = [all.indexOf(current), placeOf(current.landmark)];
    switch (key) {
      case "ArrowRight":
        return all[(index + 1) % all.length];
      case "ArrowLeft":
        return all.at(index - 1);
      case "ArrowDown":
        return all.find(({ landmark }) => placeOf(landmark) > place) ?? all[0];
      case "ArrowUp":
        return all.findLast(({ landmark }) => placeOf(landmark) < place) ?? all.at(-1);
      case "Home":
        return all[0];
      case "End":
        return all.at(-1);
    }
    return /^[0-9st]$/i.test(key) ? this.#named(key.toUpperCase(), timeStamp) : null;
  }

  /** As in a list box: what is typed without a pause is the beginning of a landmark's name. */
  #named(character, now) {
    const { text, at } = this.#typed;
    const goesOn = now - at < TYPING_PAUSE && /^(T|\d\d?)$/.test(text) && /\d/.test(character);
    this.#typed = { text: goesOn ? text + character : character, at: now };
    return this.choices.find(({ landmark }) => landmark.startsWith(this.#typed.text));
  }
}
