// The words, dice and buttons that go with the board. All texts come from the server.

export class Panel {
  #root;
  #news = "";

  constructor(root) {
    this.#root = root;
    this.words = JSON.parse(root.dataset.words);
    for (const element of this.#all("[data-scripted]")) element.hidden = false;
    for (const element of this.#all("[data-unscripted]")) element.hidden = true;
  }

  /** The class that gives a die's colour. */
  colourOf(die) {
    return this.#root.querySelector(`[data-die="${die}"]`).dataset.colour;
  }

  /** A pass is only written out if it is `chosen`, and not just the lack of any step. */
  show(draft, chosen) {
    const begun = chosen || draft.parts.length > 0;
    for (const die of this.#all("[data-die]")) {
      const number = Number(die.dataset.die);
      die.classList.toggle("spent", draft.spent.includes(number));
      die.classList.toggle("maybe-spent", draft.maybe_spent.includes(number));
    }
    this.#write("notation", begun ? draft.move : "");
    this.#write("remark", begun ? draft.remark : "");
    this.#write("told", begun ? draft.told : "");
    this.#write("standing", draft.standing);
    this.#write("confirm", draft.confirm);
    for (const link of this.#all("a[data-move]")) {
      link.setAttribute("aria-current", begun && link.dataset.move === draft.move);
    }
    for (const element of this.#all("[data-solved]")) element.hidden = !draft.solved;
    for (const field of this.#all("input[name=move]:not([aria-invalid])")) {
      field.value = begun || field.type === "hidden" ? draft.move : "";
    }
    this.#news = begun ? `${draft.told} ${draft.dice_left}` : "";
  }

  /** `actions` are `{ label, act }`, for what deserves a button besides its mark on the board. */
  prompt(text, actions = []) {
    this.#write("prompt", text);
    const labels = actions.map(({ label }) => `${label}?`);
    this.#write("spoken", [this.#news, ...labels, text].join(" "));
    this.#news = "";
    this.#root.querySelector(".actions").replaceChildren(
      ...actions.map(({ label, act }) => {
        const button = document.createElement("button");
        button.type = "button";
        button.textContent = label;
        button.addEventListener("click", act);
        return button;
      }),
    );
  }

  /** A warning, which takes the prompt's place until it is called off with an empty text. */
  warn(text) {
    this.#write("warning", text);
  }

  /** Buttons are marked, not disabled, since a disabled one would lose the keyboard's focus. */
  allow({ undo, confirm }) {
    for (const button of this.#all("[data-undo], [data-restart]")) {
      button.setAttribute("aria-disabled", !undo);
    }
    this.#root.querySelector("[data-confirm]")?.setAttribute("aria-disabled", !confirm);
  }

  #write(name, text) {
    for (const element of this.#all(`[data-text="${name}"]`)) element.textContent = text;
  }

  #all(selector) {
    return this.#root.querySelectorAll(selector);
  }
}
