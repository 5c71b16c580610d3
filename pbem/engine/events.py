"""What a game's log is made of. Each event says enough to be told without a replay.

These are stored as JSON under their field names, so a rename needs a migration.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from pbem.engine.board import Field, Place
from pbem.engine.dice import Roll
from pbem.engine.moves import Move
from pbem.engine.position import Seat
from pbem.engine.stones import Stone
from pbem.engine.turn import Deed


class Purpose(StrEnum):
    BEGINNER = "beginner"
    STONES = "stones"
    TURN = "turn"


class Ending(StrEnum):
    CARDS = "cards"
    LAST_LEFT = "last-left"
    CLOSED = "closed"
    CALLED = "called"


@dataclass(frozen=True, slots=True)
class Started:
    """With a `beginner`, that seat was given the first move, and nobody rolled for it."""

    players: int
    kind: Literal["started"] = "started"
    beginner: Seat | None = None


@dataclass(frozen=True, slots=True)
class Rolled:
    seat: Seat
    roll: Roll
    purpose: Purpose
    kind: Literal["rolled"] = "rolled"


@dataclass(frozen=True, slots=True)
class StonesPlaced:
    beginner: Seat
    places: Roll
    kind: Literal["stones-placed"] = "stones-placed"


@dataclass(frozen=True, slots=True)
class StoneMoved:
    """By a double of `seat`. `ousted` lay on the place and went to the start."""

    seat: Seat
    stone: Stone
    origin: Place | None
    place: Place
    ousted: Stone | None
    kind: Literal["stone-moved"] = "stone-moved"


@dataclass(frozen=True, slots=True)
class Moved:
    seat: Seat
    deeds: tuple[Deed, ...]
    kind: Literal["moved"] = "moved"

    @property
    def move(self) -> Move:
        return Move(tuple(deed.step for deed in self.deeds))


@dataclass(frozen=True, slots=True)
class Answered:
    """The pieces that one seat sends home. A secret until the clearing's `Cleared`."""

    seat: Seat
    fields: tuple[Field, ...]
    kind: Literal["answered"] = "answered"


@dataclass(frozen=True, slots=True)
class Cleared:
    place: Place
    answers: tuple[Answered, ...]
    kind: Literal["cleared"] = "cleared"


@dataclass(frozen=True, slots=True)
class Joined:
    seat: Seat
    kind: Literal["joined"] = "joined"


@dataclass(frozen=True, slots=True)
class Resigned:
    seat: Seat
    kind: Literal["resigned"] = "resigned"


@dataclass(frozen=True, slots=True)
class Ended:
    winner: Seat | None
    ending: Ending
    kind: Literal["ended"] = "ended"
    chances: tuple[int, ...] = ()
    """Of a called game: what the judge gave each seat, in percent."""
    sharers: tuple[Seat, ...] = ()
    """Of a game that was too close to call, and so has no winner."""


Event = (
    Started
    | Rolled
    | StonesPlaced
    | StoneMoved
    | Moved
    | Answered
    | Cleared
    | Joined
    | Resigned
    | Ended
)


def turn_beginnings(log: Iterable[Event]) -> Iterator[int]:
    """The index of each turn's first roll. After a double, the same seat rolls again."""
    roller = None
    for index, event in enumerate(log):
        match event:
            case Rolled(seat, purpose=Purpose.TURN) if seat != roller:
                roller = seat
                yield index
