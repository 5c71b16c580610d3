"""On the smallest screen, over many positions: nothing is covered, and nothing is out of reach."""

import random
from dataclasses import replace

import pytest

from harness.positions import position
from harness.scenes import crowded
from pbem.engine import board
from tests.browser.conftest import PHONE

# Picks up every piece, and tries the beams of each. Answers with the faults, and what it counted.
SURVEY = """async () => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const box = (element) => element.getBoundingClientRect();
  const mark = (key, kind) => document.querySelector(`.mark.${kind}[data-landmark="${key}"]`);
  const keys = (kind) => all(`.mark.${kind}`).map((each) => each.dataset.landmark);
  const middle = ({ left, right, top, bottom }) => [(left + right) / 2, (top + bottom) / 2];
  const within = ([x, y], { left, right, top, bottom }) =>
    x >= left && x <= right && y >= top && y <= bottom;
  const faults = [];
  const seen = { dice: 0, zoomed: 0, beyond: 0, smallest: Infinity };

  // A rounded square is all within `round` of its core, and a piece within that of a point.
  const shape = (element, share) => {
    const [x, y] = middle(box(element));
    const half = box(element).width / 2;
    return { x, y, core: half * (1 - share), round: half * share };
  };
  const overlap = (a, b) => {
    const gap = (axis) => Math.max(Math.abs(a[axis] - b[axis]) - a.core - b.core, 0);
    return Math.hypot(gap("x"), gap("y")) < a.round + b.round - 0.1;
  };

  function look(state) {
    const dice = all(".die-mark rect").map((face) => {
      seen.smallest = Math.min(seen.smallest, face.width.baseVal.value);
      return shape(face, (2 * face.rx.baseVal.value) / face.width.baseVal.value);
    });
    const shown = all(".piece use:last-of-type").filter((each) => box(each).width);
    const pieces = shown.map((each) => shape(each, 1));
    seen.dice += dice.length;
    dice.forEach((die, index) => {
      if (pieces.some((piece) => overlap(die, piece))) faults.push(`${state}: a die on a piece`);
      if (dice.slice(0, index).some((other) => overlap(die, other))) faults.push(`${state}: dice`);
    });

    const view = box(document.querySelector(".window"));
    const [centreX, centreY] = middle(view);
    seen.zoomed += all(".zoomed").length;
    for (const each of all(".mark")) {
      const [x, y] = middle(box(each));
      const top = within([x, y], view) && document.elementFromPoint(x, y);
      if (top && top.closest(".window")) continue;
      const [right, down] = [x - centreX, y - centreY];
      const pointed = (side) => !document.querySelector(`[data-side=${side}]`).hidden;
      const across = Math.abs(right) >= Math.abs(down) - 1 && pointed(right < 0 ? "left" : "right");
      const upright = Math.abs(down) >= Math.abs(right) - 1 && pointed(down < 0 ? "up" : "down");
      seen.beyond++;
      if (!across && !upright) faults.push(`${state}: ${each.dataset.landmark} is lost`);
    }

    const console = box(document.querySelector(".console"));
    const parts = all(".lead, .window, .side").map(box);
    if (parts.some(({ top, bottom }) => top < console.bottom - 1 && bottom > console.top + 1)) {
      faults.push(`${state}: the console covers something`);
    }
  }

  const undo = () => document.querySelector("[data-undo]").click();
  look("at first");
  for (const origin of keys("own")) {
    mark(origin, "own").click();
    look(origin);
    for (const landing of keys("capture").slice(0, 2)) {
      mark(landing, "capture").click();
      look(`${origin}-${landing}`);
      mark(landing, "held").click();
    }
    undo();
  }
  return { faults, ...seen };
}"""


def knot(rng):
    """Eighteen pieces where two large circles cross, which is where fields lie closest."""
    ways = board.LARGE_CIRCLES[2], board.LARGE_CIRCLES[3]
    fields = rng.sample(sorted({*ways[0], *ways[1]}), 17)
    return position(fields[:8], fields[8:])


def positions():
    for seed in range(12):
        rng = random.Random(seed)
        start = knot(rng) if seed % 2 else crowded(seed=seed).position
        yield replace(start, roll=tuple(rng.sample(range(1, 10), 3)), active=0)


@pytest.fixture
def page(visit):
    return visit(device=PHONE, viewport={"width": 320, "height": 568})


def test_marks_have_room_and_every_choice_is_in_view_or_pointed_to(world, page):
    surveys = []
    for start in positions():
        computers = ["bot:easy"] * (len(start.players) - 1)
        page.goto(world.board(world.start("anna", *computers, position=start, hints=False)))
        page.locator("[data-state=ready]").wait_for()
        surveys.append(page.evaluate(SURVEY))
        assert surveys[-1]["faults"] == [], start
    assert all(sum(each[key] for each in surveys) > 50 for key in ("dice", "zoomed", "beyond"))
    assert min(each["smallest"] for each in surveys) >= 16


def test_a_signpost_leads_to_the_choice_that_it_points_to(world, page):
    page.goto(world.board(world.start("anna", "ben", position=position([331, 831]))))
    page.locator(".mark[data-landmark='331']").dispatch_event("click")
    far = page.locator(".mark[data-landmark='831']")
    for _ in range(3):
        if far.bounding_box()["x"] < 0:
            page.get_by_role("button", name="More to the left").tap()
    assert 0 < far.bounding_box()["x"] < 320
