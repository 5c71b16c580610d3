"""Everybody meets everybody."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from pbem.competition.results import Entrant, Table

MOST_AT_ONCE = 20


def rounds(entrants: Sequence[Entrant], table_size: int, at_once: int | None) -> list[list[Table]]:
    """No player has more than `at_once` games in a round, nor more than `MOST_AT_ONCE`."""
    most = min(at_once or MOST_AT_ONCE, MOST_AT_ONCE)
    filled: list[tuple[list[Table], Counter[int]]] = []
    for table in _tables(len(entrants), table_size):
        free = next((each for each in filled if all(each[1][p] < most for p in table)), None)
        if free is None:
            filled.append(free := ([], Counter()))
        free[0].append(tuple(entrants[place] for place in table))
        free[1].update(table)
    return [tables for tables, _ in filled]


def games_each(count: int, table_size: int) -> int:
    return sum(0 in table for table in _tables(count, table_size))


def _tables(count: int, table_size: int) -> list[Table]:
    if count < 2:
        return []
    if table_size == 2 and count > 2:
        return [(a, b) if (a + b) % 2 else (b, a) for a, b in combinations(range(count), 2)]
    missing = set(range(1, count))
    tables: list[Table] = []
    while missing:
        block = [0]
        while len(block) < min(table_size, count):
            gaps = {
                new: {sign * (new - old) % count for old in block for sign in (1, -1)} & missing
                for new in range(count)
                if new not in block
            }
            block.append(max(gaps, key=lambda new: len(gaps[new])))
            missing -= gaps[block[-1]]
        tables += [tuple((each + step) % count for each in block) for step in range(count)]
    return tables
