"""Finds the move links that somebody pasted."""

import re
from urllib.parse import unquote, unquote_plus

from pbem.engine import notation
from pbem.engine.errors import MalformedError
from pbem.inbound.grammar.commands import Link, Trouble, Unreadable
from pbem.store.columns import TOKEN_PATTERN

_URL = re.compile(r"https?://[^\s<>\[\]\"]+", re.IGNORECASE)
_MOVE_LINK = re.compile(
    rf"/m/({TOKEN_PATTERN})\?(?:[^&]*&)*?move=([^&#]*)", re.IGNORECASE | re.ASCII
)


def take_from(line: str) -> tuple[list[Link | Unreadable], str]:
    """The move links in a line, and the line without them."""
    found: list[Link | Unreadable] = []

    def take(url: re.Match[str]) -> str:
        # Mail filters wrap a link in one of their own.
        link = _MOVE_LINK.search(url[0]) or _MOVE_LINK.search(unquote(url[0]))
        if not link:
            return url[0]
        move = unquote_plus(link[2]).rstrip(").,")
        try:
            found.append(Link(link[1].lower(), notation.read(move)))
        except MalformedError as error:
            found.append(Unreadable(Trouble.PARTLY_UNDERSTOOD, url[0], error))
        return " "

    rest = _URL.sub(take, line)
    return found, re.sub(r"[<\[(] *[>\])]?", " ", rest) if found else line
