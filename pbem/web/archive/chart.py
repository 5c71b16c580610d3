"""Lays out a line of ratings. All places are percentages, so that it fits any width."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

_MOST_STEPS = 4


@dataclass(frozen=True, slots=True)
class Chart:
    line: list[tuple[float, float]]
    levels: list[tuple[int, float]]
    """Round ratings, each with its distance from the top."""


def plot(ratings: Sequence[int]) -> Chart:
    """Two or more ratings, evenly spaced: games that end in one night would else be one blot."""
    least, most = min(ratings), max(ratings)
    steps: Iterator[int] = (digit * 10**power for power in count(1) for digit in (1, 2, 5))
    step = next(each for each in steps if most // each - least // each < _MOST_STEPS)
    bottom, top = least // step * step, (most // step + 1) * step

    def depth(rating: int) -> float:
        return round(100 * (top - rating) / (top - bottom), 1)

    last = len(ratings) - 1
    return Chart(
        [(round(100 * index / last, 1), depth(each)) for index, each in enumerate(ratings)],
        [(level, depth(level)) for level in range(bottom, top + 1, step)],
    )
