"""Reads moves and answers to clearings, as the product writes them and as people type them."""

import re
import unicodedata

from pbem.engine.board import CLASSIC, PLACES, START, Board, Field
from pbem.engine.errors import MalformedError, Misreading
from pbem.engine.moves import HOME_ALL, KEEP, PASS, Answer, Move, Step, Touch, Walk
from pbem.vocabulary import pattern

MAX_LENGTH = 500

_HOME, _ALL, _AND, _TOUCH = (
    pattern(f"notation.{word}") for word in ("home", "all", "and", "touch")
)
_PASS = re.compile(pattern("notation.pass"))
_KEEP = re.compile(pattern("notation.keep"))
_HOME_ALL = re.compile(f"{_HOME} {_ALL}|{_ALL} {_HOME}")
_HOME_SOME = re.compile(f"{_HOME}((?: (?:{_AND} )?[0-9]+)+)")
_SPOT = r"(start|s|[0-9]+)"
_STEP = re.compile(rf"(?:{_SPOT} ?- ?{_SPOT}(?: ?x ?{_SPOT})?|(?:t|{_TOUCH}) ?([0-9]+))(?: |$)")
_DASH = re.compile(r"[-‐‑‒–—―−]+>?|[→⟶➔➜➝➞➡]")


def read(text: str, board: Board = CLASSIC) -> Move | Answer:
    """The whole text as one move or answer. Raises `MalformedError`, and nothing else."""
    if len(text) > MAX_LENGTH:
        raise MalformedError(Misreading.TOO_LONG)
    words = tidy(text)
    if not words:
        raise MalformedError(Misreading.EMPTY)
    if _PASS.fullmatch(words):
        return PASS
    if _KEEP.fullmatch(words):
        return KEEP
    if _HOME_ALL.fullmatch(words):
        return HOME_ALL
    if home := _HOME_SOME.fullmatch(words):
        named = re.findall("[0-9]+", home[1])
        return Answer(tuple(sorted({_field(name, board) for name in named})))
    return Move(_steps(words, board))


def tidy(text: str) -> str:
    """Lower-case words between single spaces, with one kind of dash and no final stop."""
    text = unicodedata.normalize("NFKC", text).lower()
    # NFKC leaves zero-width characters and the emoji selector after an arrow in place.
    text = "".join(c for c in text if unicodedata.category(c) != "Cf" and c != "\ufe0f")
    text = re.sub("[×✕✖]", "x", _DASH.sub("-", text))
    return " ".join(re.sub("[,;]", " ", text).split()).rstrip(".! ")


def _steps(words: str, board: Board) -> tuple[Step, ...]:
    steps: list[Step] = []
    at = 0
    while at < len(words):
        match = _STEP.match(words, at)
        if not match:
            raise MalformedError(Misreading.NOT_UNDERSTOOD, words[at:])
        origin, landing, beam, place = match.groups()
        if place is None:
            steps.append(Walk(*(_field(name, board) for name in (origin, landing, beam) if name)))
        elif int(place) in PLACES:
            steps.append(Touch(int(place)))
        else:
            raise MalformedError(Misreading.UNKNOWN_PLACE, place)
        at = match.end()
    return tuple(steps)


def _field(name: str, board: Board) -> Field:
    if name in ("s", "start"):
        return START
    field = board.canonical(int(name))
    if field not in board.fields:
        raise MalformedError(Misreading.UNKNOWN_FIELD, name)
    return field
