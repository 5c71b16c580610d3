"""Everybody meets everybody, and all have the same number of games."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from math import ceil

from pbem.competition.designs import Layer, block_layers, circle_layers, distance_layers
from pbem.competition.packing import packed
from pbem.competition.results import Entrant, Table
from pbem.competition.shares import cut_evenly

MOST_AT_ONCE = 20


def rounds(entrants: Sequence[Entrant], table_size: int, at_once: int | None) -> list[list[Table]]:
    """No player has more than `at_once` games in a round, nor more than `MOST_AT_ONCE`.

    Store the answer: it comes from a search, which a later release may do differently.
    """
    if at_once is not None and at_once < 1:
        raise ValueError(f"a round must allow at least one game at once, not {at_once}")
    count, most = len(entrants), min(at_once or MOST_AT_ONCE, MOST_AT_ONCE)
    if count < 2:
        return []
    return [
        [tuple(entrants[place] for place in table) for table in tables]
        for tables in _fewest_rounds(_layers(count, table_size, most), count, most)
    ]


def games_each(count: int, table_size: int) -> int:
    if count < 2:
        return 0
    if table_size == 2 < count:
        return count - 1
    return sum(0 in table for table in chain(*block_layers(count, table_size)))


def _layers(count: int, table_size: int, at_once: int) -> list[Layer]:
    if table_size == 2 < count:
        return distance_layers(count) if count % 2 and not at_once % 2 else circle_layers(count)
    return block_layers(count, table_size)


def _fewest_rounds(layers: list[Layer], count: int, at_once: int) -> list[list[Table]]:
    tables = list(chain(*layers))
    least = ceil(len(tables) / (count * at_once // len(tables[0])))
    best = _of_whole_layers(layers, least, at_once) or [[table] for table in tables]
    if len(best) == least and (len(tables[0]) == 2 or len(best[0]) == len(best[-1])):
        return best
    # Twice the least is enough for a large field; a small one may need a round for each game.
    most = min(len(best), 2 * least + 10)
    while least <= most:
        middle = (least + most) // 2
        if found := packed(tables, middle, at_once):
            best, most = found, middle - 1
        else:
            least = middle + 1
    return best


def _of_whole_layers(layers: list[Layer], least: int, at_once: int) -> list[list[Table]] | None:
    for round_count in range(least, len(layers) + 1):
        found = [list(chain(*part)) for part in cut_evenly(layers, round_count)]
        if all(max(Counter(chain(*tables)).values()) <= at_once for tables in found):
            return found
    return None
