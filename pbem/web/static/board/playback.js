// Plays what has happened, frame by frame. Any tap or key on the board skips to the end.

import { pause } from "./server.js";
import { mayAnimate } from "./stage.js";

// However much there is to show, it takes about this long at most.
const LONGEST = 7000;
const MOTION = 260;
const REST = 280;

/** Acts out one frame on a stage that shows the picture before it. */
export async function playFrame(stage, { motions, picture }, pace, stopped = () => false) {
  for (const motion of motions) {
    if (!stopped()) await stage.fly(motion, pace);
  }
  if (!stopped()) stage.show(picture);
}

/** `onEnd` is called once, and at the very moment of a skip, so that the same tap can go on. */
export async function playBack(board, { first, frames }, onEnd) {
  if (!frames.length || !mayAnimate() || document.hidden) return onEnd();
  const caption = board.figure.querySelector(".caption");
  const playing = new AbortController();
  const { signal } = playing;
  const end = (event) => {
    if (signal.aborted) return;
    playing.abort();
    const focused = caption.contains(document.activeElement);
    caption.hidden = true;
    onEnd();
    if (!focused) return;
    // Or the key that pressed the button would go on to choose what gets the focus.
    event?.preventDefault();
    board.focus();
  };
  for (const type of ["click", "keydown"]) {
    addEventListener(type, (event) => event.key === "Tab" || end(event), { signal, capture: true });
  }
  const surface = board.figure.querySelector(".window");
  surface.addEventListener("pointerdown", end, { signal, capture: true });

  const length = frames.reduce((sum, { motions }) => sum + motions.length * MOTION + REST, 0);
  const pace = Math.min(1.8, LONGEST / length);
  board.offer([]);
  board.frame();
  board.stage.show(first);
  caption.hidden = false;
  for (const frame of frames) {
    if (signal.aborted) return;
    caption.querySelector("span").textContent = frame.text;
    await playFrame(board.stage, frame, pace, () => signal.aborted);
    await pause(REST * pace);
  }
  end();
}
