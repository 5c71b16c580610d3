// Gives a page back as the server sent it, with its plain forms and links, if our scripts fail.

const SCRIPTS = new URL("..", import.meta.url).href;
const FIELDS = "input:not([type=hidden]), textarea, select";

/** Runs `takeOver`, which may change anything within `root`. It can fail at once, or any time later. */
export function withFallback(root, takeOver) {
  const plain = root.cloneNode(true);
  const copies = plain.querySelectorAll(FIELDS);
  const fields = root.querySelectorAll(FIELDS);

  function giveBack() {
    if (!root.isConnected) return;
    fields.forEach(({ value, checked }, index) => Object.assign(copies[index], { value, checked }));
    for (const note of plain.querySelectorAll("[data-fallback]")) note.hidden = false;
    root.replaceWith(plain);
  }

  // Browser extensions fail too, and that is no reason to give up.
  addEventListener("error", ({ filename }) => filename?.startsWith(SCRIPTS) && giveBack());
  addEventListener("unhandledrejection", giveBack);
  takeOver();
  for (const element of root.querySelectorAll("[data-unscripted]")) element.hidden = true;
}
