// A board to look at: it can be zoomed, and acts out each move as live.js hears of it.

import { Board } from "./board.js";
import { playFilm } from "./film.js";
import { insist } from "./server.js";

const figure = document.querySelector(".figure[data-film]");

if (figure) {
  const board = new Board(figure);
  let url = figure.dataset.film;

  const catchUp = async (opening) => {
    // A refusal means that the game has become private; then the picture stays as it is.
    const film = await insist(url, () => true).catch(() => null);
    if (!film) return;
    url = film.next;
    if (opening && !film.frames.length) return;
    await playFilm(board, film, () => board.stage.show(film.last));
  };

  let queue = catchUp(true);
  document.addEventListener("live:changed", () => (queue = queue.then(() => catchUp(false))));
}
