// Loads the page again once its animation is drawn, or its review made.

import { request } from "../board/server.js";

const LONGEST_PAUSE = 15_000;

async function look(pause) {
  const html = await request(location.href).then((response) => response.text(), () => null);
  const page = html && new DOMParser().parseFromString(html, "text/html");
  if (page && !page.querySelector("[data-waiting]")) location.reload();
  else setTimeout(look, pause, Math.min(1.3 * pause, LONGEST_PAUSE));
}

setTimeout(look, 1000, 1300);
