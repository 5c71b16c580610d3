"""Separates what a person typed from the quote and the signature.

The quote holds our own example moves, so whatever may be quote is left out. Below a quote marked
with `>` the reading goes on; an unmarked one has no visible end, and the reading stops.
"""

import re
from collections.abc import Iterator

from pbem.inbound.grammar.lines import WRAPPED
from pbem.inbound.message import quoting
from pbem.inbound.message.quoting import QUOTED
from pbem.mail.status import MASTHEAD

_MAX_LINES = 5000
_MAX_LINE = 2000
_MAX_TYPED = 10_000
_MAX_TYPED_LINES = 200

# Outlook writes a link's target behind its text, and a picture's name in its place.
_INVISIBLE = re.compile(
    "[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufffc]"
    r"|<(?:mailto|tel):[^<>]*>|\[(?:cid|image):[^\[\]]*\]"
)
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
    typed = re.sub(r"\n{3,}", "\n\n", "\n".join(_own_lines(list(_lines(text))))).strip()
    # The last line is read to its end, since half a move is another move.
    return typed.splitlines()[: min(_MAX_TYPED_LINES, typed.count("\n", 0, _MAX_TYPED) + 1)]


def _lines(text: str) -> Iterator[str]:
    for raw in re.sub(r"\n\s*\n", "\n\n", text).splitlines()[:_MAX_LINES]:
        line = " ".join(_INVISIBLE.sub("", raw[:_MAX_LINE]).split())
        if not line or QUOTED.match(line):
            yield line
        else:
            yield from filter(None, map(str.strip, _RUN_ON.split(line, maxsplit=3)))


def _own_lines(lines: list[str]) -> Iterator[str]:
    at = 0
    while at < len(lines):
        line, ahead = lines[at], lines[at : at + quoting.LOOKAHEAD]
        length = 1
        if not line or QUOTED.match(line) or _is_spilled_quote(lines, at):
            yield ""
        elif _END.match(line) or quoting.is_header_block(ahead):
            return
        elif attribution := quoting.attribution_length(ahead):
            length = attribution
            following = next(filter(None, lines[at + length : at + length + 2]), "")
            if not QUOTED.match(following):
                return
        else:
            yield line
        at += length


def _is_spilled_quote(lines: list[str], at: int) -> bool:
    """The end of a quoted line, which a program wrapped without repeating the mark."""
    around = lines[at - 1 : at + 2 : 2]
    return len(around) == 2 and len(around[0]) >= WRAPPED and all(map(QUOTED.match, around))
