// Ticks off the puzzles that were solved in this browser. What came first counts: solving a
// puzzle, or opening its solution.

import { recall, remember } from "./memory.js";

for (const badge of document.querySelectorAll("[data-if]")) {
  badge.hidden = recall(badge.dataset.of) !== badge.dataset.if;
}

const root = document.querySelector("[data-puzzle]");
const settle = (outcome) => recall(root.dataset.puzzle) || remember(root.dataset.puzzle, outcome);

function withShown(url) {
  const marked = new URL(url, location);
  marked.searchParams.set("shown", "1");
  return marked;
}

/** Whatever the page asks the server from now on says so, and gets no praise. */
function noteShown() {
  settle("shown");
  history.replaceState(null, "", withShown(location));
  root.dataset.drafts = withShown(root.dataset.drafts);
  for (const field of root.querySelectorAll("[name=shown]")) field.disabled = false;
}

if (root) {
  const inAddress = new URL(location).searchParams.has("shown");
  if (inAddress || recall(root.dataset.puzzle) === "shown") noteShown();
  root.querySelector("[data-solution]").addEventListener("toggle", noteShown);
  if (root.querySelector("[data-answer]")) settle("solved");
  // Not for the first draft: a move that came whole in the address is somebody else's.
  root.addEventListener("draft:shown", ({ detail }) => {
    const arrived = JSON.parse(root.dataset.draft);
    const given = arrived.solved && arrived.move === detail.move;
    if (detail.solved && root.dataset.goal && !given) settle("solved");
  });
}
