"""Which dice get a player onto a pot: the estimate of `readiness`, for whole arrays of circles.

A circle is an integer with a bit for each of its fields, counted from the gate. A set of numbers
has bit n - 1 for n, and a set of pairs one bit for each of the 36 pairs of different numbers.
"""

from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pbem.engine import board
from pbem.engine.board import Place
from pbem.search import readiness
from pbem.search.bits import DIE_NUMBERS, bits_of
from pbem.search.chances import MOVING_ROLLS

Sets = NDArray[np.int64]

_LARGE, _SMALL = len(board.LARGE_CIRCLES[1]), len(board.SMALL_CIRCLES[1])
_ENTRIES = sum(1 << at for at, field in enumerate(board.LARGE_CIRCLES[1]) if field in board.ENTRIES)
_GATE, _POT = 1, 1 << _SMALL // 2
_BESIDE_POT = _POT << 1 | _POT >> 1
_ANY = (1 << len(DIE_NUMBERS)) - 1
_PAIRS = tuple(combinations(DIE_NUMBERS, 2))


class Circles(NamedTuple):
    """The pieces of one side, by player, place and layout."""

    clockwise: Sets
    anticlockwise: Sets
    small: Sets


class Reach(NamedTuple):
    pairs: Sets
    """The pairs of dice that reach the pot."""
    finishing: Sets
    """The numbers that do so alone."""
    to_gate: Sets
    beams_here: Sets
    """The numbers that land on an own piece on this large circle."""
    beams: Sets
    """Those that do so anywhere."""


def reach(own: Circles, rivals: Circles, reserve: NDArray[np.bool_]) -> Reach:
    pairs_of = _pair_table()
    beams_here, to_gate = _on_large_circles(own, rivals, reserve)
    pairs, with_beam, after_gate, finishing, beams_inside = _on_small_circles(own, rivals)
    beams = np.bitwise_or.reduce(beams_here | beams_inside, axis=1, keepdims=True)

    on_gate, pot_is_free = own.small & _GATE > 0, rivals.small & _POT == 0
    beside_gate = (own.clockwise | own.anticlockwise | own.small) & 2 | own.small >> _SMALL - 1 > 0
    onto_gate = to_gate | np.where(beside_gate, beams, beams_here) * (rivals.small & _GATE == 0)
    by_gate = np.where(
        on_gate,
        (pairs_of[to_gate | beams_here, _ANY] | _pairs(readiness.TO_GATE) * reserve) * pot_is_free,
        pairs_of[onto_gate, after_gate | to_gate * pot_is_free],
    )
    by_neighbour = pairs_of[beams, _ANY] | _pairs(readiness.MEET) * reserve
    pairs = pairs | pairs_of[beams, with_beam] | by_gate
    pairs |= by_neighbour * (pot_is_free & (own.small & _BESIDE_POT > 0))
    pairs = np.where(own.small & _POT > 0, pairs_of[_ANY, _ANY], pairs)
    return Reach(pairs, finishing, to_gate, beams_here, beams)


def share_of_rolls(pairs: Sets, places: tuple[Place, ...]) -> NDArray[np.float32]:
    """Of the rolls that show the place's number, those whose other two dice are among `pairs`."""
    rolls = np.zeros(pairs.shape, np.uint8)
    for at_least in _companions(places):
        rolls += np.bitwise_count(pairs & at_least)
    return rolls * np.float32(3 / len(MOVING_ROLLS))


@cache
def _companions(places: tuple[Place, ...]) -> Sets:
    """By n and place: the pairs that more than n rolls show beside the place's number."""
    rolls = np.array(
        [
            [sum({*roll} - {place} == {*pair} and place in roll for roll in MOVING_ROLLS)]
            for place in places
            for pair in _PAIRS
        ]
    ).reshape(len(places), -1)
    bits = 1 << np.arange(len(_PAIRS))
    return np.stack([(rolls > n) @ bits for n in range(rolls.max())])[..., None]


def _on_large_circles(
    own: Circles, rivals: Circles, reserve: NDArray[np.bool_]
) -> tuple[Sets, Sets]:
    """All pieces walk at once, a field at a time, on a circle that is written out twice."""
    walkers, blockers = np.stack(own[:2]), np.stack(rivals[:2])
    targets, free = walkers | walkers << _LARGE, ~(blockers | blockers << _LARGE)
    walkers = walkers << 1 | _ENTRIES * reserve
    beams, to_gate = np.zeros_like(walkers), np.zeros_like(walkers)
    for bit in range(len(DIE_NUMBERS)):
        beams |= np.minimum(walkers & targets, 1) << bit
        to_gate |= (walkers & 1 << _LARGE) >> _LARGE - bit
        walkers = (walkers & free) << 1
    return beams[0] | beams[1], to_gate[0] | to_gate[1]


def _on_small_circles(own: Circles, rivals: Circles) -> Sets:
    """Few of them differ, so each is worked out once."""
    kinds, kind = np.unique(own.small << _SMALL | rivals.small, return_inverse=True)
    return np.array([_small_circle(each) for each in kinds.tolist()]).T.take(kind, axis=1)


@lru_cache(maxsize=16384)
def _small_circle(both: int) -> tuple[int, ...]:
    circle = board.SMALL_CIRCLES[1]
    own, rivals = (
        bits_of(field for at, field in enumerate(circle) if side >> at & 1)
        for side in divmod(both, 1 << _SMALL)
    )
    inside = readiness.inside(own, rivals)
    finishing, beams = readiness.finishing(own, rivals), readiness.beams_among(own, rivals)
    numbers = inside.with_beam, inside.after_gate, finishing, beams
    return _pairs(inside.pairs), *(each >> 1 for each in numbers)


@lru_cache(maxsize=1024)
def _pairs(pairs: readiness.Pairs) -> int:
    return sum(1 << bit for bit, (a, b) in enumerate(_PAIRS) if pairs >> 10 * a + b & 1)


@cache
def _pair_table() -> Sets:
    """For two sets of numbers: every pair of a number from each."""
    has = np.arange(_ANY + 1)[:, None] >> np.arange(len(DIE_NUMBERS)) & 1
    table = np.zeros((_ANY + 1, _ANY + 1), np.int64)
    for bit, (a, b) in enumerate(_PAIRS):
        one_way = np.outer(has[:, a - 1], has[:, b - 1])
        table |= (one_way | one_way.T) << bit
    return table
