// Keeps a page up to date with its game.
//
//   <div data-live="URL of the pulse" data-version="what the pulse said when the page was made">
//     <section id="story" data-live-part>…</section>
//
// When the pulse changes, the page is fetched again and each part is replaced by the one with its
// id, and the document hears "live:changed". If the parts are no longer the same, the page is
// reloaded. Either waits while a field in it has the focus or holds something typed.
// `data-live-page` names the page, if that may differ from the address shown.

import { Refusal, getJson, request } from "./server.js";

const SHORTEST_PAUSE = 1000;
const LONGEST_PAUSE = 30_000;
const BACK_OFF = 1.3;
const FIELDS = "input:not([type=hidden]), textarea, select";
const FOCUSABLE = "a, button, summary";

function edited(field) {
  if (field.form?.hasAttribute("data-refilled")) return true;
  if (field.options) {
    const initial = [...field.options].findIndex((option) => option.defaultSelected);
    return field.selectedIndex !== Math.max(initial, 0);
  }
  const ticked = ["checkbox", "radio"].includes(field.type);
  return ticked ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
}

const inUse = (part) =>
  [...part.querySelectorAll(FIELDS)].some((each) => each === document.activeElement || edited(each));

/** The element stays and only its content changes, so that `aria-live` on it is heard. */
function renew(part, fresh) {
  const all = (selector) => [...part.querySelectorAll(selector)];
  const open = all("details").map((details) => details.open);
  const focused = all(FOCUSABLE).indexOf(document.activeElement);
  part.hidden = fresh.hidden;
  part.replaceChildren(...fresh.childNodes);
  all("details").forEach((details, index) => (details.open = open[index] ?? details.open));
  all(FOCUSABLE)[focused]?.focus({ preventScroll: true });
}

export function follow(root) {
  const partsOf = (element) => [...element.querySelectorAll("[data-live-part]")];
  const ids = (element) => partsOf(element).map(({ id }) => id).join();
  // As the server last sent it, so that a part which has not changed is left alone.
  const sent = new Map(partsOf(root).map((part) => [part, part.innerHTML]));
  const waiting = new Map();
  let reshaped = false;
  let pause = SHORTEST_PAUSE;
  let timer;
  let asking = false;

  async function refresh() {
    const response = await request(root.dataset.livePage ?? location.href);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const fresh = page.querySelector("[data-live]");
    if (!fresh) throw new Error(response.statusText);
    root.dataset.version = fresh.dataset.version;
    reshaped = ids(fresh) !== ids(root);
    if (reshaped) return;
    document.title = page.title;
    for (const part of sent.keys()) waiting.set(part, page.getElementById(part.id));
    document.dispatchEvent(new Event("live:changed"));
  }

  function apply() {
    if (reshaped && !inUse(root)) location.replace(root.dataset.livePage ?? location.pathname);
    for (const [part, fresh] of waiting) {
      if (inUse(part)) continue;
      waiting.delete(part);
      if (fresh.innerHTML === sent.get(part)) continue;
      sent.set(part, fresh.innerHTML);
      renew(part, fresh);
    }
  }

  async function ask() {
    clearTimeout(timer);
    if (document.hidden || asking) return;
    asking = true;
    pause = Math.min(pause * BACK_OFF, LONGEST_PAUSE);
    try {
      const { version } = await getJson(root.dataset.live);
      if (version !== root.dataset.version) {
        await refresh();
        pause = SHORTEST_PAUSE;
      }
    } catch (error) {
      // The game is closed to this viewer now. Anything else may pass.
      if (error instanceof Refusal) return;
    }
    asking = false;
    apply();
    timer = setTimeout(ask, pause);
  }

  function wake() {
    pause = SHORTEST_PAUSE;
    ask();
  }

  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  timer = setTimeout(ask, pause);
}

for (const root of document.querySelectorAll("[data-live]")) follow(root);
