"""Reads a long list of people as it is kept: a mail's To line, or cells of a spreadsheet."""

import re

from pbem.i18n import _
from pbem.search.computer import Level
from pbem.services.base import user_input
from pbem.services.base.errors import RefusedError
from pbem.services.base.user_input import Contact

MAX_LENGTH = 30_000

_GAPS = r"\s,;<>()\[\]\"|"
# A quoted name may repeat the address, and is then passed over. It cannot begin in mid-word.
_MEMBER = re.compile(
    rf"""(?P<quoted>["'][^"<\n]{{0,80}}["']\s*(?=<))"""
    rf"|(?<![^{_GAPS}:])(?P<member>[^{_GAPS}:@]*@[^{_GAPS}]*|(?i:bot:[a-z]+))"
)
_LABEL = re.compile(r"(?im)^\s*(?:to|cc|bcc|an|kopie|blindkopie)\s*:|mailto:")
_CELLS = re.compile(r"[\t;,|]")
_JOINING = re.compile(r"(?i)^\W*(?:and|und)\b|^\s*\d+[.)]\s")
_WITHOUT_ITS_AT = re.compile(r"(?:^|[\t,;]) *([a-z0-9._-]+\.[a-z]{2,}) *(?:[\t,;]|$)")
_HEADING = re.compile(r"(?i)\b(?:e-?mail\w*|mail\w*|ad+ress\w*)\b")


def read(text: str) -> list[Contact | Level]:
    """Each person once. A line without an address is refused, so that nobody is left out unseen."""
    if len(text) > MAX_LENGTH:
        raise RefusedError(
            _("A list of addresses has at most %(limit)s characters.", limit=MAX_LENGTH)
        )
    # A mail program may break a line between a name and its address.
    unfolded = re.sub(r"(?<=[^\s>,;])[ \t]?\r?\n ?(?=<)", " ", _LABEL.sub("", text))
    lines = [line for line in unfolded.splitlines() if re.search(r"\w", line)]
    if lines and "@" not in lines[0] and _HEADING.search(lines[0]):
        del lines[0]
    members = [member for line in lines for member in _members(line)]
    first = {each.address: each for each in reversed(members) if isinstance(each, Contact)}
    return [each for each in members if isinstance(each, Level) or first[each.address] is each]


def _members(line: str) -> list[Contact | Level]:
    found = [match for match in _MEMBER.finditer(line) if match["member"]]
    if not found:
        shown = user_input.one_line(line)[:80]
        raise RefusedError(_("The line “%(text)s” has no email address.", text=shown))
    if mistyped := _WITHOUT_ITS_AT.search(line):
        user_input.contact(mistyped[1])
    begins = [0, *(match.end() for match in found)]
    names = [line[begin : match.start()] for begin, match in zip(begins, found, strict=False)]
    if len(found) == 1 and not _name(names[0]):  # The address is in the first column.
        names = [line[begins[1] :]]
    return [_member(match["member"], _name(name)) for match, name in zip(found, names, strict=True)]


def _member(written: str, name: str) -> Contact | Level:
    member = user_input.guest(written.strip("'"))
    return user_input.called(member.address, name) if isinstance(member, Contact) else member


def _name(beside: str) -> str:
    """The first two cells of words. Numbers are telephones, ratings and the like."""
    cells = (cell.strip(" \xa0\"'<>()[]:-") for cell in _CELLS.split(_JOINING.sub("", beside)))
    words = [cell for cell in cells if re.search(r"[^\W\d]", cell) and not re.search(r"\d\d", cell)]
    if re.search(r'"[^",]+, [^",]+"|^[>,; ]*[^,;"]+, [^,;"]+<', beside):  # "Berg, Anna"
        words.reverse()
    return " ".join(words[:2])
