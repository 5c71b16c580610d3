"""Asks the network."""

import hashlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from pbem.engine.position import Position, Seat
from pbem.search.judge.inputs import Array, inputs
from pbem.search.judge.layouts import Batch, Layout, layout, order_of_play
from pbem.search.judge.network import Weights, scores

Chances = tuple[float, ...]
"""Of winning, by seat. They add up to 1, and a seat that is out has 0."""

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
# Players times layouts. So many fit the processor's cache, and bound the memory.
_AT_ONCE = 512
_WON = 1e4


class Judge:
    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        # The matrices are so small that more threads only wait for each other.
        threadpool_limits(1, "blas")

    def __reduce__(self) -> tuple[type["Judge"], tuple[Weights]]:
        """Another process must limit its threads too, or its sums would round differently."""
        return Judge, (self.weights,)

    @classmethod
    def read(cls, path: Path) -> "Judge":
        with np.load(path, allow_pickle=False) as stored:
            return cls(dict(stored))

    @property
    def version(self) -> str:
        """Changes whenever the weights do."""
        ordered = b"".join(self.weights[name].tobytes() for name in sorted(self.weights))
        return hashlib.sha256(ordered).hexdigest()[:8]

    def before_roll(self, position: Position, roller: Seat) -> Chances:
        """The position's own `active` and `roll` do not count."""
        order = order_of_play(position, roller)
        return by_seat(position, order, self.weigh([layout(position, order)])[0])

    def weigh(self, layouts: Sequence[Layout]) -> NDArray[np.float64]:
        """A row for each layout, all of one table size: the chances in its order of play."""
        size = _AT_ONCE * 41 // len(layouts[0])
        parts = [self._weigh(layouts[at : at + size]) for at in range(0, len(layouts), size)]
        return np.concatenate(parts)

    def _weigh(self, layouts: Sequence[Layout]) -> NDArray[np.float64]:
        batch = Batch.of(layouts)
        scored = scores(self.weights, inputs(batch), _relu) + _WON * ~batch.needs.any(axis=1)
        odds: NDArray[np.float64] = np.exp(scored - scored.max(axis=0))
        odds /= odds.sum(axis=0)
        return odds.T


@cache
def installed() -> Judge:
    return Judge.read(WEIGHTS_FILE)


def by_seat(position: Position, order: Sequence[Seat], chances: NDArray[np.float64]) -> Chances:
    known = dict(zip(order, chances.tolist(), strict=True))
    return tuple(known.get(seat, 0.0) for seat in range(len(position.players)))


def _relu(values: Array) -> Array:
    return np.maximum(values, 0, out=values)
