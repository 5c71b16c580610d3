// Brings the replay's page to life: its links, slider and chart lead the player, and follow it.

import { Board } from "../board/board.js";
import { withFallback } from "../board/fallback.js";
import { mayAnimate } from "../board/stage.js";
import { wireDragging, wireKeys, wireSwipes } from "./inputs.js";
import { Player } from "./player.js";

// Safari throws if the address changes too often.
const ADDRESS_DELAY = 350;

const root = document.querySelector("[data-steps]");
const one = (selector) => root.querySelector(selector);
const all = (selector) => [...root.querySelectorAll(selector)];
const [slider, autoplay, speed] = ["[type=range]", "[data-autoplay]", "[data-speed]"].map(one);
const alarm = one("[data-offline]");
const last = Number(slider.max);
let board, player, addressTimer;

const leaps = () => ({
  first: 0,
  previous: Math.max(player.turn - 1, 0),
  next: Math.min(player.turn + 1, last),
  last,
});

function showControls() {
  const { turn } = player;
  slider.value = one(".count b").textContent = turn;
  for (const link of all("[data-leap]")) {
    const target = leaps()[link.dataset.leap];
    link.search = `turn=${target}`;
    link.setAttribute("aria-disabled", target === turn);
  }
  for (const cursor of all(".cursor")) {
    const first = Number(cursor.parentNode.dataset.first ?? 0);
    const place = (100 * Math.max(turn - first, 0)) / (last - first);
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, `${place}%`);
  }
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", `?turn=${turn}`), ADDRESS_DELAY);
}

/** The parts stay and only their content changes, so that `aria-live` is heard. */
function showTurn(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  for (const part of all("[data-turn-part]")) {
    const focused = [...part.querySelectorAll("a")].indexOf(document.activeElement);
    part.replaceChildren(...fresh.getElementById(part.id).childNodes);
    part.querySelectorAll("a")[focused]?.focus({ preventScroll: true });
  }
  alarm.textContent = "";
  root.dataset.shown = player.turn;
}

function turnAt({ target, clientX }) {
  const link = target.closest("[data-turn], [data-leap]");
  if (link) return leaps()[link.dataset.leap] ?? Number(link.dataset.turn);
  const lane = target.closest(".lane")?.getBoundingClientRect();
  return lane && Math.round((last * (clientX - lane.left)) / lane.width);
}

withFallback(root, () => {
  board = new Board(one(".figure"));
  player = new Player(board.stage, root.dataset.steps, Number(root.dataset.shown), last);
  player.addEventListener("wanted", showControls);
  player.addEventListener("shown", ({ detail }) => showTurn(detail));
  player.addEventListener("trouble", ({ detail }) => {
    alarm.textContent = detail ?? alarm.dataset.offline;
  });
  player.addEventListener("playing", () => {
    autoplay.setAttribute("aria-pressed", Boolean(player.playing));
    // A screen reader could not keep up.
    one("#turn").setAttribute("aria-live", player.playing ? "off" : "polite");
  });

  root.addEventListener("click", (event) => {
    const turn = turnAt(event);
    if (turn === undefined || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    player.go(turn);
    // On a phone the chart and the story are far below the board.
    const below = event.target.closest(".side") && !event.target.closest(".chances");
    if (below && getComputedStyle(board.figure).position !== "sticky") {
      scrollTo({ top: 0, behavior: mayAnimate() ? "smooth" : "auto" });
    }
  });
  slider.addEventListener("input", () => player.go(slider.valueAsNumber, { animate: false }));
  autoplay.addEventListener("click", () => player.toggle());
  speed.addEventListener("change", () => (player.speed = Number(speed.value)));
  player.speed = Number(speed.value);
  const marked = all(".highlights a").map((link) => Number(link.dataset.turn));
  wireKeys(player, marked.sort((early, late) => early - late));
  for (const graph of all(".bands")) wireDragging(player, graph);
  wireSwipes(player, board);

  for (const element of all("[data-scripted]:not(.marks)")) element.hidden = false;
});
