// Brings a page to life on which a move is made: a game's, a puzzle's or a lesson's.

import { Board } from "./board.js";
import { wireConfirm } from "./confirm.js";
import { Editor } from "./editor.js";
import { playBack } from "./playback.js";
import { recall, remember } from "./memory.js";
import { getJson } from "./server.js";
import { mayAnimate } from "./stage.js";

const root = document.querySelector("[data-drafts]");
const { drafts, draft, keep, playback, chosen, solves } = root.dataset;
const board = new Board(root.querySelector(".figure"));
const editor = new Editor(root, board);
const form = root.querySelector("form#decision");
const kept = keep && !chosen && recall(keep);
let untouched = true;

// The address carries the move over a reload, and storage over opening the mailed link again.
function keepMove(notation) {
  const address = new URL(location);
  if (notation) address.searchParams.set("move", notation);
  else address.searchParams.delete("move");
  history.replaceState(null, "", address);
  if (keep) remember(keep, notation);
}

root.addEventListener("draft:wanted", ({ detail }) => keepMove(detail));
root.addEventListener("draft:refused", ({ detail }) => {
  // Decided elsewhere, or revoked: the page itself explains that best.
  if ([404, 409].includes(detail.status)) location.replace(location.pathname);
});
root.addEventListener("draft:shown", ({ detail }) => {
  if (!detail.solved) return;
  if (solves && editor.byHand) remember(solves, "solved");
  if (board.figure.contains(document.activeElement)) {
    root.querySelector(".console a[data-solved]")?.focus({ preventScroll: true });
  }
});
for (const type of ["pointerdown", "keydown"]) {
  addEventListener(type, () => (untouched = false), { once: true });
}
for (const link of root.querySelectorAll("a[data-move]")) {
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    // On a phone the list is below the fold, and the board and its button are what matters now.
    if (getComputedStyle(board.figure).position !== "sticky") {
      scrollTo({ top: 0, behavior: mayAnimate() ? "smooth" : "instant" });
    }
    root.querySelector("[data-confirm]")?.focus({ preventScroll: true });
    editor.load(link.dataset.move, { perform: true });
  });
}
if (form) wireConfirm(root, form, editor, () => remember(keep, ""));

editor.open(drafts, JSON.parse(draft), { byHand: !chosen });
if (kept) {
  editor.load(kept);
} else if (playback && !chosen && mayAnimate()) {
  // The story is on the page in words, so a playback that does not arrive is no loss.
  const news = await getJson(playback).catch(() => null);
  if (news && untouched) playBack(board, news, () => editor.redraw());
}
