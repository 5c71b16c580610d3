"""The ways to what a player points at: a pot, a rival's piece, or the touch of a stone.

It is exact: if a move with the dice that are left gets there, a way is found.
"""

from collections.abc import Iterator
from itertools import islice, takewhile

from pbem.engine import board
from pbem.engine.board import ON_SMALL_CIRCLE, START, Field
from pbem.engine.moves import Move, Touch
from pbem.engine.turn import Turn
from pbem.search import bits
from pbem.search.bits import BIT, CIRCLES, EVERYWHERE, POT, Bits
from pbem.search.line import Line
from pbem.search.routes import pot_distance, routes
from pbem.search.touch import touches

Aim = Field | Touch

MOST_WAYS = 4
# Ways of three steps can be thousands, which differ in little.
_MOST_COMPARED = 40


def ways(turn: Turn, aim: Aim, *, combining: bool = True) -> list[Move]:
    """The steps that may follow `turn`, for a few ways that end differently, the shortest first.

    Unless `combining`, a way has a single step.
    """
    begun = Line.begin(turn.position)
    if not begun.needs:
        return []
    lines: list[Line] = []
    hands = [tuple(sorted(spare)) for spare in turn.spare]
    for dice in sorted(hands) if combining else [(die,) for die in turn.dice]:
        lines += islice(_lines(begun._replace(dice=dice), aim), _MOST_COMPARED)
    # A way that leaves a pot with a stone is the last that anybody wants.
    precious = begun.own & sum(POT[place] for place in begun.stones if place)
    lines.sort(key=lambda line: (len(line.strides), (precious & ~line.own).bit_count()))
    distinct: dict[Bits, Move] = {}
    for line in lines:
        distinct.setdefault(line.own, line.move)
    return [move for move in distinct.values() if move.steps][:MOST_WAYS]


def _lines(start: Line, aim: Aim) -> Iterator[Line]:
    """None is a shorter way with a needless step before it."""
    found = set()
    for line in touches(start, (aim.place,)) if isinstance(aim, Touch) else _near(start, aim):
        if line.strides[1:] not in found:
            found.add(line.strides)
            yield line
    if not found and len(start.dice) == 3 and not isinstance(aim, Touch):
        firsts = {(each.outcome, each.dice): each for each in _preparations(start, aim, EVERYWHERE)}
        for prepared in firsts.values():
            yield from _near(prepared, aim)


def _near(line: Line, field: Field) -> Iterator[Line]:
    """Ways of one or two steps, the shorter first."""
    if field in board.POTS:
        most = len(line.strides) + 2
        onto_pot = routes(line, board.place_of(field), line.dice)
        yield from takewhile(lambda way: len(way.strides) <= most, onto_pot)
        return
    yield from _captures(line, field)
    if len(line.dice) > 1:
        # The last step comes along a circle through the field, or from a start that was refilled.
        for prepared in _preparations(line, field, CIRCLES[field]):
            yield from _captures(prepared, field)


def _captures(line: Line, field: Field) -> Iterator[Line]:
    for die in line.dice:
        for origin, _ in bits.walks(line.own, line.rivals, die, BIT[field] & line.rivals):
            for beam in _exiles(line, origin, field)[:1]:
                yield line.then((die, origin, field, beam))


def _preparations(line: Line, aim: Field, zone: Bits) -> Iterator[Line]:
    """The steps that bring an own piece into `zone` or home, and do not land on `aim`."""
    for die in line.dice:
        for origin, landing in bits.walks(
            line.own, line.rivals, die, (zone | line.own) & ~BIT[aim]
        ):
            beams: tuple[Field | None, ...] = (None,)
            if line.own & BIT[landing]:
                beams = bits.fields_of(line.beam_targets(origin, landing) & zone)
                beams += (START,) if landing in ON_SMALL_CIRCLE else ()
            elif line.rivals & BIT[landing]:
                beams = _exiles(line, origin, landing)
            for beam in beams:
                yield line.then((die, origin, landing, beam))
        if line.can_touch(die) and line.touching(die).needs:
            yield line.touching(die)


def _exiles(line: Line, origin: Field, landing: Field) -> tuple[Field, ...]:
    """Where a rival's piece may go, the farthest from any pot first."""
    if landing in ON_SMALL_CIRCLE:
        return (START,)
    targets = bits.fields_of(line.beam_targets(origin, landing))
    return tuple(sorted(targets, key=pot_distance, reverse=True))
