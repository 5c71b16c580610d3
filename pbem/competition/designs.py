"""All games of a round robin among the players 0 to `count - 1`, in layers.

A layer gives everybody about the same few games, so that rounds can be made of whole layers.
"""

from collections.abc import Iterator
from functools import cache
from itertools import count as count_up
from math import ceil

import numpy as np

from pbem.competition.differences import covering_blocks
from pbem.competition.results import Table

Layer = list[Table]


def circle_layers(count: int) -> list[Layer]:
    """The circle method for tables of two: a game each in a layer, and first moves in turn."""
    circle = count if count % 2 else count - 1
    layers = []
    for middle in range(circle):
        # The middle one of an odd circle rests, or meets the player who stands outside it.
        pairs = [((middle + d) % circle, (middle - d) % circle) for d in range(1, circle // 2 + 1)]
        layer = [_turned(pair, by) for by, pair in enumerate(pairs)]
        layers.append(layer if circle == count else [*layer, _turned((middle, circle), middle)])
    return layers


def distance_layers(count: int) -> list[Layer]:
    """For an odd field at tables of two: two games each in a layer, so that nobody rests."""
    return [_orbit((0, distance), count, count) for distance in range(1, count // 2 + 1)]


def block_layers(count: int, size: int) -> list[Layer]:
    """In a full layer everybody has each seat once. A shorter one may follow."""
    circle, blocks, short = _design(count, size)
    return [_orbit(block, circle, circle) for block in blocks] + ([list(short)] if short else [])


@cache
def _design(count: int, size: int) -> tuple[int, list[Table], Layer]:
    if count <= size:
        return count, [tuple(range(count))], []
    # At least one full layer, so that everybody begins a game.
    games = count_up(max(size, ceil((count - 1) / (size - 1))))
    while True:
        block_count, extra = divmod(next(games), size)
        for circle, short in _short_layers(count, size, extra):
            met = np.zeros(circle, np.int64)
            for table in short:
                if 0 in table:
                    met[[each for each in table if 0 < each < circle]] += 1
            if blocks := covering_blocks(met, block_count, size):
                return circle, blocks, short


def _short_layers(count: int, size: int, games: int) -> Iterator[tuple[int, Layer]]:
    """Ways to give everybody fewer games than a table has seats, each with its circle's size."""
    if games == 0:
        yield count, []
    if games == 1 and count == size**2:
        # 9 and 16 meet exactly once only if one player stands outside the circle.
        step = (count - 1) // (size - 1)
        spokes = [(*range(first, count - 1, step), count - 1) for first in range(step)]
        yield count - 1, [_turned(table, by) for by, table in enumerate(spokes)]
    if games == 1 and count % size == 0:
        yield count, _orbit(tuple(range(0, count, count // size)), count, count // size)
    if games == 2 and size == 4 and count % 2 == 0:
        yield count, _orbit((0, 1, count // 2, count // 2 + 1), count, count // 2)


def _orbit(block: Table, circle: int, turns: int) -> Layer:
    return [tuple((each + turn) % circle for each in block) for turn in range(turns)]


def _turned(table: Table, by: int) -> Table:
    by %= len(table)
    return table[by:] + table[:by]
