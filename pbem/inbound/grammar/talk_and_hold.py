"""The two commands that may go with a move: a message to the table, and a hold after it.

Both count only where a sentence begins, above the farewell: prose wraps anywhere, and what is
published cannot be taken back.
"""

import re
from collections.abc import Iterator, Sequence

from pbem.engine.moves import Answer, Move
from pbem.inbound.grammar import phrases, sentences
from pbem.inbound.grammar.commands import Command, Pick, Request, Trouble, Unreadable, Verb
from pbem.inbound.grammar.request import find_request, runs_on

# Without a colon, "Say hello to Mum" and all that begins with "Sag" are everyday sentences.
_MARK = "(?:say|sage?) ?:"
_IDIOM = r"(?:(?:hello|hi|thanks|sorry|yes|no) to|what you)\b"
_SAY = re.compile(rf"(?:{_MARK}|say (?!{_IDIOM})) ?(\S.*)", re.IGNORECASE)
_THEN = f"(?:(?:{phrases.AND_THEN}) ){{1,2}}"
_ON_THE_SAME_LINE = re.compile(
    rf"(?:[.,;!] ?(?:{_THEN})?| {_THEN}| [-–—] | (?=\())"
    rf"(?={_MARK}|\(?(?:please |bitte )?(?:hold|halten)\b)",
    re.IGNORECASE,
)
# Mail programs wrap at 72 columns or a little later.
_WRAP = 70
_FINISHED = re.compile(r"[^\w,]$")


def find_with_riders(lines: Sequence[str]) -> tuple[Request, tuple[Command, ...], str | None]:
    """The request, what goes with it, and "de" if it was made in German words."""
    lines = [part for line in _marks_joined(lines) for part in _parted(line)]
    message = _message(lines)
    said = (Command(Verb.SAY, (" ".join(message.values()),)),) if message else ()
    holds = {at: hold for at in _openings(lines) if (hold := _hold(lines[at]))}

    def without(*taken: int) -> list[str]:
        return [line for at, line in enumerate(lines) if at not in taken]

    request, language = find_request(without(*message, *holds))
    if not isinstance(request, Command | Unreadable) and len(set(holds.values())) <= 1:
        return request, (*said, *set(holds.values())), language

    request, language = find_request(without(*message))
    if said and isinstance(request, Command):
        return Unreadable(Trouble.SEVERAL), (), language
    nothing_else = (Trouble.NOTHING_TYPED, Trouble.NOT_FOUND)
    if said and isinstance(request, Unreadable) and request.cause in nothing_else:
        return said[0], (), language
    return request, (), language


def _marks_joined(lines: Sequence[str]) -> list[str]:
    """A message may begin on the line right below its `say:`."""
    joined: list[str] = []
    for line in lines:
        after_mark = joined and re.fullmatch(_MARK, joined[-1], re.IGNORECASE)
        if after_mark and _is_chat(line):
            joined[-1] += f" {line}"
        else:
            joined.append(line)
    return joined


def _is_chat(line: str) -> bool:
    """No farewell or address, and nothing that would keep a move above it from being played."""
    words = sentences.tidy(line)
    if not words or phrases.SIGN_OFF.fullmatch(words) or re.search(r"[\d@]", words):
        return False
    alone, below_a_move = find_request([line])[0], find_request(["pass", line])[0]
    return isinstance(alone, Unreadable) and isinstance(below_a_move, Move)


def _parted(line: str) -> list[str]:
    """As in "S-310, hold 5": a rider that follows its move gets a line of its own."""
    gap = _ON_THE_SAME_LINE.search(line)
    if gap is None or sentences.is_numbered(line):
        return [line]
    head, riders = line[: gap.start()], _after_hold(line[gap.end() :])
    is_move = len(sentences.split(head)) == 1 and isinstance(
        sentences.read(sentences.tidy(head)), Move | Answer | Pick
    )
    if is_move and all(_SAY.fullmatch(each) or _hold(each) for each in riders):
        return [head, *riders]
    return [line]


def _after_hold(rest: str) -> list[str]:
    """A message may follow a hold, but whatever follows `say:` is part of the message."""
    return [rest] if _SAY.fullmatch(rest) else _ON_THE_SAME_LINE.split(rest, maxsplit=1)


def _openings(lines: Sequence[str]) -> Iterator[int]:
    for at, line in enumerate(lines):
        sign_off = phrases.SIGN_OFF.fullmatch(sentences.tidy(line))
        if sign_off and not sign_off["thanks"]:
            return
        if not (at and runs_on(lines[at - 1])):
            yield at


def _hold(line: str) -> Command | None:
    """The hold that a line asks for, if all else in it is courtesy."""
    bare = re.sub(r"^\(([^()]*)\)?", r"\1", line)
    first, *rest = map(sentences.tidy, sentences.split(bare) or [""])
    asked = sentences.read(re.sub(f"^{_THEN}", "", first))
    is_alone = all(map(phrases.SIGN_OFF.fullmatch, rest))
    return asked if is_alone and isinstance(asked, Command) and asked.verb is Verb.HOLD else None


def _message(lines: Sequence[str]) -> dict[int, str]:
    """By line: the marked ones, and what a mail program has clearly wrapped off them."""
    message: dict[int, str] = {}
    openings = set(_openings(lines))
    for at, line in enumerate(lines):
        if at in openings and (marked := _SAY.fullmatch(line)):
            message[at] = marked[1]
        elif at - 1 in message and _is_wrapped(lines[at - 1], line):
            message[at] = line
    return message


def _is_wrapped(before: str, line: str) -> bool:
    if not line or _FINISHED.search(before):
        return False
    did_not_fit = len(before) <= _WRAP + 10 and len(f"{before} {line.split()[0]}") > _WRAP
    # A name below the message is as close, but it is short, capitalised and has no full stop.
    is_prose = any(map(str.islower, line.split())) and (_FINISHED.search(line) or runs_on(line))
    if did_not_fit and is_prose:
        return isinstance(find_request([line])[0], Unreadable)
    # A last line without a full stop counts only if the sentence cannot have ended before it.
    broken_off = re.search(f"{phrases.UNFINISHED.pattern}|(?:{phrases.AND_THEN})$", before)
    return did_not_fit and bool(broken_off) and line[0].islower() and _is_chat(line)
