// Keys, swipes and drags that step through a replay.

const SWIPE_PIXELS = 40;
const DRAG_PIXELS = 10;

/** `marked` are the turns that the review and the race mark, in order. */
export function wireKeys(player, marked) {
  const target = ({ key, shiftKey }) => {
    const { turn, last } = player;
    const before = shiftKey ? (marked.filter((each) => each < turn).pop() ?? 0) : turn - 1;
    const after = shiftKey ? (marked.find((each) => each > turn) ?? last) : turn + 1;
    return { ArrowLeft: before, ArrowRight: after, Home: 0, End: last }[key];
  };

  addEventListener("keydown", (event) => {
    const taken = event.defaultPrevented || event.target.matches("select");
    if (taken || event.ctrlKey || event.metaKey || event.altKey) return;
    const turn = target(event);
    if (turn !== undefined) {
      event.preventDefault();
      player.go(turn);
    } else if (event.key === " " && !event.target.matches("button, summary")) {
      event.preventDefault();
      if (!event.repeat) player.toggle();
    }
  });
}

/** On a board that is zoomed in, the same gesture moves the view instead. */
export function wireSwipes(player, board) {
  const surface = board.figure.querySelector(".window");
  let press = null;

  surface.addEventListener("pointerdown", (event) => {
    const free = event.isPrimary && event.pointerType !== "mouse" && board.camera.zoom === 1;
    press = free ? event : null;
  });
  surface.addEventListener("pointerup", ({ clientX, clientY }) => {
    if (!press) return;
    const [right, down] = [clientX - press.clientX, clientY - press.clientY];
    press = null;
    if (Math.abs(right) < Math.max(SWIPE_PIXELS, Math.abs(down))) return;
    player.go(player.turn - Math.sign(right));
  });
}

/** A tap is left to the graph's links, so that scrolling past it changes nothing. */
export function wireDragging(player, graph) {
  const first = Number(graph.dataset.first);
  graph.addEventListener("dragstart", (event) => event.preventDefault());
  graph.addEventListener("pointerdown", (press) => {
    const { left, width } = graph.getBoundingClientRect();
    let dragged = false;
    graph.onpointermove = ({ buttons, clientX, pointerId }) => {
      if (!buttons || (!dragged && Math.abs(clientX - press.clientX) < DRAG_PIXELS)) return;
      dragged = true;
      graph.setPointerCapture(pointerId);
      const turn = first + Math.round(((player.last - first) * (clientX - left)) / width);
      player.go(turn, { animate: false });
    };
  });
}
