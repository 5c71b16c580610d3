"""Counts the distinct positions that a move can end in: often tens of thousands."""

from collections.abc import Iterator

from pbem.engine import steps
from pbem.engine.board import START
from pbem.engine.moves import Step, Touch
from pbem.engine.position import Position

# An outcome is known by one integer, with a bit for each stone touched and each field that a
# seat has taken or left. That spares building a position for every last step.
# A field's bit is its number, and the bits below the lowest field are the stones'.
_SEAT_WIDTH = 1000
_BIT = {field: 1 << field for field in range(_SEAT_WIDTH)} | {START: 0}


def count(position: Position) -> int:
    """Passing is one of them, and a player's pieces are alike."""
    reached = {0}
    frontier = {(0, frozenset(position.roll)): position}
    while frontier:
        following = {}
        for (changes, dice), before in frontier.items():
            for die in dice:
                left = dice - {die}
                for step, change in _changes(before, die):
                    outcome = changes ^ change
                    reached.add(outcome)
                    if left and (outcome, left) not in following:
                        following[outcome, left] = steps.apply(before, step)
        frontier = following
    return len(reached)


def _changes(position: Position, die: int) -> Iterator[tuple[Step, int]]:
    occupants = position.occupants()
    own = position.active * _SEAT_WIDTH
    for step in steps.legal_steps(position, die):
        if isinstance(step, Touch):
            yield step, 1 << step.place | _BIT[position.board.pot(step.place)] << own
            continue
        change = (_BIT[step.origin] | _BIT[step.landing]) << own
        if step.beam is not None:
            theirs = occupants[step.landing] * _SEAT_WIDTH
            change ^= (_BIT[step.landing] | _BIT[step.beam]) << theirs
        yield step, change
