"""Reads a command with what follows its word: players, switches, numbers and days."""

import re
from collections.abc import Callable
from datetime import date
from itertools import islice

from pbem.inbound.grammar import durations
from pbem.inbound.grammar.commands import Command, Verb
from pbem.vocabulary import LANGUAGES, pattern

Arguments = tuple[str, ...]

_PLAYER = re.compile(r"[\w.+%'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}|bot(?::[a-z]{1,20})?")
_NAMED_ADDRESS = re.compile(r"(?<!\S)(?:[^\s<>@:]+ ){0,3}<([^\s<>]+)>")
_HOME = rf"{pattern('notation.home')}(?: {pattern('notation.all')}|(?:,? [0-9]{{3}}){{1,9}})?"
_MOST_WORDS = 30
_ANY_DAY = date(2027, 12, 1)  # The next February has a 29th.


def players(words: str) -> Arguments | None:
    """The addresses and computer players in a list of them, or None if it holds anything else."""
    names = _NAMED_ADDRESS.sub(r" \1 ", words.replace(",", " ")).split()
    names = [name for name in names if not _is("with", name)]
    return tuple(names) if all(map(_PLAYER.fullmatch, names)) else None


def command_at(words: str, at: int) -> tuple[Command, int] | None:
    """The longest command that begins here, and where it ends."""
    found = []
    for verb, regex in _VERBS.items():
        if match := regex.match(words, at):
            rest = words[match.end() :]
            for gap in islice(re.finditer(r"[ ,()?]|$", rest), _MOST_WORDS):
                given = _READERS.get(verb, _one_of())(rest[: gap.start()].strip())
                if given is not None:
                    found.append((Command(verb, given), match.end() + gap.start()))
    return max(found, key=lambda each: each[1], default=None)


def _is(key: str, words: str) -> bool:
    return words == key or bool(re.fullmatch(pattern(f"arguments.{key}"), words))


def _one_of(*keys: str) -> Callable[[str], Arguments | None]:
    return lambda words: next(((k,) for k in keys if _is(k, words)), None if keys or words else ())


def _clearing_order(words: str) -> Arguments | None:
    if re.fullmatch(_HOME, words):
        return ("home", *re.findall("[0-9]+", words))
    return ("keep",) if re.fullmatch(pattern("notation.keep"), words) else _one_of("ask")(words)


def _counted(words: str, **worths: int) -> Arguments | None:
    number = durations.count(words, **worths)
    return _one_of()(words) if number is None else (str(number),)


def _vacation(words: str) -> Arguments | None:
    """Dates stay as they were typed, since what they mean depends on the day of reading."""
    days = _counted(words, days=1, weeks=7)
    return (words.rstrip(","),) if days is None and durations.span(words, _ANY_DAY) else days


_READERS: dict[Verb, Callable[[str], Arguments | None]] = {
    Verb.NEW: players,
    Verb.INVITE: players,
    Verb.LANGUAGE: _one_of(*LANGUAGES),
    Verb.RECEIPTS: _one_of("on", "off"),
    Verb.VACATION: _vacation,
    Verb.HOLD: lambda words: _counted(words, turns=1),
    Verb.CLEARINGS: _clearing_order,
}
_VERBS = {
    verb: re.compile(pattern(f"commands.{verb.name.lower()}") + r"(?!\d):?")
    for verb in Verb
    if verb is not Verb.SAY
}
