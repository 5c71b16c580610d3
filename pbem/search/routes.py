"""Ways to get a piece onto a pot, found by asking what the last step needs.

The last step either walks onto the pot, or lands on an own piece and beams it there. Both take
an own piece on the small circle, so only a small zone of the board bears on it, and earlier steps
that change nothing in that zone are never tried.
"""

from collections.abc import Iterable, Iterator

from pbem.engine import board
from pbem.engine.board import ON_SMALL_CIRCLE, START, Field, Place
from pbem.search import bits
from pbem.search.bits import BESIDE_POT, BIT, EVERYWHERE, GATE, POT, SMALL_CIRCLE, WAYS, Bits
from pbem.search.line import Line, Stride, without

Pair = tuple[int, int]


def routes(line: Line, place: Place, dice: tuple[int, ...]) -> Iterator[Line]:
    """Lines that go on with some of `dice` and end with a piece on the pot, shortest first.

    If one or two steps can do it, a route is found, and every route of one step is. Routes of
    three steps are missed if their first step is a preparation far from the place.
    """
    if line.own & POT[place]:
        yield line
        return
    for length in range(1, len(dice) + 1):
        yield from _routes(line, place, dice, length)


def reaching_pairs(line: Line, place: Place, pairs: Iterable[Pair]) -> set[Pair]:
    """Those of `pairs` for which `routes` finds a way, each first step tried once for all."""
    if line.own & POT[place]:
        return set(pairs)
    untried = set(pairs)
    dice = {die for pair in untried for die in pair}
    alone = {die for die in dice if any(_routes(line._replace(dice=(die,)), place, (die,), 1))}
    found = {pair for pair in untried if not alone.isdisjoint(pair)}
    untried -= found
    zone = _zone(line, place)
    for first in dice - alone:
        partners = {sum(pair) - first: pair for pair in untried if first in pair}
        for own, rivals in (
            _prepared(line._replace(dice=(first,)), first, zone, place) if partners else ()
        ):
            for second in [die for die in partners if any(arrivals(own, rivals, place, die))]:
                found.add(partners[second])
                untried.remove(partners.pop(second))
            if not partners:
                break
    return found


def _prepared(line: Line, die: int, zone: Bits, place: Place) -> Iterator[tuple[Bits, Bits]]:
    for each in _preparations(line, die, zone):
        if each.own & SMALL_CIRCLE[place] and not each.own & POT[place]:
            yield each.own, each.rivals


def arrivals(own: Bits, rivals: Bits, place: Place, die: int) -> Iterator[Stride]:
    """The single steps that put a piece on a pot which the player does not hold yet."""
    pot = board.pot(place)
    if rivals & POT[place]:
        for origin, _ in bits.walks(own, rivals, die, POT[place]):
            yield die, origin, pot, START
        return
    beamable = own if own & BESIDE_POT[place] else own & SMALL_CIRCLE[place]
    for origin, landing in bits.walks(own, rivals, die, POT[place] | beamable):
        yield die, origin, landing, None if landing == pot else pot


def _routes(line: Line, place: Place, dice: tuple[int, ...], length: int) -> Iterator[Line]:
    if length == 1:
        if line.own & SMALL_CIRCLE[place]:
            for die in dice:
                yield from map(line.then, arrivals(line.own, line.rivals, place, die))
        return
    zone = _zone(line, place) if length == 2 else WAYS[place]
    for die in dice:
        rest = without(dice, die)
        for prepared in _preparations(line, die, zone):
            if not prepared.own & POT[place]:
                yield from _routes(prepared, place, rest, length - 1)


def _zone(line: Line, place: Place) -> Bits:
    """The fields on which a change can make an arrival possible."""
    if not line.rivals & POT[place]:
        if line.own & BESIDE_POT[place]:
            return EVERYWHERE  # Any own piece that is landed on can be beamed to the pot.
        if line.own & GATE[place]:
            return WAYS[place]  # The gate can be landed on from the large circle.
    return SMALL_CIRCLE[place]


def _preparations(line: Line, die: int, zone: Bits) -> Iterator[Line]:
    """The steps that bring an own piece into `zone`, or refill the start if that can matter."""
    own, rivals = line.own, line.rivals
    refill = zone == EVERYWHERE and not bits.has_reserve(own)
    for origin, landing in bits.walks(own, rivals, die, zone | own):
        beams: tuple[Field | None, ...] = (None,)
        if own & BIT[landing]:
            beams = bits.fields_of(line.beam_targets(origin, landing) & zone & ~BIT[origin])
            if refill and landing in ON_SMALL_CIRCLE:
                beams += (START,)
        elif rivals & BIT[landing]:
            beams = _out_of_the_way(line, origin, landing, zone)
        for beam in beams:
            yield line.then((die, origin, landing, beam))
    if refill and line.can_touch(die):
        touched = line.touching(die)
        if touched.needs:  # A touch that wins ends the move.
            yield touched


def _out_of_the_way(line: Line, origin: Field, landing: Field, zone: Bits) -> tuple[Field, ...]:
    """A rival's piece can only hinder, so one target outside the zone stands for all."""
    if landing in ON_SMALL_CIRCLE:
        return (START,)
    targets = line.beam_targets(origin, landing)
    harmless = bits.fields_of(targets & ~zone)
    if harmless:
        return (max(harmless, key=pot_distance),)
    return tuple(sorted(bits.fields_of(targets), key=pot_distance, reverse=True))


def pot_distance(field: Field) -> int:
    """How far a field is from the pot of the place that it is numbered after."""
    return board.distances(board.pot(board.place_of(field)))[field]
