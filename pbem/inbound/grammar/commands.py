"""What a mail can ask for. `str()` is the canonical form."""

from dataclasses import dataclass, field
from enum import StrEnum

from pbem.engine.errors import MalformedError
from pbem.engine.moves import Answer, Move


class Verb(StrEnum):
    HELP = "help"
    RULES = "rules"
    BOARD = "board"
    GAMES = "games"
    RESIGN = "resign"
    NEW = "new"
    PLAY = "play"
    STOP_WAITING = "stop waiting"
    INVITE = "invite"
    UNINVITE = "uninvite"
    LATECOMERS = "latecomers"
    REMATCH = "rematch"
    ACCEPT = "accept"
    DECLINE = "decline"
    LANGUAGE = "language"
    YES = "yes"
    NO = "no"
    CANCEL = "cancel"
    START = "start"
    RECEIPTS = "receipts"
    CHANCES = "chances"
    STOP = "stop"
    MAIL_ON = "mail on"
    FEWER_MAILS = "fewer mails"
    ALL_MAILS = "all mails"
    VACATION = "vacation"
    HOLD = "hold"
    CLEARINGS = "clearings"
    SAY = "say"
    REPORT = "report"
    PAUSE = "pause"
    RESUME = "resume"
    BACK = "back"
    TOURNAMENT = "new tournament"
    STANDINGS = "standings"
    EXTEND = "extend"
    LEAVE = "leave"
    NAME = "name"
    ZONE = "time zone"
    ADDRESS = "new address"
    CORRECT = "correct"
    # The two confirmations of a new address. Nobody can type them.
    NEW_MAILBOX = "new mailbox"
    OLD_MAILBOX = "old mailbox"


SEAT_VERBS = (Verb.HOLD, Verb.CLEARINGS, Verb.SAY, Verb.PAUSE, Verb.RESUME, Verb.BACK)
ROOM_VERBS = (Verb.PLAY, Verb.STOP_WAITING)
PARTICULARS = (Verb.NAME, Verb.ZONE, Verb.ADDRESS, Verb.CORRECT, Verb.NEW_MAILBOX, Verb.OLD_MAILBOX)


class Trouble(StrEnum):
    NOTHING_TYPED = "nothing-typed"
    ONLY_THANKS = "only-thanks"
    NOT_FOUND = "not-found"
    PARTLY_UNDERSTOOD = "partly-understood"
    SEVERAL = "several"


@dataclass(frozen=True, slots=True)
class Command:
    verb: Verb
    arguments: tuple[str, ...] = ()
    names: tuple[str, ...] = field(default=(), compare=False)
    """Those of its guests that were typed as "Name <address>"."""

    def __str__(self) -> str:
        return " ".join((self.verb, *self.arguments))


@dataclass(frozen=True, slots=True)
class Link:
    """A pasted move link. Its token need not be that of the mail that is answered."""

    token: str
    choice: Move | Answer

    def __str__(self) -> str:
        return str(self.choice)


@dataclass(frozen=True, slots=True)
class Pick:
    """The number of a suggestion, counted from 1."""

    number: int

    def __str__(self) -> str:
        return str(self.number)


@dataclass(frozen=True, slots=True)
class Unreadable:
    """`text` is the part at fault, and `error` what the engine made of it, if it was asked."""

    cause: Trouble
    text: str = ""
    error: MalformedError | None = field(default=None, compare=False)
    attempts: tuple[str, ...] = field(default=(), compare=False)
    """Each move that may have been meant."""

    def __str__(self) -> str:
        return self.text


Choice = Move | Answer | Link | Pick
Request = Choice | Command | Unreadable

NOTHING = [Unreadable(t) for t in (Trouble.NOT_FOUND, Trouble.NOTHING_TYPED, Trouble.ONLY_THANKS)]
