"""Reads a command with its players, switches, numbers or days."""

import re
from datetime import date
from itertools import islice

from pbem.inbound.grammar import durations
from pbem.inbound.grammar.commands import PARTICULARS, ROOM_VERBS, Command, Verb
from pbem.vocabulary import LANGUAGES, pattern, rank

Arguments = tuple[str, ...]

ADDRESS = re.compile(r"[\w.+%'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}")

_PLAYER = re.compile(rf"{ADDRESS.pattern}|bot(?::[a-z]{{1,20}})?")
_NAMED_ADDRESS = re.compile(r"(?<!\S)(?:(?!bot )[^\s<>@:]+ +){0,6}<([^\s<>]+)>")
_HOME = rf"{pattern('notation.home')}(?: {pattern('notation.all')}|(?:,? [0-9]{{3}}){{1,9}})?"
_SWITCHES = {Verb.LANGUAGE: LANGUAGES, Verb.RECEIPTS: ("on", "off")}
_SWITCHES |= {Verb.CLEARINGS: ("ask", "sensible")}
_SWITCHES |= {Verb.LATECOMERS: ("on", "off"), Verb.CHANCES: ("on", "off")}
_UNITS = {Verb.HOLD: {"turns": 1}, Verb.VACATION: {"days": 1, "weeks": 7}}
_UNITS |= {Verb.EXTEND: _UNITS[Verb.VACATION]}
_READ_APART = (Verb.SAY, Verb.TOURNAMENT, *ROOM_VERBS, *PARTICULARS)
_VERBS = {
    v: pattern(f"commands.{v.name.lower()}") + r"(?!\d):?" for v in Verb if v not in _READ_APART
}
_MOST_WORDS = 30
_ANY_DAY = date(2027, 12, 1)  # The next February has a 29th.


def players(words: str) -> Arguments | None:
    """The addresses and computer players in a list of them, or None if it holds anything else."""
    names = _NAMED_ADDRESS.sub(r" \1 ", words.replace(",", " ")).split()
    names = [name for name in names if not re.fullmatch(pattern("arguments.with"), name)]
    return tuple(names) if all(map(_PLAYER.fullmatch, names)) else None


def command_at(words: str, at: int) -> tuple[Command, int] | None:
    """The longest command that begins here, and where it ends."""
    found = []
    for verb, regex in _VERBS.items():
        if match := re.compile(regex).match(words, at):
            rest = words[match.end() :]
            for gap in islice(re.finditer(r"[ ,()?!]|\. |$", rest), _MOST_WORDS):
                if (given := _arguments(verb, rest[: gap.start()].strip())) is not None:
                    found.append((Command(verb, given), match.end() + gap.start()))
    return max(found, key=lambda each: each[1], default=None)


def _arguments(verb: Verb, words: str) -> Arguments | None:
    if verb in (Verb.NEW, Verb.INVITE, Verb.UNINVITE):
        return players(words)
    if verb in _UNITS and (number := durations.count(words, **_UNITS[verb])) is not None:
        return (str(number),)
    if verb is Verb.REPORT and re.fullmatch("[1-9]", words):
        return (words,)
    if verb is Verb.VACATION and durations.span(words, _ANY_DAY):
        return (words.rstrip(","),)  # As typed, since a date depends on the day of reading.
    if verb is Verb.CLEARINGS and re.fullmatch(_HOME, words):
        return ("home", *re.findall("[0-9]+", words))
    if verb is Verb.CLEARINGS and rank("notation.keep", words):
        return ("keep",)
    named = (k for k in _SWITCHES.get(verb, ()) if k == words or rank(f"arguments.{k}", words))
    return tuple(named) or (None if words or verb in _SWITCHES else ())
