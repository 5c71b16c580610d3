"""The touch solver beside trying all steps through the engine.

Only questions that take a search count: the stone's number is rolled, and the player is not yet on
the pot. Few have a touch, so the ratio is mostly that of proving that there is none.
"""

from collections.abc import Iterator
from itertools import islice

from bench.games import mid_game_positions
from bench.measure import spread, timed, verdict
from harness.exhaustive import can_touch_all
from pbem.engine import turn
from pbem.engine.board import Place, pot
from pbem.engine.position import Position
from pbem.search.touch import find_touch

POSITIONS = 500


def questions() -> Iterator[tuple[Position, Place]]:
    """Only those that take a search: the stone's number is rolled and the pot is not yet held."""
    for position in mid_game_positions(tables=(2, 3, 4, 5, 6)):
        for place in position.roll:
            if place in position.stones and pot(place) not in position.mover.fields:
                yield position, place
                break


def run() -> None:
    ours, engines, touches = [], [], 0
    for position, place in list(islice(questions(), POSITIONS)):
        move, seconds = timed(find_touch, position, place)
        ours.append(seconds)
        possible, seconds = timed(can_touch_all, position, [place])
        engines.append(seconds)
        touched = move is not None and place not in turn.play(position, move).position.stones
        if not possible == touched == (move is not None):
            raise SystemExit(f"The solver is wrong about place {place} in {position}")
        touches += possible
    ratio = sum(engines) / sum(ours)
    print(f"{POSITIONS} mid-game positions, {touches} with a touch, all with the same answer")
    print(f"all steps through the engine: {sum(engines):.3f} s in all, {spread(engines)}")
    print(f"solver: {sum(ours):.3f} s in all, {spread(ours)}")
    print(f"{ratio:.0f} times as fast", verdict("at least 50", ratio >= 50))
