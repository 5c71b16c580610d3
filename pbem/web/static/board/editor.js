// A decision in the making: asks the server for each draft, shows it, and takes steps back.
//
// Its `root` hears "draft:wanted" as soon as the player acts, with the notation as `detail`, and
// "draft:shown" with the draft once the server has agreed, or else "draft:refused".

import { Clearing } from "./clearing.js";
import { Panel } from "./panel.js";
import { Refusal, insist } from "./server.js";
import { Turn } from "./turn.js";

export class Editor {
  draft;
  /** False for a move that was taken whole, from a link or a suggestion. */
  byHand = true;
  #root;
  #url;
  #mode;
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

  /** Begins with `draft`, and gets the following ones from `url`, with `move` in its query. */
  open(url, draft, { byHand = true } = {}) {
    this.byHand = byHand;
    this.#url = url;
    this.#known.clear();
    this.#mode = draft.clearable.length ? new Clearing(this) : new Turn(this);
    this.#show(draft);
  }

  /** Whether the board shows more than the draft holds. */
  get unsettled() {
    return this.#wish !== null || this.#mode.midStep;
  }

  get notation() {
    return this.#mode.notation(this.draft.parts);
  }

  undo() {
    if (this.unsettled) this.redraw();
    else if (this.draft.parts.length) this.change(this.draft.parts.slice(0, -1));
  }

  restart() {
    this.change([]);
  }

  /** Shows the draft anew, and gives up whatever was begun beyond it. */
  redraw() {
    this.#tell("draft:wanted", this.notation);
    this.#show(this.draft);
  }

  /** The new draft is shown once `flight` has landed, with the keyboard on the landmark `first`. */
  change(parts, { flight, first } = {}) {
    this.byHand = true;
    return this.#pursue(this.#mode.notation(parts), () => flight, first);
  }

  /** Takes a whole move. With `perform`, it is acted out from the beginning. */
  load(notation, { perform = false } = {}) {
    this.byHand = !perform;
    this.board.offer([]);
    this.board.frame();
    return this.#pursue(notation, async (draft, wish) => {
      const blank = perform && (await this.#get("", wish));
      if (!blank || wish !== this.#wish) return;
      this.board.stage.show(blank.picture);
      for (const motion of draft.motions) {
        if (wish === this.#wish) await this.board.stage.fly(motion, 1.3);
      }
    });
  }

  async #pursue(notation, animate, first) {
    const wish = (this.#wish = Symbol(notation));
    this.#root.dataset.state = "busy";
    this.panel.allow({ undo: true, confirm: false });
    this.#tell("draft:wanted", notation);
    try {
      const draft = await this.#get(notation, wish);
      if (wish === this.#wish) await animate(draft, wish);
      if (wish === this.#wish) this.#show(draft, first);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (wish !== this.#wish) return;
      this.redraw();
      this.panel.warn(error.message);
      this.#tell("draft:refused", error);
    }
  }

  async #get(notation, wish) {
    if (this.#known.has(notation)) return this.#known.get(notation);
    const url = new URL(this.#url, location);
    if (notation) url.searchParams.set("move", notation);
    return insist(url, () => {
      if (wish === this.#wish) this.panel.warn(this.panel.words.offline);
      return wish === this.#wish;
    });
  }

  #show(draft, first) {
    this.#wish = null;
    this.draft = draft;
    this.#known.set(this.notation, draft);
    this.board.stage.show(draft.picture);
    this.panel.warn("");
    this.panel.show(draft, !this.byHand);
    this.#mode.begin(draft, first);
    this.#root.dataset.state = "ready";
    this.#tell("draft:shown", draft);
  }

  #tell(type, detail) {
    this.#root.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
