"""Games between computer players, which give the benchmarks their matches and positions."""

from collections.abc import Iterator, Sequence
from itertools import count, islice
from math import sqrt

from harness.contestants import Contestant, states
from pbem.engine.position import Position, Seat
from pbem.search.computer import Level


def match_wins(one: Contestant, other: Contestant, games: int, seed: str) -> list[int]:
    """For each pair of games with the same dice and the seats swapped, how many `one` wins."""
    return [
        (_winner((one, other), f"{seed}-{pair}") == 0)
        + (_winner((other, one), f"{seed}-{pair}") == 1)
        for pair in range(games // 2)
    ]


def _winner(table: Sequence[Contestant], seed: str) -> Seat | None:
    *_, final = states(table, seed)
    assert final.end
    return final.end.winner


def share_won(pairs: Sequence[int]) -> tuple[float, float]:
    """The share of games won, and half the width of its 95% confidence interval.

    Mirrored games are not independent, so the pair is the unit of the sample.
    """
    share = sum(pairs) / (2 * len(pairs))
    variance = sum((wins / 2 - share) ** 2 for wins in pairs) / (len(pairs) - 1)
    return share, 1.96 * sqrt(variance / len(pairs))


def mid_game_positions(tables: Sequence[int]) -> Iterator[Position]:
    """Every third turn of rounds 4 to 15, from games of `medium` players at these table sizes."""
    for number in count():
        players = tables[number % len(tables)]
        played = states([Contestant.of(Level.MEDIUM)] * players, f"positions-{number}")
        turns = (state.position for state in played if not state.clearing and not state.end)
        yield from islice(turns, 3 * players, 15 * players, 3)
