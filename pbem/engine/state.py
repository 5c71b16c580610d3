"""A game at rest: its position, and the decision that it waits for."""

from dataclasses import dataclass
from enum import StrEnum

from pbem.engine.board import Place
from pbem.engine.events import Answered, Ended
from pbem.engine.position import Position, Seat


class Phase(StrEnum):
    OPEN = "open"
    MOVE = "move"
    CLEAR = "clear"
    OVER = "over"


@dataclass(frozen=True, slots=True)
class Clearing:
    place: Place
    waiting_for: tuple[Seat, ...]
    answers: tuple[Answered, ...] = ()


@dataclass(frozen=True, slots=True)
class State:
    """`rolls`, `turn` and `decision` count from 1 and name the latest of their kind."""

    position: Position
    rolls: int
    turn: int = 0
    decision: int = 0
    clearing: Clearing | None = None
    end: Ended | None = None

    @property
    def phase(self) -> Phase:
        return Phase.OVER if self.end else Phase.CLEAR if self.clearing else Phase.MOVE

    @property
    def waiting_for(self) -> tuple[Seat, ...]:
        if self.end:
            return ()
        return self.clearing.waiting_for if self.clearing else (self.position.active,)
