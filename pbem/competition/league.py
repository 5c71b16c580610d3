"""A league's divisions, from the top one down, and how they change between seasons."""

from collections.abc import Collection, Sequence
from itertools import accumulate, chain
from math import ceil

from pbem.competition.results import Entrant
from pbem.competition.shares import cut_evenly

_FEWEST, _FULL, _MOST = 3, 8, 9


def divisions(seeded: Sequence[Entrant], table_size: int) -> list[list[Entrant]]:
    """Five to eight each, which suits every table size; up to nine stay together."""
    return cut_evenly(seeded, _division_count(len(seeded)))


def exchanged(upper_size: int, lower_size: int) -> int:
    """How many go down from the upper division, and as many up from the lower."""
    smaller = min(upper_size, lower_size)
    return 2 if smaller >= 6 else 1 if smaller >= 2 else 0


def next_season(
    ranked_divisions: Sequence[Sequence[Entrant]],
    leavers: Collection[Entrant],
    newcomers: Sequence[Entrant],
    table_size: int,
) -> list[list[Entrant]]:
    """`ranked_divisions` are the final standings, with the leavers still in their places.

    Everybody gets the division that they have earned, or a higher one. The last two of the lowest
    division have earned none: if it overflows, they may have to make up a new one below it.
    """
    earned = [
        [each for each in division if each not in leavers] for division in _earned(ranked_divisions)
    ]
    entering = [each for each in newcomers if each not in leavers]
    ladder = list(dict.fromkeys(chain(*earned, entering)))
    claims = list(accumulate(map(len, earned)))
    season: list[list[Entrant]] = []
    placed = 0
    while left := len(ladder) - placed:
        lowest = len(season) + 1 >= len(ranked_divisions)
        entitled = claims[-1 if lowest else len(season)] - placed
        size = max(entitled, ceil(left / _division_count(left)))
        if left - size < _FEWEST:
            spared = len(earned[-1]) if lowest else 0
            splits = left > _MOST and left - _FEWEST >= entitled - spared
            size = left - _FEWEST if splits else left
        season.append(ladder[placed : placed + size])
        placed += size
    return season


def _earned(ranked: Sequence[Sequence[Entrant]]) -> list[list[Entrant]]:
    """Who has earned each division, in the order in which they fill gaps above; then the rest."""
    earned: list[list[Entrant]] = [[] for _ in range(len(ranked) + 1)]
    up = 0
    relegated: Sequence[Entrant] = ()
    for level, division in enumerate(ranked):
        below = ranked[level + 1] if level + 1 < len(ranked) else None
        down = 2 if below is None else exchanged(len(division), len(below))
        safe = max(up, len(division) - down)
        earned[level - 1] += division[:up]
        earned[level] += [*division[up:safe], *relegated]
        up, relegated = down, division[safe:]
    earned[-1] += relegated
    return earned


def _division_count(entrants: int) -> int:
    return 1 if entrants == _MOST else ceil(entrants / _FULL)
