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
    const { panel } = this.#editor;
    panel.prompt(draft.prompts.pick);
    panel.allow({ undo: draft.parts.length > 0, confirm: true });
    this.#offer(draft, draft.parts, first);
  }

  /** `home` may be ahead of the draft: a second tap need not wait for the answer to the first. */
  #offer(draft, home, first) {
    const { board, panel } = this.#editor;
    const choices = draft.clearable.map((spot) => {
      const gone = home.includes(spot);
      const choose = () => {
        const wanted = gone ? home.filter((other) => other !== spot) : [...home, spot];
        const route = gone ? ["S", spot] : [spot, "S"];
        this.#offer(draft, wanted, spot);
        const flight = board.stage.fly({ symbol: draft.symbol, route });
        this.#editor.change(wanted, { flight, first: spot });
      };
      const label = panel.words.home.replace("{}", board.spots[spot].name);
      return { spot, kind: gone ? "gone" : "own", label, pressed: gone, choose };
    });
    board.offer(choices, { first });
  }
}
