// Choosing by aim. The first way there goes onto the board at once, and buttons lead to the others.

/** `rebeam(origin, landing)` lets the player finish a step whose beam the way had chosen. */
export async function aimAt(editor, landmark, rebeam) {
  const { panel } = editor;
  const since = editor.draft;
  const found = await editor.ways(landmark);
  if (!found) return;
  const { text, ways } = found;
  if (!ways.length) return panel.prompt(text);

  async function beamElsewhere({ parts, rebeam: step }) {
    editor.board.focus();
    if (await editor.replace(parts.slice(0, -1))) rebeam(...step);
  }

  function offer(shown) {
    const choices = ways.map((way, index) => ({
      label: index + 1,
      name: panel.words.way.replace("{}", index + 1),
      pressed: way === shown,
      act: async () => (await editor.replace(way.parts, { since })) && offer(way),
    }));
    const elsewhere = { label: panel.words.elsewhere, act: () => beamElsewhere(shown) };
    panel.prompt(text, [...(ways.length > 1 ? choices : []), ...(shown.rebeam ? [elsewhere] : [])]);
  }

  if (await editor.change(ways[0].parts, { since })) offer(ways[0]);
}
