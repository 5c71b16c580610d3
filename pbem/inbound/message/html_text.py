"""Writes an HTML body as the plain text that a mail program would have sent, quotes marked `>`.

`html.parser` takes quadratic time on unclosed tags in Python versions that we support, and a
reply needs little of HTML: where lines end, and which elements hold the quote.
"""

import html
import re
from collections.abc import Iterator

_MAX_MARKUP = 500_000
_MAX_ATTRIBUTES = 2000
# A picture pasted above the move may be larger than all that is read.
_EMBEDDED_DATA = re.compile(r";base64,[\w+/=\s]++")

# Whatever is opened and never closed runs to the end, so nothing is scanned twice.
_TOKEN = re.compile(
    r"""<!--.*?(?:-->|\Z)
      | <(?P<unseen>style|script|title)\b.*?(?:</(?P=unseen)\s*>|\Z)
      | <(?P<closing>/)?(?P<name>[a-z][^\s/>]*+)
        (?P<attributes>(?:[^>=]++|=\s*+(?:"[^"]*+"?|'[^']*+'?)?){0,200}+)[^>]*+>?
      | <[!?][^>]*+>?
      | (?P<text><?[^<]*+)""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
_BLOCK = re.compile(r"div|p|blockquote|pre|table|tr|td|th|[uo]l|li|h[1-6]|section|body|center")
_VOID = re.compile(r"br|hr|img|meta|link|input|wbr|col|area|base")
_STRUCK_OUT = {"s", "strike", "del"}
_HIDDEN = re.compile(r"display: ?none|line-through", re.IGNORECASE)
_QUOTE = re.compile(
    r"""\b(?:class|id|name|type)\s*=\s*["']?[\w -]{0,200}?
        (?:(?<![a-z])(?:quote|quoted|cite)(?![a-z])|zmail_extra|OLK_SRC_BODY_SECTION)""",
    re.IGNORECASE | re.VERBOSE,
)
# Outlook puts these before the quote, not around it.
_QUOTE_FOLLOWS = re.compile(r"divRplyFwdMsg|mail-editor-reference-message", re.IGNORECASE)
# `html.unescape` raises on a number with thousands of digits.
_OVERLONG_REFERENCE = re.compile(r"&#\d{10,}")
_RULE = "________"


def to_text(markup: str) -> str:
    return "\n".join(_lines(_EMBEDDED_DATA.sub("", markup)[:_MAX_MARKUP]))


class _Region:
    """Follows one element to its end tag, past others of the same name within it."""

    def __init__(self) -> None:
        self._name = ""
        self._depth = 0

    def __bool__(self) -> bool:
        return self._depth > 0

    def see(self, name: str, *, closing: bool, begins: bool) -> None:
        if self and name == self._name:
            self._depth += -1 if closing else 1
        elif not self and begins and not closing:
            self._name, self._depth = name, 1


def _lines(markup: str) -> Iterator[str]:
    quote, hidden, verbatim = _Region(), _Region(), _Region()
    pieces: list[str] = []

    def finish_line() -> str:
        line = " ".join("".join(pieces).split())
        pieces.clear()
        return f"> {line}" if quote else line

    for token in _TOKEN.finditer(markup):
        if token["text"] and not hidden:
            text = html.unescape(_OVERLONG_REFERENCE.sub("", token["text"]))
            *whole_lines, rest = text.split("\n") if verbatim else [text]
            for line in whole_lines:
                pieces.append(line)
                yield finish_line()
            if pieces or rest.strip():
                pieces.append(rest)
        if not token["name"]:
            continue
        name, closing = token["name"].lower(), bool(token["closing"])
        attributes = token["attributes"][:_MAX_ATTRIBUTES]
        if _QUOTE_FOLLOWS.search(attributes):
            break
        quotes = name == "blockquote" or bool(_QUOTE.search(attributes))
        ends_line = quotes or quote or name == "hr" or _BLOCK.fullmatch(name)
        if name == "br" or (pieces and ends_line):
            yield finish_line()
        if name == "hr" and not quote:
            yield _RULE
        if not _VOID.fullmatch(name):
            hides = name in _STRUCK_OUT or bool(_HIDDEN.search(attributes))
            keeps_lines = name == "pre" or "pre-wrap" in attributes
            quote.see(name, closing=closing, begins=quotes)
            hidden.see(name, closing=closing, begins=hides)
            verbatim.see(name, closing=closing, begins=keeps_lines)
    yield finish_line()
