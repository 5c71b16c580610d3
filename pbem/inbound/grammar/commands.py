"""What a mail can ask for, and the words for each command. `str()` is the canonical form."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum

from pbem.engine.errors import MalformedError
from pbem.engine.moves import Answer, Move
from pbem.engine.notation import tidy
from pbem.inbound.grammar import numerals


class Verb(StrEnum):
    HELP = "help"
    BOARD = "board"
    GAMES = "games"
    RESIGN = "resign"
    NEW = "new"
    INVITE = "invite"
    REMATCH = "rematch"
    ACCEPT = "accept"
    DECLINE = "decline"
    LANGUAGE = "language"
    YES = "yes"
    NO = "no"
    START = "start"
    RECEIPTS = "receipts"
    STOP = "stop"
    MAIL_ON = "mail on"
    VACATION = "vacation"
    HOLD = "hold"
    CLEARINGS = "clearings"
    SAY = "say"
    PAUSE = "pause"
    RESUME = "resume"
    BACK = "back"


SEAT_VERBS = (Verb.HOLD, Verb.CLEARINGS, Verb.SAY, Verb.PAUSE, Verb.RESUME, Verb.BACK)


class Trouble(StrEnum):
    NOTHING_TYPED = "nothing-typed"
    NOT_FOUND = "not-found"
    PARTLY_UNDERSTOOD = "partly-understood"
    SEVERAL = "several"


@dataclass(frozen=True, slots=True)
class Command:
    verb: Verb
    arguments: tuple[str, ...] = ()
    # "de" if it was given in German words.
    language: str | None = field(default=None, compare=False)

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

    def __str__(self) -> str:
        return self.text


Request = Move | Answer | Link | Pick | Command | Unreadable
Arguments = tuple[str, ...]

_PLAYER = re.compile(r"[\w.+%'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}|bot(?::[a-z]{1,20})?")
_NAMED_ADDRESS = re.compile(r"(?<!\S)(?:[^\s<>@:]+ ){0,3}<([^\s<>]+)>")
_FOR_THE_NEXT = re.compile("^(?:for |für )?(?:the next |die nächsten )?")
_BETWEEN_PLAYERS = {"and", "with", "against", "invite", "please", "und", "mit", "gegen", "bitte"}


def players(words: str) -> Arguments | None:
    """The addresses and computer players in a list of them, or None if it holds anything else."""
    names = _NAMED_ADDRESS.sub(r" \1 ", words).split()
    names = [name for name in names if name not in _BETWEEN_PLAYERS]
    return tuple(names) if all(map(_PLAYER.fullmatch, names)) else None


def _somebody(words: str) -> Arguments | None:
    return players(words) or None


def _nothing(words: str) -> Arguments | None:
    return None if words else ()


def _one_of(**spellings: str) -> Callable[[str], Arguments | None]:
    def read(words: str) -> Arguments | None:
        return next(((key,) for key, ways in spellings.items() if re.fullmatch(ways, words)), None)

    return read


def _count(*units: tuple[str, int]) -> Callable[[str], Arguments | None]:
    """A number in digits or words, times the worth of its unit; "off" is 0."""

    def read(words: str) -> Arguments | None:
        if words in ("off", "aus"):
            return ("0",)
        number, _, unit = _FOR_THE_NEXT.sub("", words).partition(" ")
        count = numerals.read(number, counts_noun=bool(unit))
        worth = next((worth for name, worth in units if re.fullmatch(name, unit)), None)
        return (str(count * worth),) if count is not None and worth else _nothing(words)

    return read


def _clearing_order(words: str) -> Arguments | None:
    if home := re.fullmatch(r"(?:home|heim)(?: alle?|((?:,? [0-9]{3}){1,9}))?", words):
        return ("home", *re.findall("[0-9]+", home[1] or ""))
    return _one_of(ask="ask|fragen", keep="keep|bleiben")(words)


@dataclass(frozen=True, slots=True)
class _Syntax:
    english: str
    german: str
    arguments: Callable[[str], Arguments | None] = _nothing


_LANGUAGES = _one_of(en="en|english|englisch", de="de|deutsch|german")
_SWITCH = _one_of(on="on|an|ein", off="off|aus")
_TURNS = _count(("(?:turns?|rounds?|moves?|zug|züge|zuege|runden?)?", 1))
_DAYS = _count(("(?:days?|tage?)?", 1), ("weeks?|wochen?", 7))


def _length_of_vacation(words: str) -> Arguments | None:
    """With a date it is `vacation` without a number, whose refusal says what to write."""
    return () if re.match(r"(?:until|till|bis) .*\d", words) else _DAYS(words)


_SYNTAX = {
    Verb.HELP: _Syntax("help", "hilfe"),
    Verb.BOARD: _Syntax("board", "brett|spielbrett|spielplan"),
    Verb.GAMES: _Syntax("(?:my )?games", "(?:meine )?(?:spiele|partien)"),
    Verb.RESIGN: _Syntax("(?:i (?:want to )?)?resign", "aufgeben|ich gebe auf"),
    Verb.NEW: _Syntax("new(?: game)?", "neues spiel|neue partie|neu", players),
    Verb.INVITE: _Syntax("invite", "einladen", _somebody),
    Verb.REMATCH: _Syntax("rematch", "revanche"),
    Verb.ACCEPT: _Syntax(
        "(?:i )?accept|count me in", "ich bin dabei|annehmen|akzeptieren|zusagen|ich nehme an"
    ),
    Verb.DECLINE: _Syntax("(?:i )?decline", "ablehnen|absagen|ich lehne ab"),
    Verb.LANGUAGE: _Syntax("language", "sprache", _LANGUAGES),
    Verb.YES: _Syntax(
        "yes(?:,? sure)?|(?:i )?confirm", "ja(?:,? (?:gerne?|klar))?|bestätigen|bestaetigen"
    ),
    Verb.NO: _Syntax("no(?:,? thanks?(?: you)?)?", "nein(?:,? danke)?"),
    Verb.START: _Syntax("start", "starten|beginnen"),
    Verb.RECEIPTS: _Syntax("receipts?", "quittung(?:en)?|bestätigungen|bestaetigungen", _SWITCH),
    Verb.STOP: _Syntax("stop|unsubscribe", "stopp|abmelden|abbestellen"),
    Verb.MAIL_ON: _Syntax("mails? on", "mails? (?:an|ein)"),
    Verb.VACATION: _Syntax("vacation|holiday", "urlaub", _length_of_vacation),
    Verb.HOLD: _Syntax("hold", "halten", _TURNS),
    Verb.CLEARINGS: _Syntax("clearings?|always", "räumen|raeumen|immer", _clearing_order),
    Verb.PAUSE: _Syntax("pause", "pausieren"),
    Verb.RESUME: _Syntax("resume", "weiterspielen|fortsetzen"),
    Verb.BACK: _Syntax("(?:i am |i'm )?back", "(?:ich bin )?(?:zurück|zurueck)"),
}


def read_command(words: str) -> Command | None:
    """The whole of some tidied words as one command."""
    if _LANGUAGES(words) and len(words) > 2:
        words = f"language {words}"
    for verb, syntax in _SYNTAX.items():
        match = re.fullmatch(rf"(?:{syntax.english}|({syntax.german}))(?::? (.*))?", words)
        if match and (arguments := syntax.arguments(match[2] or "")) is not None:
            return Command(verb, arguments, "de" if match[1] else None)
    return None


def is_botched_invitation(words: str) -> bool:
    """Whether words that are no command were still meant as `new` with addresses."""
    new = _SYNTAX[Verb.NEW]
    return bool(re.match(rf"(?:{new.english}|{new.german}):? \S*(?: \S*)?@", words))


def subject_command(subject: str) -> Command | None:
    """The command that a subject is, with nothing before or after it."""
    words = tidy(subject)
    command = None if _LANGUAGES(words) else read_command(words)  # "Deutsch" is homework.
    # In somebody's own mailbox, "Rematch" is a friend's mail about tennis.
    return None if command == Command(Verb.REMATCH) else command
