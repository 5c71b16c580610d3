"""Reads a mail that sets a tournament up: a line with its terms, and then a list of people."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from pbem.inbound.grammar.commands import Command, Verb
from pbem.vocabulary import pattern

FORMATS = ("swiss", "round_robin", "groups", "league")

_HEADING = re.compile(rf"(?i)\W*{pattern('commands.tournament')}")
_MEMBER = re.compile(r"(?i)@|\bbot:")
# Where the list begins, if it is on the first line: at a name in front of a bracket, or an address.
_LIST = re.compile(r"""(?i)(?:"[^"<]{0,80}" ?|(?:[^\s:,;"“”„<]+ ){0,2})<|[^\s:,;]*@|\bbot:""")
_SEATS = re.compile(
    rf"(?i){pattern('tournament.tables')} ?([0-9])\b|\b([0-9]) ?{pattern('tournament.seats')}"
)
# "League" behind another word is part of a title, as in "Office league".
_NO_TITLE = re.compile(
    "(?i)"
    + pattern(*(f"tournament.{e}" for e in (*FORMATS, "without_me", "with_me") if e != "league"))
    + rf"|(?<!\w ){pattern('tournament.league')}"
)
_QUOTED = re.compile(r"[\"“„»«]([^\"“”„»«]+)[\"”“«»]")
_MOST_HEADING = 300


@dataclass(frozen=True, slots=True)
class Terms:
    title: str
    format: str | None
    table_size: int | None
    plays: bool


def heads(line: str) -> bool:
    return bool(_HEADING.match(line))


def read(lines: Sequence[str]) -> Command | None:
    """Its arguments are the first line and the list. The list ends where a signature begins."""
    if not (lines and heads(lines[0])):
        return None
    first = _LIST.search(lines[0])
    heading, rest = (
        (lines[0][: first.start()], lines[0][first.start() :]) if first else (lines[0], "")
    )
    farewell = re.compile(rf"(?i)-- ?$|\W*{pattern('courtesy.farewell', 'courtesy.thanks')}[^@]*$")
    listed = takewhile(lambda line: not farewell.match(line), [rest, *lines[1:]])
    members = "\n".join(filter(_MEMBER.search, listed))
    return Command(Verb.TOURNAMENT, (heading.strip()[:_MOST_HEADING], members))


def has_bare_title(heading: str) -> bool:
    return bool(terms(_QUOTED.sub(" ", heading)).title)


def terms(heading: str) -> Terms:
    """Whatever words are left over are its title, unless one stands in quotation marks."""
    quoted = _QUOTED.search(heading)
    words = _QUOTED.sub(" ", heading)
    named = [each for each in FORMATS if re.search(f"(?i){pattern(f'tournament.{each}')}", words)]
    seats = _SEATS.search(words)
    aside = re.search(f"(?i){pattern('tournament.without_me')}", words)
    left = _NO_TITLE.sub(",", _SEATS.sub(",", _HEADING.sub("", words, count=1)))
    left = re.sub(rf"(?i)(?:{pattern('arguments.with', 'arguments.for')}|[\s,:;.])+$", "", left)
    title = quoted[1] if quoted else " ".join(left.replace(",", " ").strip(" :").split())
    return Terms(
        title, named[-1] if named else None, int(seats[1] or seats[2]) if seats else None, not aside
    )
