"""A fast estimate of `chances.chance`, for all nine places at once and stone or no stone.

A touch takes the die with the place's number, so the question is which pairs of other dice reach
the pot. The exact answer is too slow to ask for hundreds of lines a move. This one adds up the
common combinations and leaves out the rare ones.
"""

from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from pbem.engine import board
from pbem.engine.board import PLACES, Field, Place
from pbem.search import bits
from pbem.search.bits import BESIDE_POT, BIT, DIE_NUMBERS, GATE, POT, SMALL_CIRCLE, WAYS, Bits
from pbem.search.chances import MOVING_ROLLS

Numbers = int
"""A set of numbers on a die: bit n stands for n."""
Pairs = int
"""A set of pairs of numbers: bit 10a + b stands for a and b."""

_ANY: Numbers = sum(1 << die for die in DIE_NUMBERS)
_ROWS = [sum(1 << 10 * die for die in DIE_NUMBERS if numbers >> die & 1) for numbers in range(1024)]


def _pairs(one: Numbers, other: Numbers) -> Pairs:
    """Every pair of a number from each set, in both orders."""
    return _ROWS[one] * other | _ROWS[other] * one


def _companions(place: Place, die: int) -> Pairs:
    """What the other two dice can show while die 0, 1 or 2 shows the place's number."""
    others = (roll[:die] + roll[die + 1 :] for roll in MOVING_ROLLS if roll[die] == place)
    return sum(1 << 10 * first + second for first, second in others)


_COMPANIONS = {place: [_companions(place, die) for die in range(3)] for place in PLACES}
_ROLLS_SHOWING = len(MOVING_ROLLS) // 3
# Two pieces from the start meet with the author's six pairs. One reaches a gate after 11 or 15.
MEET = sum(_pairs(1 << a, 1 << b) for a, b in ((1, 5), (2, 6), (3, 7), (4, 8), (5, 9), (2, 4)))
TO_GATE = sum(_pairs(1 << a, 1 << b) for a, b in ((2, 9), (3, 8), (4, 7), (5, 6), (6, 9), (7, 8)))


def readiness(own: Bits, rivals: Bits) -> list[float]:
    """By place: the share of the rolls showing its number with which the pot is reached."""
    beams = 0
    beams_at = [0] * 10
    for die, passed, places in _collisions(own):
        if not passed & rivals:
            beams |= die
            for place in places:
                beams_at[place] |= die
    reserve = bits.has_reserve(own)
    return [
        _at_place(place, own & ways, rivals & ways, beams, beams_at[place], reserve)
        if own & ways
        else 0.0
        for place, ways in WAYS.items()
    ]


@cache
def _ways_between(origin: Field) -> dict[Field, list[tuple[Numbers, Bits]]]:
    """For each field that one die reaches from `origin`: that die and the fields passed."""
    found: dict[Field, list[tuple[Numbers, Bits]]] = {}
    for die in DIE_NUMBERS:
        for *passed, landing in board.paths(origin, die):
            found.setdefault(landing, []).append((1 << die, bits.bits_of(passed)))
    return found


_LARGE_CIRCLES_AT = {
    field: tuple(place for place in PLACES if field in board.LARGE_CIRCLES[place])
    for field in board.FIELDS
}


@lru_cache(maxsize=1024)
def _collisions(own: Bits) -> list[tuple[Numbers, Bits, tuple[Place, ...]]]:
    """Each way for a piece to land on its own colour: die, fields passed, large circles there."""
    fields = bits.fields_of(own)
    return [
        (die, passed, _LARGE_CIRCLES_AT[landing])
        for ways in map(_ways_between, bits.origins(own))
        for landing in fields
        if landing in ways
        for die, passed in ways[landing]
    ]


@lru_cache(maxsize=4096)
def _at_place(
    place: Place, own: Bits, rivals: Bits, beams: Numbers, beams_here: Numbers, reserve: bool
) -> float:
    """`beams` land on an own piece somewhere, `beams_here` on this place's large circle."""
    if own & POT[place]:
        return 1.0
    circle, gate = SMALL_CIRCLE[place], board.gate(place)
    # All small circles are alike, so that of place 1 stands for them.
    shift = GATE[place].bit_length() - 1
    within = inside((own & circle) >> shift, (rivals & circle) >> shift)
    to_gate = 0
    for field in bits.fields_of(own & ~circle):
        to_gate |= _numbers(field, gate, rivals)
    pot_is_free = not rivals & POT[place]

    pairs = within.pairs | _pairs(beams, within.with_beam)
    if not own & GATE[place]:
        onto_gate = to_gate
        if not rivals & GATE[place]:
            onto_gate |= beams if own & bits.NEIGHBOURS[gate] else beams_here
        pairs |= _pairs(onto_gate, within.after_gate | (to_gate if pot_is_free else 0))
    elif pot_is_free:
        pairs |= _pairs(to_gate, _ANY) | _pairs(beams_here, _ANY) | (TO_GATE if reserve else 0)
    if pot_is_free and own & BESIDE_POT[place]:
        pairs |= _pairs(beams, _ANY) | (MEET if reserve else 0)
    return sum((pairs & others).bit_count() for others in _COMPANIONS[place]) / _ROLLS_SHOWING


def _numbers(origin: Field, landing: Field, rivals: Bits) -> Numbers:
    numbers = 0
    for die, passed in _ways_between(origin).get(landing, ()):
        if not passed & rivals:
            numbers |= die
    return numbers


def beams_among(own: Bits, rivals: Bits) -> Numbers:
    """The dice with which one of these pieces lands on another."""
    numbers = 0
    for one, other in combinations(bits.fields_of(own), 2):
        numbers |= _numbers(one, other, rivals)
    return numbers


class Inside(NamedTuple):
    """What the pieces on a small circle can do."""

    pairs: Pairs
    """These reach the pot with no help from outside."""
    with_beam: Numbers
    """These do, together with a die that lands on an own piece anywhere."""
    after_gate: Numbers
    """These do, once another piece has come to the gate."""


@lru_cache(maxsize=4096)
def inside(own: Bits, rivals: Bits) -> Inside:
    pairs = _pairs(finishing(own, rivals), _ANY)
    with_beam = 0
    for field in bits.fields_of(bits.around(own) & SMALL_CIRCLE[1] & ~(own | rivals | POT[1])):
        with_beam |= finishing(own | BIT[field], rivals)
    for origin in bits.fields_of(own):
        for landing in bits.fields_of(SMALL_CIRCLE[1] & ~own & ~POT[1]):
            if first := _numbers(origin, landing, rivals):
                moved = own ^ BIT[origin] | BIT[landing]
                pairs |= _pairs(first, finishing(moved, rivals & ~BIT[landing]))
                if BIT[landing] & BESIDE_POT[1] and not rivals & POT[1]:
                    with_beam |= first
    return Inside(pairs, with_beam, finishing(own | GATE[1], rivals & ~GATE[1]))


@lru_cache(maxsize=8192)
def finishing(own: Bits, rivals: Bits) -> Numbers:
    """The dice that reach the pot of place 1 in one step along its small circle."""
    landings = POT[1] if rivals & POT[1] else POT[1] | own
    numbers = 0
    for origin in bits.fields_of(own):
        for landing in bits.fields_of(landings):
            numbers |= _numbers(origin, landing, rivals)
    return numbers
