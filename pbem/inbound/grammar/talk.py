"""Finds a message to the table. It needs its mark, since what is published cannot be taken back."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from pbem.inbound.grammar import prose, sentences, signatures
from pbem.vocabulary import pattern

_SAY = pattern("commands.say")
MESSAGE = re.compile(rf"{_SAY}(?: ?(:)| (?!{pattern('doubt.idiom')})) ?(.*)", re.IGNORECASE)
# "1. say: …" is an item of a list, and no choice of the first suggestion.
_BEHIND_COMMANDS = re.compile(rf"(?!\d\. )(.+?)(?:[,;–—-] ?|[.!] ?| )(?={_SAY} ?:)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Talk:
    before: str
    """The commands that share its first line."""
    message: str
    length: int
    doubtful: bool


def begins(lines: Sequence[str], own_names: frozenset[str]) -> Talk | None:
    """The message of the first line, with what is wrapped off it or stands below a bare mark."""
    head = None if MESSAGE.match(lines[0]) else _BEHIND_COMMANDS.match(lines[0])
    before, marked = head[1] if head else "", MESSAGE.match(lines[0], head.end() if head else 0)
    if not marked or None in map(sentences.read, sentences.split(before)):
        return None
    message, length = [marked[2]] if marked[2] else [], 1
    for last, line in pairwise(lines):
        if message and not (_is_wrapped(last, line) and sentences.read(line, own_names) is None):
            break
        if line and not _is_chat(line, own_names):
            break
        message += [line] if line else []
        length += 1
    # What is not plainly behind the mark may be meant for us, and not for the table.
    unmarked = message[1:] if marked[1] and marked[2] else message
    doubtful = any(prose.casts_doubt(sentences.tidy(line)) for line in unmarked)
    doubtful |= any(not re.search(r"[\w,]$", line) for line in message[:-1])
    return Talk(before, " ".join(message), length, doubtful)


def _is_wrapped(last: str, line: str) -> bool:
    """Mail programs wrap at 72 columns or a little later."""
    return bool(line) and len(last) <= 80 and len(f"{last} {line.split()[0]}") > 70


def _is_chat(line: str, own_names: frozenset[str]) -> bool:
    return not (
        signatures.is_name(line, own_names)
        or signatures.footer_length([line], below_footer=False)
        or sentences.asks(sentences.read(line))
        or prose.written_moves(sentences.tidy(line))
    )
