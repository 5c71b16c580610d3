// Saves the notes without leaving the page, so that a step half made stays on the board.

import { request } from "./server.js";

export function wireNotes(form) {
  const { notes, notes_shown: shown, csrf_token: token, save: button } = form.elements;
  if (!notes) return;
  const saved = form.querySelector("[data-saved]");

  async function save() {
    const text = notes.value;
    const fields = { notes: text, notes_shown: shown.value, csrf_token: token.value, save: "" };
    // With `keepalive` they also arrive if it was a link that took the focus.
    const options = { method: "POST", body: new URLSearchParams(fields), keepalive: true };
    const response = await request(form.action, options).catch(() => null);
    if (response?.ok) shown.value = text;
    saved.textContent = response?.ok ? saved.dataset.saved : saved.dataset.unsaved;
  }

  notes.addEventListener("input", () => (saved.textContent = ""));
  notes.addEventListener("change", save);
  button.addEventListener("click", (event) => {
    event.preventDefault();
    save();
  });
}
