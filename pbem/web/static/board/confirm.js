// Sending the decision. It goes by script, so that a lost connection does not cost the page.

import { request } from "./server.js";

/** `show(notation)` puts a move on the board that was typed but not looked at. */
export function wireConfirm(root, form, editor, { show, onPlayed }) {
  const { panel } = editor;
  const button = root.querySelector("[data-confirm]");
  const anyway = root.querySelector("[data-anyway]");
  const typed = form.querySelector("[data-typed]");
  let sending = false;

  root.addEventListener("draft:shown", ({ detail: draft }) => {
    const clearing = draft.clearable.length > 0;
    button.classList.toggle("primary", draft.begun);
    const finished = draft.begun && !clearing && !editor.board.hasChoices;
    if (finished && editor.board.figure.contains(document.activeElement)) {
      button.focus({ preventScroll: true });
    }
  });

  // No number of presses on one spot waives a die: that takes the other button.
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (editor.unsettled) return;
    const text = typed.getAttribute("aria-invalid") ? "" : typed.value.trim();
    if (text && text !== editor.draft.move) show(text);
    else if (editor.draft.warning) panel.warn(editor.draft.warning, { doubting: true });
    else send();
  });
  anyway.addEventListener("click", send);

  async function send() {
    if (sending || editor.unsettled) return;
    sending = true;
    typed.value = editor.draft.move;
    panel.allow({ undo: false, confirm: false });
    const body = new URLSearchParams(new FormData(form));
    const options = { method: "POST", body, redirect: "manual" };
    const response = await request(form.action, options).catch(() => null);
    if (!response || response.status >= 500) {
      // Whether it arrived is unknown, but the server takes a repeat of the same move kindly.
      sending = false;
      panel.allow({ undo: editor.canUndo, confirm: true });
      panel.warn(panel.words.unsent, { doubting: !anyway.hidden });
    } else if (response.type === "opaqueredirect") {
      onPlayed();
      location.replace(form.dataset.onward ?? form.action);
    } else {
      // A refusal has changed nothing, so the browser may ask again and show the reason.
      form.submit();
    }
  }
}
