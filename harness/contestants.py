"""A game between computer players."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from time import process_time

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
        began = process_time()
        move = self.move(state.position, state.decision)
        self.seconds.append(process_time() - began)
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
