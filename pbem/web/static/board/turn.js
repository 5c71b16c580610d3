// Building a move: pick a piece, then its landing, then where the piece that stood there goes.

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
    this.#board.offer([...this.#pieces(), ...touches], { first: touches[0]?.landmark ?? first });
    this.#board.frame();
  }

  #pieces() {
    return Object.keys(this.#draft.walks).map((landmark) => this.#piece(landmark));
  }

  #piece(landmark) {
    const { name } = this.#board.landmarks[landmark];
    return {
      landmark,
      kind: "own",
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
    const held = { ...this.#piece(origin), kind: "held", pressed: true, choose: cancel };
    const others = this.#pieces().filter(({ landmark }) => landmark !== origin && !(landmark in landings));
    this.#phase(true, this.#draft.prompts.land);
    this.#board.stage.settle();
    this.#board.offer([held, ...targets, ...others], { first: targets[0].landmark, onMiss: cancel });
    if (!dragged) this.#board.frame([origin, ...Object.keys(landings)]);
  }

  #land(origin, landmark, dropped) {
    const { route, beamed, beams } = this.#draft.walks[origin][landmark];
    const { stage } = this.#board;
    const flight = stage.fly({ symbol: this.#draft.symbol, route }, dropped ? 0 : 1);
    if (!beamed) return this.#take(`${origin}-${landmark}`, flight, landmark);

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
    raise();
    this.#phase(true, this.#draft.prompts.beam);
    this.#board.offer([held, ...targets], { first: beams[0] });
    this.#board.frame([landmark, ...beams]);
  }

  #touch(landmark, symbol) {
    // The button that was pressed is about to go, and would take the focus with it.
    this.#board.focus();
    const flight = this.#board.stage.fly({ symbol, route: [landmark, "S"] });
    this.#take(landmark, flight, "S");
  }

  #take(step, flight, first) {
    this.#board.offer([]);
    this.#phase(true, "");
    this.#editor.change([...this.#draft.parts, step], { flight, first });
  }

  #phase(midStep, prompt, touches = []) {
    this.midStep = midStep;
    this.#panel.warn("");
    this.#panel.prompt(prompt, touches.map(({ label, choose }) => ({ label, act: choose })));
    this.#panel.allow({ undo: midStep || this.#draft.parts.length > 0, confirm: !midStep });
  }
}
