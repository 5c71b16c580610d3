"""The lines with which mail programs introduce a quote.

They come in every language, so they are known by their shape (a date, an address, a closing
colon) more than by their words. Each function is handed the lines from the one in question on.
"""

import re
from collections.abc import Sequence

from pbem.inbound.grammar.phrases import STEPS

LOOKAHEAD = 12

QUOTED = re.compile(r"[>|]|[^\W\d_]{2,20}>(?: |$)|[A-RT-Z]>(?: |$)")
_DATE = re.compile(r"(?<!\d)(?:(?:19|20)\d\d|\d\d?[./]\d\d?[./]\d\d)(?!\d)")
_CLOCK = re.compile(r"(?<!\d)\d\d?:\d\d(?!\d)")
_ADDRESS = re.compile(r"\w@\w")
_VERBS = "wrote|writes|schrieb|schreibt|geschrieben|a écrit|escribió|ha scritto|schreef|skrev"
_WROTE = re.compile(rf"\b(?:{_VERBS}|quoting|zitat von)(?!\w)", re.IGNORECASE)
_ENDS_WITH_VERB = re.compile(rf"\b(?:{_VERBS})[ .:-]*$", re.IGNORECASE)
_OPENER = re.compile(r"^(?:On|Am|Le|El|Il|Op|Em|Den|Dnia|At) .{0,30}\d")

_LABEL = re.compile(r"\*?([^\W\d][\w .-]{0,20}?)\*? ?[:：](?!//)")
_HEADER_NAME = re.compile("from|von|de|da|van|sent|gesendet|subject|betreff|date|datum", re.I)


def is_header_block(lines: Sequence[str]) -> bool:
    """Outlook's "From: … Sent: … To: …", under which the quote follows unmarked."""
    first = _LABEL.match(lines[0])
    if not first or STEPS.search(lines[0].lower()):
        return False
    block = [line for line in lines if line][:4]
    labels = sum(bool(_LABEL.match(line)) for line in block)
    has_address = bool(_ADDRESS.search(lines[0]))
    if _HEADER_NAME.fullmatch(first[1]):
        return has_address or labels >= 2
    is_dated = any(_DATE.search(line) for line in block)
    return labels >= 3 and (has_address or (is_dated and not _HEADER_NAME.match(block[1])))


def attribution_length(lines: Sequence[str]) -> int:
    """How many lines "On Friday, Ben wrote:" takes up here, or 0 if none begins here."""
    first = lines[0]
    if STEPS.search(first.lower()):
        return 0
    may_wrap = "<" in first or any(sign.search(first) for sign in (_DATE, _CLOCK, _WROTE, _OPENER))
    text = ""
    for length, line in enumerate(lines if may_wrap else lines[:1], start=1):
        # The bracket that closes a wrapped address looks like a quote mark.
        address_is_open = text.count("<") > text.count(">")
        if text and (_OPENER.match(line) or (QUOTED.match(line) and not address_is_open)):
            break
        if STEPS.search(line.lower()) or not (line or address_is_open or _OPENER.match(first)):
            break
        text = f"{text} {line}".strip()
        if text.endswith((":", "：")):
            following = next((line for line in lines[length:] if line), "")
            enough = 1 if QUOTED.match(following) else 2
            if _signs(text) >= enough or _ENDS_WITH_VERB.search(text):
                return length
            break
    # Some programs write no colon.
    is_signed = _DATE.match(first) or _ADDRESS.search(first) or _ENDS_WITH_VERB.search(first)
    return int(bool(is_signed and _DATE.search(first)) and _signs(first) >= 2)


def _signs(text: str) -> int:
    return sum(bool(sign.search(text)) for sign in (_DATE, _CLOCK, _ADDRESS, _WROTE))
