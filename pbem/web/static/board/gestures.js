// Tells taps, drags, pans and pinches apart, for mouse, pen and fingers alike.

// A finger that means to tap still moves a little.
const SLOP_PIXELS = 8;

const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
const between = (a, b) => ({
  clientX: (a.clientX + b.clientX) / 2,
  clientY: (a.clientY + b.clientY) / 2,
});

/**
 * Pans and zooms `camera`, and leaves the rest to `hand`: `tap(event)`, `activate(element)`,
 * `hover(event)`, and `grip(event)`, which answers with nothing or with a function that begins a
 * drag. That gives `{ move(event), end(event) }`; one that is broken off ends without an event.
 */
export function watchGestures(element, camera, hand) {
  const pointers = new Map();
  let press, beginDrag, drag;
  let moved = false;

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, event);
    letGo();
    moved = pointers.size > 1;
    press = event;
    beginDrag = moved ? null : hand.grip(event);
  });

  element.addEventListener("pointermove", (event) => {
    const before = pointers.get(event.pointerId);
    if (!before || !press) return hand.hover(event);
    if (!moved && apart(event, press) < SLOP_PIXELS) return;
    element.setPointerCapture(event.pointerId);
    if (!moved) drag = beginDrag?.();
    moved = true;
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find((each) => each !== event);
    if (other) pinch(before, event, other);
    else if (drag) drag.move(event);
    else camera.panBy(event.clientX - before.clientX, event.clientY - before.clientY);
  });

  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, (event) => {
      if (pointers.delete(event.pointerId)) letGo(type === "pointerup" ? event : null);
    });
  }

  element.addEventListener("pointerleave", () => hand.hover(null));

  // Screen readers and keys make clicks too, without a pointer and with a `detail` of 0.
  element.addEventListener("click", (event) => {
    if (event.detail === 0) hand.activate(event.target);
    // A phone moves the click to the nearest button, so only the press says where the finger was.
    else if (!moved) hand.tap(press ?? event);
    moved = false;
    press = null;
  });

  // A swipe over the whole board scrolls the page, unless it holds a piece or is a pinch.
  const keepFromPage = (event) => {
    if (event.cancelable && (beginDrag || pointers.size > 1)) event.preventDefault();
  };
  element.addEventListener("touchmove", keepFromPage, { passive: false });

  // A pinch on a touchpad arrives as the wheel with Ctrl.
  const wheel = (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    const turn = Math.max(-30, Math.min(event.deltaY, 30));
    camera.zoomBy(Math.exp(-turn / 100), { about: camera.pointAt(event) });
  };
  element.addEventListener("wheel", wheel, { passive: false });

  function pinch(before, now, other) {
    const [from, to] = [between(before, other), between(now, other)];
    camera.zoomBy(apart(now, other) / (apart(before, other) || 1), { about: camera.pointAt(from) });
    camera.panBy(to.clientX - from.clientX, to.clientY - from.clientY);
  }

  function letGo(event) {
    drag?.end(event);
    drag = beginDrag = null;
  }
}
