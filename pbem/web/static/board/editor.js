// A decision in the making: asks the server for each draft, shows it, and takes back what was done.
//
// Its `root` hears "draft:wanted" as soon as the player acts, with the notation as `detail`, and
// "draft:shown" with the draft once the server has agreed, or else "draft:refused".

import { Clearing } from "./clearing.js";
import { Panel } from "./panel.js";
import { Refusal, insist, pause } from "./server.js";
import { Turn } from "./turn.js";

// Longer than a double tap, whose second half must not meet a button that has just come alive.
const SETTLING = 500;

export class Editor {
  draft;
  /** Of the latest wish, so they may be ahead of the draft. */
  parts = [];
  #root;
  #mode;
  // The parts before each thing that the player did.
  #history = [];
  // By notation. Going back needs no connection.
  #known = new Map();
  // Only the latest wish is granted; answers to earlier ones are dropped.
  #wish = null;

  constructor(root, board) {
    this.#root = root;
    this.board = board;
    this.panel = new Panel(root);
    for (const [selector, act] of [["[data-undo]", this.undo], ["[data-restart]", this.restart]]) {
      root.querySelector(selector).addEventListener("click", (event) => {
        event.preventDefault();
        act.call(this);
      });
    }
    root.addEventListener("keydown", ({ key, target }) => {
      if (!target.closest(".figure, .controls, .actions")) return;
      if (key !== "Backspace" && !(key === "Escape" && this.unsettled)) return;
      board.focus();
      this.undo();
    });
  }

  /** Begins with `draft`, and gets the following ones from `data-drafts`, with `move`. */
  open(draft) {
    this.#mode = draft.clearable.length ? new Clearing(this) : new Turn(this);
    this.#show(draft);
  }

  /** Whether the board shows more than the draft holds. */
  get unsettled() {
    return this.#wish !== null || this.#mode.midStep;
  }

  get canUndo() {
    return this.#history.length > 0 || this.parts.length > 0;
  }

  get notation() {
    const { parts, begun, move } = this.draft;
    return this.#mode.notation(parts) || (begun ? move : "");
  }

  /** Takes back the last thing done. A move that came whole is taken back from its end. */
  undo() {
    if (this.#mode.midStep && !this.#wish) this.redraw();
    else if (this.canUndo) this.replace(this.#history.pop() ?? this.parts.slice(0, -1));
  }

  restart() {
    if (this.canUndo || this.unsettled || this.draft.begun) this.change([]);
  }

  /** Shows the draft anew, and gives up whatever was begun beyond it. */
  redraw() {
    this.#tell("draft:wanted", this.notation);
    this.#show(this.draft);
  }

  /** Like `replace`, as one more thing that can be undone. */
  change(parts, options) {
    this.#history.push(this.parts);
    return this.replace(parts, options);
  }

  /**
   * The new draft is shown once `flight` has landed, or once it is acted out from the draft
   * `since`, with the keyboard on the landmark `first`. Answers whether it came to that.
   */
  replace(parts, { flight, since, first } = {}) {
    this.parts = parts;
    const animate = (draft, wish) => (since ? this.#perform(since, draft, wish) : flight);
    return this.#pursue(this.#mode.notation(parts), animate, first);
  }

  /** Takes a whole move. With `perform`, it is acted out from the beginning. */
  load(notation, { perform = false } = {}) {
    this.#history.push(this.parts);
    this.board.offer([]);
    this.board.frame();
    return this.#pursue(notation, async (draft, wish) => {
      const blank = perform && (await this.#get("", wish));
      if (blank) await Promise.all([this.#perform(blank, draft, wish), pause(SETTLING)]);
      if (wish === this.#wish) this.#history = [];
    });
  }

  /** The server's ways from the draft to a landmark; nothing if the player has gone on since. */
  ways(aim) {
    return this.#ask(async (wish) => {
      const found = await this.#fetch({ move: this.notation, aim }, wish);
      if (wish !== this.#wish) return null;
      this.#show(this.draft, aim);
      return found;
    });
  }

  #pursue(notation, animate, first) {
    this.#tell("draft:wanted", notation);
    return this.#ask(async (wish) => {
      const draft = await this.#get(notation, wish);
      if (wish === this.#wish) await animate(draft, wish);
      if (wish !== this.#wish) return false;
      this.#show(draft, first);
      return true;
    });
  }

  async #ask(work) {
    const wish = (this.#wish = Symbol("wish"));
    this.#root.dataset.state = "busy";
    this.panel.allow({ undo: true, confirm: false });
    try {
      return await work(wish);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (wish !== this.#wish) return null;
      this.#history = [];
      this.redraw();
      this.panel.warn(error.message);
      this.#tell("draft:refused", error);
      return null;
    }
  }

  async #perform(since, draft, wish) {
    if (wish !== this.#wish) return;
    this.board.offer([]);
    this.board.frame();
    this.board.stage.show(since.picture);
    for (const motion of draft.motions.slice(since.motions.length)) {
      if (wish === this.#wish) await this.board.stage.fly(motion, 1.3);
    }
  }

  async #get(move, wish) {
    return this.#known.get(move) ?? this.#fetch({ move }, wish);
  }

  #fetch(query, wish) {
    const url = new URL(this.#root.dataset.drafts, location);
    for (const [name, value] of Object.entries(query)) if (value) url.searchParams.set(name, value);
    return insist(url, () => {
      if (wish === this.#wish) this.panel.warn(this.panel.words.offline);
      return wish === this.#wish;
    });
  }

  #show(draft, first) {
    this.#wish = null;
    this.draft = draft;
    this.parts = draft.parts;
    this.#known.set(this.notation, draft);
    this.board.stage.show(draft.picture);
    this.panel.warn("");
    this.panel.show(draft);
    this.#mode.begin(draft, first);
    this.#root.dataset.state = "ready";
    this.#tell("draft:shown", draft);
  }

  #tell(type, detail) {
    this.#root.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
