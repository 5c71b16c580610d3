// Building a move: pick a piece, then its landing, then where the piece that stood there goes.

import { aimAt } from "./aiming.js";

export class Turn {
  /** True between picking a piece and finishing its step. */
  midStep = false;
  #editor;
  #board;
  #panel;
  #draft;

  constructor(editor) {
    this.#editor = editor;
    this.#board = editor.board;
    this.#panel = editor.panel;
  }

  notation(steps) {
    return steps.join(" ");
  }

  begin(draft, first) {
    this.#draft = draft;
    const touches = Object.entries(draft.touches).map(([landmark, { label, symbol }]) => {
      const choose = () => this.#touch(landmark, symbol);
      return { landmark, kind: "touch", label, choose };
    });
    this.#phase(false, draft.prompts.pick, touches);
    this.#board.stage.settle();
    const aims = Object.keys(draft.aims).filter((landmark) => !(landmark in draft.touches));
    const choices = [...this.#pieces(), ...touches, ...aims.map((landmark) => this.#aim(landmark))];
    this.#board.offer(choices, { first: touches[0]?.landmark ?? first });
    this.#board.frame();
  }

  #aim(landmark) {
    const rebeam = (origin, landing) => this.#land(origin, landing, true);
    const choose = () => aimAt(this.#editor, landmark, rebeam);
    // A planet and its pot lead to the same place, so a finger between them is not in doubt.
    const group = /^T(\d)$|^(\d)36$/.exec(landmark)?.slice(1).join("");
    const label = this.#draft.aims[landmark];
    return { landmark, kind: "aim", label, group, minor: true, choose };
  }

  #pieces() {
    return Object.keys(this.#draft.walks).map((landmark) => this.#piece(landmark));
  }

  #piece(landmark) {
    const { name } = this.#board.landmarks[landmark];
    return {
      landmark,
      kind: "own",
      // Own pieces wear a ring anyway. One more singles out the start, or a lesson's piece.
      minor: this.midStep || (landmark !== "S" && Object.keys(this.#draft.walks).length > 1),
      label: landmark === "S" ? name : this.#panel.words.piece.replace("{}", name),
      choose: () => this.#select(landmark),
      drag: () => {
        this.#select(landmark, { dragged: true });
        return this.#draft.symbol;
      },
      putBack: () => this.#select(landmark),
    };
  }

  #select(origin, { dragged = false } = {}) {
    this.#phase(true, this.#draft.prompts.land);
    const landings = this.#draft.walks[origin];
    const cancel = () => this.begin(this.#draft, origin);
    const targets = Object.entries(landings).map(([landmark, landing]) => ({
      landmark,
      kind: landing.beamed ? "capture" : "landing",
      label: landing.label,
      die: landing.die,
      colour: this.#panel.colourOf(landing.die),
      target: true,
      choose: (dropped) => this.#land(origin, landmark, dropped),
    }));
    const held = { ...this.#piece(origin), kind: "held", minor: false, pressed: true, choose: cancel };
    const others = this.#pieces().filter(({ landmark }) => landmark !== origin && !(landmark in landings));
    this.#board.stage.settle();
    this.#board.offer([held, ...targets, ...others], { first: targets[0].landmark, onMiss: cancel });
    if (!dragged) this.#board.frame([origin, ...Object.keys(landings)]);
  }

  #land(origin, landmark, dropped) {
    const { route, beamed, beams } = this.#draft.walks[origin][landmark];
    const { stage } = this.#board;
    const walk = () => stage.fly({ symbol: this.#draft.symbol, route }, dropped ? 0 : 1);
    if (!beamed) return this.#take(`${origin}-${landmark}`, walk(), landmark);

    const raise = () => stage.raise(beamed, landmark);
    const targets = beams.map((beam) => ({
      landmark: beam,
      kind: "beam",
      label: this.#panel.words.beam.replace("{}", this.#board.landmarks[beam].name),
      target: true,
      choose: (dropped) => {
        const beaming = stage.fly({ symbol: beamed, route: [landmark, beam] }, dropped ? 0 : 1);
        this.#take(`${origin}-${landmark}x${beam}`, beaming, landmark);
      },
    }));
    const held = {
      landmark,
      kind: "held",
      label: this.#panel.words.back,
      choose: () => this.#select(origin),
      drag: () => beamed,
      putBack: raise,
    };
    this.#phase(true, this.#draft.prompts.beam);
    this.#board.offer([held, ...targets], { first: beams[0] });
    walk();
    raise();
    this.#board.frame([landmark, ...beams]);
  }

  #touch(landmark, symbol) {
    // The button that was pressed is about to go, and would take the focus with it.
    this.#board.focus();
    const flight = this.#board.stage.fly({ symbol, route: [landmark, "S"] });
    this.#take(landmark, flight, "S");
  }

  #take(step, flight, first) {
    this.#board.freeze();
    this.#phase(true, "");
    this.#editor.change([...this.#draft.parts, step], { flight, first });
  }

  #phase(midStep, prompt, touches = []) {
    const buttons = touches.map(({ label, kind, choose }) => ({ label, kind, act: choose }));
    this.midStep = midStep;
    this.#panel.warn("");
    this.#panel.prompt(prompt, buttons);
    this.#panel.allow({ undo: midStep || this.#editor.canUndo, confirm: !midStep });
  }
}
