"""What a program adds to a mail: a phone's "Sent from", a scanner's notice, a disclaimer."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from pbem.inbound.grammar import phrases, prose
from pbem.vocabulary import pattern

_DEVICE = re.compile(rf"\W*(?:{pattern('footer.device')}[ ,.]*){{1,2}}\W*")
_NOTICE = re.compile(rf"\W*{pattern('footer.notice')}\W*")
_LEGAL = re.compile(pattern("footer.legal"), re.IGNORECASE)
_FORMAL = re.compile(pattern("footer.legal", "footer.formal"), re.IGNORECASE)
_PERSONAL = re.compile(rf"{pattern('footer.playing')}|^{pattern('commands.say')}")
_SHORTEST_DISCLAIMER = 80


def removed(lines: Sequence[str]) -> Iterator[str]:
    at, is_below_footer = 0, False
    while at < len(lines):
        paragraph = list(takewhile(bool, lines[at : at + 30]))
        length = int(_is_notice(lines[at])) or _disclaimer_length(paragraph, is_below_footer)
        if not length:
            yield lines[at]
        at, is_below_footer = at + (length or 1), is_below_footer or bool(length)


def _is_notice(line: str) -> bool:
    words = phrases.tidy(line[:200])
    is_device = _DEVICE.fullmatch(words.replace(" www", "")) and not prose.casts_doubt(line)
    return bool(is_device or _NOTICE.fullmatch(words)) and not prose.written_moves(line)


def _disclaimer_length(lines: list[str], is_below_footer: bool) -> int:
    if not lines or not _FORMAL.search(lines[0]):
        return 0
    # What was typed right above a disclaimer, or right below it, is no part of it.
    if lines[1:] and lines[1][0].isupper() and not _LEGAL.search(lines[0]):
        lines = lines[:1]
    while lines[1:] and lines[-2].endswith(".") and not _FORMAL.search(lines[-1]):
        lines = lines[:-1]
    text = " ".join(lines).lower()
    terms = len(set(_FORMAL.findall(text)))
    is_formal = terms >= 2 if is_below_footer else terms >= 3 and _LEGAL.search(text)
    is_impersonal = len(text) >= _SHORTEST_DISCLAIMER and not _PERSONAL.search(text)
    return len(lines) if is_formal and is_impersonal else 0
