// Brings a page to life on which a move is made: a game's, a puzzle's or a lesson's.

import { Board } from "./board.js";
import { wireConfirm } from "./confirm.js";
import { Editor } from "./editor.js";
import { withFallback } from "./fallback.js";
import { keepFields, recall, remember } from "./memory.js";
import { wireNotes } from "./notes.js";
import { playBack } from "./playback.js";
import { getJson } from "./server.js";
import { mayAnimate } from "./stage.js";

const root = document.querySelector("[data-drafts]");
const { keep, playback } = root.dataset;

withFallback(root, () => {
  const board = new Board(root.querySelector(".figure"));
  const editor = new Editor(root, board);
  const draft = JSON.parse(root.dataset.draft);
  const kept = keep && !draft.begun && recall(keep);
  const form = root.querySelector("form#decision");
  const show = (notation) => showWhole(editor, notation);

  listen(editor);
  wireOffers(show);
  if (form) {
    const forget = keepFields(`${keep}/with`, [...form.querySelectorAll("[data-kept]")]);
    const onPlayed = () => {
      remember(keep, "");
      forget();
    };
    wireConfirm(root, form, editor, { show, onPlayed });
    wireNotes(form);
  }
  editor.open(draft);
  new ResizeObserver(leaveRoomForWords).observe(root.querySelector(".lead"));
  if (kept) editor.load(kept);
  else if (playback && !draft.begun && mayAnimate()) actOutNews(editor);
});

/** The board gives way, so that the buttons are on the first screen however long the news is. */
function leaveRoomForWords() {
  const bottom = scrollY + root.querySelector(".console").getBoundingClientRect().bottom;
  const words = bottom - root.querySelector(".view").getBoundingClientRect().height;
  root.style.setProperty("--words", `${Math.ceil(words)}px`);
}

function listen(editor) {
  // The address carries the move over a reload, and storage over opening the mailed link again.
  root.addEventListener("draft:wanted", ({ detail: notation }) => {
    const address = new URL(location);
    if (notation) address.searchParams.set("move", notation);
    else address.searchParams.delete("move");
    history.replaceState(null, "", address);
    if (keep) remember(keep, notation);
  });
  root.addEventListener("draft:refused", ({ detail }) => {
    // Decided elsewhere, or revoked: the page itself explains that best.
    if ([404, 409].includes(detail.status)) location.replace(location.pathname);
  });
  root.addEventListener("draft:shown", ({ detail }) => {
    root.classList.toggle("suggesting", root.querySelector(".suggest:not([hidden])") !== null);
    if (!detail.solved) return;
    if (editor.board.figure.contains(document.activeElement)) {
      root.querySelector(".console a[data-solved]")?.focus({ preventScroll: true });
    }
  });
}

/** Suggestions and the typed move are shown without leaving the page. */
function wireOffers(show) {
  const typed = root.querySelector("[data-typed]");
  const takeOver = (notation) => (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (notation()) show(notation());
  };
  for (const offer of root.querySelectorAll("[data-move]")) {
    offer.addEventListener("click", takeOver(() => offer.dataset.move));
  }
  const showTyped = takeOver(() => typed.value.trim());
  root.querySelector("[data-show]")?.addEventListener("click", showTyped);
  typed?.addEventListener("keydown", (event) => event.key === "Enter" && showTyped(event));
  typed?.addEventListener("input", () => typed.removeAttribute("aria-invalid"));
}

async function showWhole(editor, notation) {
  const typed = root.querySelector("[data-typed]");
  // On a phone the list is below the fold, and the board and its button are what matters now.
  if (getComputedStyle(editor.board.figure).position !== "sticky") {
    const console = root.querySelector(".console").getBoundingClientRect();
    const top = Math.max(0, scrollY + console.bottom - innerHeight);
    scrollTo({ top, behavior: mayAnimate() ? "smooth" : "auto" });
  }
  root.querySelector("[data-confirm]")?.focus({ preventScroll: true });
  const refused = (await editor.load(notation, { perform: true })) === null;
  if (refused && typed?.value.trim() === notation) typed.setAttribute("aria-invalid", true);
}

async function actOutNews(editor) {
  let untouched = true;
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, () => (untouched = false), { once: true });
  }
  // The story is on the page in words, so a playback that does not arrive is no loss.
  const news = await getJson(playback).catch(() => null);
  if (news && untouched) playBack(editor.board, news, () => editor.redraw());
}
