"""Finds the waiting room's words in a line: "play 4", "zu dritt spielen", "stop waiting"."""

import re
from dataclasses import dataclass

from pbem.inbound.grammar.commands import Command, Verb
from pbem.vocabulary import pattern, rank

UNCLEAR = Command(Verb.PLAY, ("?",))
"""It begins like a wish for a game, and goes on with words that we do not know."""

_NUMBER = rf"(?:(?<![\d-])\d{{1,2}}(?![\d-])|{pattern('room.numbers')})"
_COMPUTERS, _PROGRAMS = pattern("room.computers"), pattern("room.programs")
_WITHOUT = pattern("room.without")
# Of two that begin at the same word, the earlier is meant.
_OPTIONS = {
    "days": rf"{_NUMBER} {pattern('arguments.days')}",
    "rivals": rf"{pattern('room.against')} {_NUMBER}|{_NUMBER}(?= {pattern('room.rivals')})"
    rf"|{pattern('room.with')} {_NUMBER}(?= {_COMPUTERS})",
    "size": rf"{_NUMBER}|{pattern('room.sizes')}",
    "fast": pattern("room.fast"),
    "normal": pattern("room.normal"),
    "slow": pattern("room.slow"),
    "without_computers": f"{_WITHOUT} {_COMPUTERS}",
    "with_computers": _COMPUTERS,
    "without_programs": f"{_WITHOUT} {_PROGRAMS}",
    "with_programs": _PROGRAMS,
}
_OPTION = re.compile("|".join(f"(?P<{name}>{way})" for name, way in _OPTIONS.items()), re.I)
_FILLER = pattern("room.filler", "room.with", "room.against", "room.rivals")
_WORD = f"(?>{'|'.join(_OPTIONS.values())}|{_FILLER})"
_PLAY = re.compile(
    rf"(?:{_WORD},? ){{0,10}}{pattern('commands.play')}(?:[,:]?[ -]{_WORD}){{0,14}}\??", re.I
)
_LEAVE = re.compile(pattern("commands.stop_waiting"), re.I)
_LONGEST = 200


@dataclass(frozen=True, slots=True)
class Found:
    command: Command
    before: str
    after: str


def find(line: str) -> Found | None:
    line = " ".join(line.replace("’", "'").split())
    if len(line) > _LONGEST:
        return None
    if match := _LEAVE.search(line):
        return Found(Command(Verb.STOP_WAITING), line[: match.start()], line[match.end() :])
    if match := _PLAY.search(line):
        return Found(_wish(match[0].lower()), line[: match.start()], line[match.end() :])
    return None


def in_subject(subject: str) -> Command | None:
    found = find(subject.rstrip(".! "))
    if found is None or found.before or found.after or found.command == UNCLEAR:
        return None
    is_everyday = re.fullmatch(pattern("commands.leave"), subject.rstrip(".! "), re.I)
    return None if is_everyday else found.command


def _wish(words: str) -> Command:
    """Its arguments are the size, the pace and the two switches, as far as they are named."""
    named: dict[str, set[str]] = {"size": set(), "pace": set(), "computers": set()}
    for option in _OPTION.finditer(words):
        match (option.lastgroup or "").split("_"):
            case ["size" | "rivals" as kind]:
                named["size"].add(str(_count(option[0]) + (kind == "rivals")))
            case ["days"]:
                named["pace"].add(f"{_count(option[0])} days")
            case [switch, what]:
                named.setdefault(what, set()).add(f"{switch} {what}")
            case [pace]:
                named["pace"].add(pace)
    if any(len(each) > 1 for each in named.values()):
        return UNCLEAR
    return Command(Verb.PLAY, tuple(value for each in named.values() for value in each))


def _count(words: str) -> int:
    if digits := re.search(r"\d+", words):
        return int(digits[0])
    if size := rank("room.sizes", words):
        return size + 1
    return max(rank("room.numbers", word) for word in words.split())
