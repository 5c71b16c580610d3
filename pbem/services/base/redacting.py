"""Takes tokens, keys and seeds out of text that others wrote, before an operator reads it."""

import re

from pbem import logs
from pbem.services.base import user_input
from pbem.store.columns import TOKEN_LENGTH

_HIDDEN = "[hidden]"
_WHOLE = re.compile(rf"[A-Za-z0-9]{{{TOKEN_LENGTH},}}")
_IN_ADDRESS = re.compile(rf"(?<=\+)[^@]{{{TOKEN_LENGTH},}}(?=@)")
# A server may cut a token short, or break the line in its middle.
_PART = re.compile(r"(?<=\+)[\w -]{13,80}(?=@)|\b(?=[a-z]*\d)(?=\d*[a-z])[a-z0-9]{13,}", re.I)
_LONGEST_ANSWER = 300


def typed(text: str) -> str:
    """A name, a title or a message, into which somebody may have pasted a link."""
    return _WHOLE.sub(_HIDDEN, text)


def address(text: str) -> str:
    return _IN_ADDRESS.sub(_HIDDEN, text)


def from_server(text: str) -> str:
    """Servers quote our addresses, tokens and all, and could send a terminal's control codes."""
    return _PART.sub(_HIDDEN, typed(logs.hidden(user_input.one_line(text))))[:_LONGEST_ANSWER]
