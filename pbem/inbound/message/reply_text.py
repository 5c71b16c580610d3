"""Separates what a person typed from the quote and the signature.

The quote holds our own example moves, so whatever may be quote is left out. Below a quote marked
with `>` the reading goes on; an unmarked one has no visible end, and the reading stops.
"""

import re
from collections.abc import Iterator

from pbem.inbound.grammar.lines import WRAPPED
from pbem.inbound.message import quoting
from pbem.mail.status import MASTHEAD

_MAX_LINES = 5000
_MAX_LINE = 2000
_MAX_TYPED = 10_000
_MAX_TYPED_LINES = 200

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufffc]")
_MASTHEAD = r"\W{0,3}".join(map(re.escape, MASTHEAD.split()))
_BANNER = r"-{3,12} ?[^\W\d][^-]{3,200}-{3}"
# Some programs run the typed text and the start of the quote together on one line.
_RUN_ON = re.compile(
    rf"(?<!-)(?={_MASTHEAD}|{_BANNER}|Von meinem (?:iP|.{{0,80}} gesendet)"
    r"|(?<![Ss]ay: )Sent from my "
    r"|\b(?:On|Am) [\w., ]{0,20}\d.{0,150}?\b(?:wrote|schrieb)\b)"
)
# The signature mark (RFC 3676), "-----Original Message-----", or our masthead or preview line.
_END = re.compile(
    rf"--$|—$|{_BANNER}|{MASTHEAD[0]}"
    r"|(?i:begin forwarded message|anfang der weitergeleiteten nachricht|original message\W*$)"
)


def typed_lines(text: str) -> list[str]:
    """The writer's own lines, stripped. An empty one stands for a gap or a quote."""
    typed: list[str] = []
    room = _MAX_TYPED
    for line in _own_lines(list(_lines(text))):
        if room < 0 or len(typed) == _MAX_TYPED_LINES:
            break
        room -= len(line)
        if line or (typed and typed[-1]):
            typed.append(line)
    return typed if not typed or typed[-1] else typed[:-1]


def _lines(text: str) -> Iterator[str]:
    is_gap = True
    for raw in text.splitlines()[:_MAX_LINES]:
        line = " ".join(_INVISIBLE.sub("", raw[:_MAX_LINE]).split())
        if quoting.is_quoted(line):
            yield line
        elif line:
            yield from filter(None, map(str.strip, _RUN_ON.split(line, maxsplit=3)))
        elif not is_gap:
            yield ""
        is_gap = not line


def _own_lines(lines: list[str]) -> Iterator[str]:
    at = 0
    while at < len(lines):
        line, ahead = lines[at], lines[at : at + quoting.LOOKAHEAD]
        length = 1
        if not line or quoting.is_quoted(line) or _is_spilled_quote(lines, at):
            yield ""
        elif _END.match(line) or quoting.is_header_block(ahead):
            return
        elif attribution := quoting.attribution_length(ahead):
            length = attribution
            following = next(filter(None, lines[at + length : at + length + 2]), "")
            if not quoting.is_quoted(following):
                return
        else:
            yield line
        at += length


def _is_spilled_quote(lines: list[str], at: int) -> bool:
    """The end of a quoted line, which a program wrapped without repeating the mark."""
    if not 0 < at < len(lines) - 1:
        return False
    before, after = lines[at - 1], lines[at + 1]
    return len(before) >= WRAPPED and quoting.is_quoted(before) and quoting.is_quoted(after)
