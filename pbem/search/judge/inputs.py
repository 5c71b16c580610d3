"""What the network is told of a position. Every place and every player is described alike."""

from typing import Any, NamedTuple

import numpy as np

from pbem.engine import board
from pbem.engine.position import MAX_PLAYERS, PIECES
from pbem.engine.stones import STONE_OF_PLACE, STONES
from pbem.search.bits import BIT
from pbem.search.evaluation import Weights
from pbem.search.judge.layouts import Batch
from pbem.search.judge.reach import Circles, reach, share_of_rolls

Array = Any
"""NumPy's in play, PyTorch's in training."""

PLACES = tuple(place for stone in STONES for place, own in STONE_OF_PLACE.items() if own is stone)
"""In the network's order: the three to which a double can bring a stone stand together."""

_FIELDS = np.array(
    [
        [BIT[field].bit_length() - 1 for field in board.LARGE_CIRCLES[p] + board.SMALL_CIRCLES[p]]
        for p in PLACES
    ]
)
_INDEX_OF_PLACE = np.array([0, *map(PLACES.index, board.PLACES)])


def _readings() -> Array:
    """Rows that turn the fields of a place into its `Circles`, and into counts by distance."""
    large, small = np.arange(len(board.LARGE_CIRCLES[1])), np.arange(len(board.SMALL_CIRCLES[1]))
    to_gate, to_pot = np.minimum(large, len(large) - large), abs(small - len(small) // 2)
    rows = [
        (1 << large, 0 * small),
        (1 << -large % len(large), 0 * small),
        (0 * large, 1 << small),
        *((0 * large, to_pot == distance) for distance in range(to_pot.max() + 1)),
        *((to_gate == distance, 0 * small) for distance in range(1, to_gate.max() + 1)),
    ]
    return np.array([np.concatenate(row) for row in rows], np.float32)


_READINGS = _readings()
# Of the rivals, only the small circle and the fields beside the gate are told one by one.
_TOLD_OF_RIVALS = 9
# Features learn best at a size of about 1, to which these bring the two kinds of claim.
WANTED, MAY_COME = 3, 0.5


class Inputs(NamedTuple):
    """The first axis lists the features, and the last the layouts."""

    places: Array
    """For each player and place."""
    stones: Array
    """For each player and stone."""
    players: Array
    lying: Array
    """Stone by stone, the index of its place, which counts only if `on_board`."""
    on_board: Array
    earlier: Array
    """For two players, whether the second moves before the first."""


def inputs(batch: Batch) -> Inputs:
    players, _, count = batch.pieces.shape
    read = _READINGS @ batch.pieces[:, _FIELDS].astype(np.float32)
    read = read.transpose(2, 0, 1, 3)
    circles, own = read[:3].astype(np.int64), read[3:]
    rivals = own.sum(axis=1, keepdims=True) - own
    in_start = PIECES - batch.pieces.sum(axis=1, keepdims=True, dtype=np.uint8)
    others = circles.sum(axis=1, keepdims=True) - circles
    reached = reach(Circles(*circles), Circles(*others), in_start > 0)
    ready = share_of_rolls(reached.pairs, PLACES)

    lacks = batch.needs.sum(axis=1, keepdims=True, dtype=np.uint8)
    turn = np.arange(players).reshape(-1, 1, 1)
    of_player = [
        1,
        *(lacks == cards for cards in (1, 2)),
        *(in_start == pieces for pieces in (0, 1)),
        in_start * np.float32(1 / PIECES),
        np.bitwise_count(reached.beams) * np.float32(1 / 6),
        turn == 0,
        turn == players - 1,
        turn / MAX_PLAYERS,
        2 / players,
    ]

    here = batch.stones[:, None] == np.reshape(PLACES, (-1, 1))
    wanted_here = (here & (batch.needs[:, :, None] > 0)).any(axis=1)
    may_come = batch.needs.repeat(len(PLACES) // len(STONES), axis=1)
    soon, later = _shares(ready, np.bitwise_count(circles[2]))
    of_place = [
        soon * 3,
        later * 3,
        *own,
        *rivals[:_TOLD_OF_RIVALS],
        rivals[_TOLD_OF_RIVALS:].sum(axis=0) / 3,
        ready,
        soon * wanted_here * 3,
        np.bitwise_count(reached.pairs) * np.float32(1 / 24),
        *(np.bitwise_count(numbers) * np.float32(1 / 3) for numbers in reached[1:4]),
        here.any(axis=0),
        wanted_here,
        may_come,
    ]

    cards = [lacks == each for each in (1, 2, 3)]
    claims = [
        (share * wanted).sum(axis=1, keepdims=True) * worth
        for share in (soon, later)
        for wanted, worth in ((wanted_here, WANTED), (may_come, MAY_COME))
    ]
    count_of_cards = [claim * held for claim in claims for held in cards]

    on_board = batch.stones > 0
    lying = _INDEX_OF_PLACE[batch.stones]
    at_home = on_board & (lying // len(STONES) == np.arange(len(STONES))[:, None])
    rivals_needing = (batch.needs.sum(axis=0) - batch.needs) / (players - 1)
    of_stone = [batch.needs, on_board, batch.needs & on_board, at_home, rivals_needing]
    return Inputs(
        places=_stacked(of_place + of_player, players, len(PLACES), count),
        stones=_stacked(of_stone + of_player, players, len(STONES), count),
        players=_stacked(
            [*of_player, *count_of_cards, np.sqrt(in_start / PIECES)], players, 1, count
        ),
        lying=lying,
        on_board=on_board.astype(np.float32),
        earlier=np.tri(players, k=-1, dtype=np.float32),
    )


def _shares(ready: Array, near_pot: Array) -> tuple[Array, Array]:
    """Who touches first on each place, in the next round and after it, as `strong` reckons it.

    The network could learn this, but only from many times as many games.
    """
    weights = Weights()
    soon, claims = np.empty_like(ready), np.empty_like(ready)
    untouched = undisturbed = np.float32(1)
    for player, own in enumerate(ready):
        claims[player] = own * undisturbed
        soon[player] = untouched * claims[player] / 3
        untouched = untouched - soon[player]
        undisturbed = undisturbed * (1 - weights.exposure * np.sqrt(own))
    claims += weights.outsider + weights.foothold * np.sqrt(near_pot, dtype=np.float32)
    return soon, claims * (untouched * weights.later / claims.sum(axis=0))


def _stacked(features: list[Array], *shape: int) -> Array:
    stack = np.empty((len(features), *shape), np.float32)
    for row, feature in zip(stack, features, strict=True):
        row[...] = feature
    return stack
