// Sending the decision. It goes by script, so that a lost connection does not cost the page.

import { request } from "./server.js";

export function wireConfirm(root, form, editor, onPlayed) {
  const { panel } = editor;
  const button = root.querySelector("[data-confirm]");
  const warning = root.querySelector("[data-text=warning]");
  let sending = false;

  root.addEventListener("draft:shown", ({ detail: draft }) => {
    const idle = editor.byHand && draft.warning && !draft.parts.length;
    button.classList.toggle("primary", !idle);
    const finished = draft.parts.length && !draft.clearable.length && !editor.board.hasChoices;
    if (finished && editor.board.figure.contains(document.activeElement)) {
      button.focus({ preventScroll: true });
    }
  });

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (sending || editor.unsettled) return;
    const doubt = editor.byHand && editor.draft.warning;
    const heeded = [doubt, panel.words.unsent].includes(warning.textContent);
    if (doubt && !heeded) return panel.warn(doubt);
    sending = true;
    button.setAttribute("aria-disabled", true);
    try {
      const body = new URLSearchParams(new FormData(form));
      const response = await request(form.action, { method: "POST", body, redirect: "manual" });
      if (response.status >= 500) throw new Error(response.statusText);
      // A refusal has changed nothing, so the browser may ask again and show the reason.
      if (response.type !== "opaqueredirect") return form.submit();
      onPlayed();
      location.replace(form.action);
    } catch {
      // Whether it arrived is unknown, but the server takes a repeat of the same move kindly.
      sending = false;
      button.setAttribute("aria-disabled", false);
      panel.warn(panel.words.unsent);
    }
  });
}
