"""What a puzzle asks for, and whether an answer meets it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from pbem.engine.board import Field, Place
from pbem.engine.dice import Roll
from pbem.engine.moves import Move, Step
from pbem.engine.position import Position
from pbem.search.chances import touching_rolls
from pbem.search.touch import find_touch


class Aim(StrEnum):
    REACH = "reach"
    """End the move with a piece on `field`."""
    SEND_HOME = "send_home"
    """Send the rival who stands on `field` to the start."""
    TOUCH = "touch"
    """Touch the stone on each of `places`."""
    WIN = "win"
    """Win the game. The stones that this takes lie on `places`."""


@dataclass(frozen=True, slots=True)
class Goal:
    aim: Aim
    field: Field | None = None
    places: tuple[Place, ...] = ()

    def met(self, before: Position, after: Position) -> bool:
        match self.aim:
            case Aim.REACH:
                return self.field in after.mover.fields
            case Aim.SEND_HOME:
                return any(
                    self.field in then.fields and now.in_start > then.in_start
                    for then, now in zip(before.players, after.players, strict=True)
                )
            case Aim.TOUCH:
                return not any(place in after.stones for place in self.places)
            case Aim.WIN:
                return after.mover.has_won


@dataclass(frozen=True, slots=True)
class Puzzle:
    slug: str
    position: Position
    goal: Goal
    solution: Move
    """One of the solutions."""

    @property
    def hint(self) -> Step:
        return self.solution.steps[0]


@dataclass(frozen=True)
class RollsPuzzle:
    """With which rolls can the stone on `place` be touched? The position's roll is one of them.

    Colours make no difference to a move, so a roll is given as its numbers in rising order.
    """

    slug: str
    position: Position
    place: Place

    @cached_property
    def solution(self) -> dict[tuple[int, ...], Move]:
        """The numbers of each winning roll, with a move that proves it."""
        rolls = touching_rolls(self.position, self.position.active, self.place)
        moves = {tuple(sorted(roll)): self._move(roll) for roll in rolls}
        return {numbers: move for numbers, move in sorted(moves.items()) if move}

    def solved_by(self, rolls: Iterable[Iterable[int]]) -> bool:
        """True for all winning rolls and no others, with their numbers in any order."""
        return {tuple(sorted(roll)) for roll in rolls} == self.solution.keys()

    def _move(self, roll: Roll) -> Move | None:
        return find_touch(replace(self.position, roll=roll), self.place)
