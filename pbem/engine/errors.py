"""Why the engine refuses something. These hold facts; `render.refusals` finds the words."""

from dataclasses import dataclass
from enum import Enum, auto

from pbem.engine.board import Field, Place
from pbem.engine.moves import Step
from pbem.engine.position import Seat


class RuleError(Exception):
    """Anything that a player asked for and cannot have."""


class Misreading(Enum):
    EMPTY = auto()
    TOO_LONG = auto()
    NOT_UNDERSTOOD = auto()
    UNKNOWN_FIELD = auto()
    UNKNOWN_PLACE = auto()


@dataclass
class MalformedError(RuleError):
    """The text is not notation. `text` is the part at fault."""

    cause: Misreading
    text: str = ""


class Cause(Enum):
    AFTER_WIN = auto()
    DICE_SPENT = auto()
    START_EMPTY = auto()
    NO_PIECE = auto()
    FOREIGN_PIECE = auto()
    INTO_START = auto()
    NO_WAY = auto()
    NO_DIE = auto()
    BLOCKED = auto()
    BEAM_MISSING = auto()
    NOTHING_TO_BEAM = auto()
    NOWHERE_TO_BEAM = auto()
    BEAM_OCCUPIED = auto()
    BEAM_HOME = auto()
    BEAM_OUT_OF_REACH = auto()
    NO_STONE = auto()
    NOT_ON_POT = auto()


@dataclass(frozen=True, slots=True)
class Fault:
    """A cause, with the field and the piece's owner that it concerns, or the dice it takes."""

    cause: Cause
    field: Field | None = None
    owner: Seat | None = None
    needs: tuple[int, ...] = ()


@dataclass
class IllegalStepError(RuleError):
    """Step `number`, counted from 1, breaks a rule. `dice` are those that it could have used."""

    number: int
    step: Step
    fault: Fault
    dice: tuple[int, ...]
    nearest: Step | None


@dataclass
class NotOnWaysError(RuleError):
    """A clearing's answer names `field`, but the player may only send `allowed` home."""

    field: Field
    place: Place
    allowed: tuple[Field, ...]


class Untimely(Enum):
    GAME_OVER = auto()
    NOT_ASKED = auto()
    MOVE_EXPECTED = auto()
    ANSWER_EXPECTED = auto()
    TOO_FEW_PLAYERS = auto()
    TABLE_FULL = auto()
    NOT_PLAYING = auto()


@dataclass
class UntimelyError(RuleError):
    """The game is not in a state to take this action."""

    cause: Untimely
