"""A review as a value. It holds no names and no words.

It is stored as JSON under these field names, so a rename needs a migration.
"""

from dataclasses import dataclass
from enum import StrEnum

from pbem.engine.board import Place
from pbem.engine.moves import Answer
from pbem.engine.position import Seat
from pbem.search.ideas import Suggestion
from pbem.search.judge.judging import Chances


class Grade(StrEnum):
    SOUND = "sound"
    """The judge cannot tell it from the best."""
    WEAK = "weak"
    MISTAKE = "mistake"


class Chooser(StrEnum):
    PLAYER = "player"
    SUGGESTION = "suggestion"
    """The player, who took the first suggestion."""
    COMPUTER = "computer"
    """In a person's seat. A computer in a seat of its own is its player."""
    ORDER = "order"
    CLOCK = "clock"


@dataclass(frozen=True, slots=True)
class Contrast:
    """With how many of the 162 moving rolls `seat` could touch the stone on `place` next."""

    seat: Seat
    place: Place
    played: int
    better: int


@dataclass(frozen=True, slots=True)
class Choice:
    """A move, or one seat's answer to a clearing. The chances are that seat's, after it."""

    seat: Seat
    chooser: Chooser
    grade: Grade
    played: float
    best: float
    move: Suggestion | None = None
    """The better one, unless the move was sound."""
    same_idea: bool = False
    """Whether the move that was played had the purpose of the better one."""
    contrast: Contrast | None = None
    place: Place | None = None
    """Of a clearing."""
    answer: Answer | None = None
    """The better one, unless the answer was sound."""

    @property
    def loss(self) -> float:
        return self.best - self.played

    @property
    def is_own(self) -> bool:
        return self.chooser in (Chooser.PLAYER, Chooser.SUGGESTION)

    @property
    def is_mistake(self) -> bool:
        return self.grade is Grade.MISTAKE and self.chooser is Chooser.PLAYER


@dataclass(frozen=True, slots=True)
class JudgedTurn:
    """Each tuple has a place for every seat that the game ever had."""

    number: int
    seat: Seat
    before: Chances
    rolled: Chances
    """After the turn's last roll, if that is played best."""
    after: Chances
    luck: tuple[float, ...]
    """What its rolls, doubles included, added to each chance."""
    doubles: tuple[float, ...]
    """The part of `luck` that came from doubles."""
    choices: tuple[Choice, ...]

    @property
    def move(self) -> Choice | None:
        return next((each for each in self.choices if each.place is None), None)


@dataclass(frozen=True, slots=True)
class Findings:
    turns: tuple[JudgedTurn, ...]
    """Up to the last. Of a very long game the early ones are left out."""
    called_for: Seat | None = None
    """The winner of a game that the judge called, whose chance thus never reached 1."""

    @property
    def first(self) -> int:
        return self.turns[0].number

    def turn(self, number: int) -> JudgedTurn | None:
        return self.turns[number - self.first] if number >= self.first else None
