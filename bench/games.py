"""Games between computer players, which give the benchmarks their matches and positions."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import count, islice
from math import sqrt

from bench.measure import timed
from pbem.engine import game
from pbem.engine.board import Place
from pbem.engine.dice import seeded
from pbem.engine.moves import Answer, Move
from pbem.engine.position import Position, Seat
from pbem.engine.state import State
from pbem.search.computer import Level, choose_clearing, choose_move


@dataclass
class Contestant:
    move: Callable[[Position, int], Move]
    clearing: Callable[[Position, Seat, Place], Answer]
    seconds: list[float] = field(default_factory=list)
    """The CPU time of each of its moves so far."""

    @classmethod
    def of(cls, level: Level) -> "Contestant":
        return cls(
            lambda position, seed: choose_move(position, level, seed),
            partial(choose_clearing, level=level),
        )

    def decide(self, state: State, seat: Seat) -> Move | Answer:
        if state.clearing:
            return self.clearing(state.position, seat, state.clearing.place)
        move, seconds = timed(self.move, state.position, state.decision)
        self.seconds.append(seconds)
        return move


def states(table: Sequence[Contestant], seed: str) -> Iterator[State]:
    """Each state of one game, the final one included."""
    dice = seeded(seed)
    state = game.start(len(table), dice).state
    while not state.end:
        yield state
        seat = state.waiting_for[0]
        state = game.decide(state, seat, table[seat].decide(state, seat), dice).state
    yield state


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
