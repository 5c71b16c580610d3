// Ticks off the puzzles that were solved in this browser.

import { recall, remember } from "./memory.js";

for (const { dataset } of document.querySelectorAll("[data-just-solved]")) {
  remember(dataset.justSolved, "solved");
}
for (const badge of document.querySelectorAll("[data-if-solved]")) {
  badge.hidden = !recall(badge.dataset.ifSolved);
}
