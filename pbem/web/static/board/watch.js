// A board to look at: it can be zoomed, and acts out each move as live.js hears of it.

import { Board } from "./board.js";
import { playBack } from "./playback.js";
import { insist } from "./server.js";

const figure = document.querySelector(".figure[data-playback]");

if (figure) {
  const board = new Board(figure);
  let url = figure.dataset.playback;

  const catchUp = async (opening) => {
    // A refusal means that the game has become private; then the picture stays as it is.
    const playback = await insist(url, () => true).catch(() => null);
    if (!playback) return;
    url = playback.next;
    if (opening && !playback.frames.length) return;
    await playBack(board, playback, () => board.stage.show(playback.last));
  };

  let queue = catchUp(true);
  document.addEventListener("live:changed", () => (queue = queue.then(() => catchUp(false))));
}
