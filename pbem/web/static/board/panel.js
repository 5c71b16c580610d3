// The words, dice and buttons that go with the board. All texts come from the server.

export class Panel {
  #root;
  #news = "";
  #draft;

  constructor(root) {
    this.#root = root;
    this.words = JSON.parse(root.dataset.words);
    for (const element of this.#all("[data-scripted]")) element.hidden = false;
  }

  /** The class that gives a die's colour. */
  colourOf(die) {
    return this.#root.querySelector(`[data-die="${die}"]`).dataset.colour;
  }

  show(draft) {
    const { begun } = draft;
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
    for (const offer of this.#all("[data-move]")) {
      offer.setAttribute("aria-current", begun && offer.dataset.move === draft.move);
    }
    for (const element of this.#all("[data-solved]")) element.hidden = !draft.solved;
    this.#root.classList.toggle("solved", draft.solved);
    for (const part of this.#all("[data-prospects]")) part.innerHTML = draft.prospects;
    for (const part of this.#all("[data-when]")) {
      part.hidden = part.dataset.when !== (begun ? "begun" : "untouched");
    }
    for (const field of this.#all("[type=hidden][name=move]")) field.value = draft.move;
    // What was typed stays until the move on the board changes, so that a slip can be mended.
    for (const field of this.#draft && draft !== this.#draft ? this.#all("[data-typed]") : []) {
      field.value = begun ? draft.move : "";
      field.removeAttribute("aria-invalid");
    }
    this.#draft = draft;
    this.#news = begun ? `${draft.told} ${draft.move}. ${draft.dice_left}` : "";
  }

  /** `actions` are `{ label, act }`; one of several alternatives has `pressed` and a `name` too. */
  prompt(text, actions = []) {
    const row = this.#root.querySelector(".actions");
    const focused = [...row.children].indexOf(document.activeElement);
    const questions = actions.filter(({ name }) => !name).map(({ label }) => `${label}?`);
    this.#write("prompt", text);
    this.#write("spoken", [this.#news, ...questions, text].join(" "));
    this.#news = "";
    row.replaceChildren(...actions.map(actionButton));
    if (focused >= 0) (row.children[focused] ?? row).focus({ preventScroll: true });
  }

  /**
   * A warning, which takes the prompt's place until it is called off with an empty text.
   * While `doubting`, a second button offers to play in spite of it.
   */
  warn(text, { doubting = false } = {}) {
    this.#write("warning", text);
    this.#root.querySelector(".console").classList.toggle("doubting", doubting);
    for (const button of this.#all("[data-anyway]")) button.hidden = !doubting;
  }

  /** Buttons are marked, not disabled, since a disabled one would lose the keyboard's focus. */
  allow({ undo, confirm }) {
    for (const button of this.#all("[data-undo], [data-restart]")) {
      button.setAttribute("aria-disabled", !undo);
    }
    for (const button of this.#all("[data-confirm], [data-anyway]")) {
      button.setAttribute("aria-disabled", !confirm);
    }
  }

  #write(name, text) {
    for (const element of this.#all(`[data-text="${name}"]`)) element.textContent = text;
  }

  #all(selector) {
    return this.#root.querySelectorAll(selector);
  }
}

function actionButton({ label, name, pressed, kind = "", act }) {
  const button = document.createElement("button");
  button.type = "button";
  button.className = kind;
  button.textContent = label;
  if (name) {
    button.setAttribute("aria-label", name);
    button.setAttribute("aria-pressed", pressed);
  }
  button.addEventListener("click", act);
  return button;
}
