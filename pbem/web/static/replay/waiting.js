// Loads the animation's page again once the drawing is done.

import { request } from "../board/server.js";

const LONGEST_PAUSE = 15_000;

for (let pause = 1000; ; pause = Math.min(1.3 * pause, LONGEST_PAUSE)) {
  await new Promise((resume) => setTimeout(resume, pause));
  const html = await request(location.href).then((response) => response.text(), () => null);
  const page = html && new DOMParser().parseFromString(html, "text/html");
  if (page && !page.querySelector("[data-waiting]")) break;
}
location.reload();
