"""Games between computer players, which give the benchmarks their matches and positions."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice
from math import sqrt
from multiprocessing import get_context
from statistics import fmean, stdev
from typing import TypeVar

from harness.contestants import Contestant, states
from pbem.engine.position import Position, Seat
from pbem.search.computer import Level

_Result = TypeVar("_Result")


def in_parallel(play: Callable[[int], _Result], count: int) -> list[_Result]:
    with get_context("spawn").Pool() as pool:
        return pool.map(play, range(count), chunksize=4)


def match_wins(one: Contestant, other: Contestant, games: int, seed: str) -> list[float]:
    """For each pair of games with the same dice and the seats swapped, the share of `one`."""
    return [
        fmean(
            _winner(table, f"{seed}-{pair}") == seat
            for seat, table in enumerate([(one, other), (other, one)])
        )
        for pair in range(games // 2)
    ]


def _winner(table: Sequence[Contestant], seed: str) -> Seat | None:
    *_, final = states(table, seed)
    assert final.end
    return final.end.winner


def share_won(shares: Sequence[float]) -> tuple[float, float]:
    """The share of games won, and half the width of its 95% confidence interval.

    Games with the same dice are not independent, so each set of them is one unit of the sample.
    """
    return fmean(shares), 1.96 * stdev(shares) / sqrt(len(shares))


def interval(shares: Sequence[float], games: int) -> str:
    share, margin = share_won(shares)
    return f"{share:.1%} of {games} games (95%: {share - margin:.1%} to {share + margin:.1%})"


def mid_game_positions(tables: Sequence[int]) -> Iterator[Position]:
    """Every third turn of rounds 4 to 15, from games of `medium` players at these table sizes."""
    for number in count():
        players = tables[number % len(tables)]
        played = states([Contestant.of(Level.MEDIUM)] * players, f"positions-{number}")
        turns = (state.position for state in played if not state.clearing and not state.end)
        yield from islice(turns, 3 * players, 15 * players, 3)
