"""Finds the text that a mail program would show, among a mail's parts."""

import re
from collections.abc import Iterator
from itertools import islice

from pbem.inbound.message import html_text
from pbem.inbound.message.mime import Part

# Nobody types a move below this much text.
_MAX_TEXT = 500_000
_MAX_TEXT_PARTS = 10
# Roundcube ends the text made of its HTML with all links, unquoted: also those to our suggestions.
_LINK_LIST = re.compile(r"\nLinks:\r?\n------\r?\n\[1\] ")


def text_of(mail: Part) -> str:
    """Attachments and enclosed mails are no part of it."""
    return "\n".join(islice(_texts(mail), _MAX_TEXT_PARTS))[:_MAX_TEXT]


def _texts(part: Part) -> Iterator[str]:
    kind = part.content_type
    if kind == "multipart/alternative" and part.children:
        plain_first = sorted(part.children, key=lambda p: p.content_type != "text/plain")
        yield next((text for text in map(text_of, plain_first) if text.strip()), "")
    elif kind.startswith("multipart/") and part.children:
        # Apple Mail cuts the text in two around a picture.
        for child in part.children:
            if not child.is_file:
                yield from _texts(child)
    elif kind == "text/html":
        yield html_text.to_text(part.text())
    elif kind == "text/plain" or kind.startswith("multipart/"):
        text = part.text()[:_MAX_TEXT]
        if part.parameter("content-type", "format").lower() == "flowed":
            delete_space = part.parameter("content-type", "delsp").lower() == "yes"
            text = "".join(_unfolded(text, delete_space=delete_space))
        yield _LINK_LIST.split(text, maxsplit=1)[0]


def _unfolded(text: str, *, delete_space: bool) -> Iterator[str]:
    """Joins the lines of `format=flowed` (RFC 3676), but never across the edge of a quote."""
    flowing_at = None
    for line in text.splitlines():
        content = line.lstrip(">")
        depth = len(line) - len(content)
        content = content.removeprefix(" ")
        is_signature = content == "-- "
        if flowing_at != depth or is_signature:
            yield "\n> " if depth else "\n"
        flows = content.endswith(" ") and not is_signature
        flowing_at = depth if flows else None
        yield content[:-1] if flows and delete_space else content
