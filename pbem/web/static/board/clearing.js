// Answering a clearing: each tap sends a piece home, or brings it back.

export class Clearing {
  midStep = false;
  #editor;

  constructor(editor) {
    this.#editor = editor;
  }

  notation(fields) {
    return fields.length ? `home ${fields.join(" ")}` : "";
  }

  begin(draft, first) {
    const { panel, board, canUndo } = this.#editor;
    panel.prompt(draft.prompts.pick);
    panel.allow({ undo: canUndo, confirm: true });
    this.#offer(draft, draft.parts, first);
    board.frame(draft.close_up);
  }

  /** `home` may be ahead of the draft: a second tap need not wait for the answer to the first. */
  #offer(draft, home, first) {
    const { board, panel } = this.#editor;
    const choices = draft.clearable.map((landmark) => {
      const gone = home.includes(landmark);
      const choose = () => {
        const wanted = gone ? home.filter((other) => other !== landmark) : [...home, landmark];
        const route = gone ? ["S", landmark] : [landmark, "S"];
        this.#offer(draft, wanted, landmark);
        const flight = board.stage.fly({ symbol: draft.symbol, route });
        this.#editor.change(wanted, { flight, first: landmark });
      };
      const label = panel.words.home.replace("{}", board.landmarks[landmark].name);
      return { landmark, kind: gone ? "gone" : "own", label, pressed: gone, choose };
    });
    board.offer(choices, { first });
  }
}
