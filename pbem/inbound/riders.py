"""The two commands that may go with a move: a message to the table, and a hold after it."""

import re
from collections.abc import Sequence

from pbem.engine.notation import tidy
from pbem.inbound.commands import Command, Request, Trouble, Unreadable, Verb, read_command
from pbem.inbound.request import find_request

_SAY = re.compile(r"(?:say|sage?)(?::| ) ?(\S.*)", re.IGNORECASE)
# Mail programs wrap at 72 columns or a little later.
_WRAP = 70
_FINISHED = re.compile(r"[^\w,]$")


def find_with_riders(lines: Sequence[str]) -> tuple[Request, tuple[Command, ...], str | None]:
    """The request, what goes with it, and "de" if it was made in German words."""
    rest, message = _take_message(lines)
    said = (Command(Verb.SAY, (message,)),) if message else ()
    holds = {line: each for line in rest if (each := _hold(line))}
    request, language = find_request([line for line in rest if line not in holds])
    if not isinstance(request, Command | Unreadable) and len(set(holds.values())) <= 1:
        return request, (*said, *set(holds.values())), language

    request, language = find_request(rest)
    if said and isinstance(request, Command):
        return Unreadable(Trouble.SEVERAL), (), language
    nothing_else = (Trouble.NOTHING_TYPED, Trouble.NOT_FOUND)
    if said and isinstance(request, Unreadable) and request.cause in nothing_else:
        return said[0], (), language
    return request, (), language


def _hold(line: str) -> Command | None:
    command = read_command(tidy(line))
    return command if command and command.verb is Verb.HOLD else None


def _take_message(lines: Sequence[str]) -> tuple[list[str], str]:
    """Only a marked line is published, and what a mail program has clearly wrapped off it."""
    rest: list[str] = []
    message: list[str] = []
    before = ""
    for line in lines:
        if marked := _SAY.fullmatch(line):
            message.append(marked[1])
        elif _is_wrapped(before, line):
            message.append(line)
        else:
            rest.append(line)
            before = ""
            continue
        before = line
    return rest, " ".join(message)


def _is_wrapped(before: str, line: str) -> bool:
    if not (before and line) or _FINISHED.search(before):
        return False
    did_not_fit = len(before) <= _WRAP + 10 and len(f"{before} {line.split()[0]}") > _WRAP
    # A name below the message looks the same, so a single word must end the sentence.
    reads_on = " " in line or _FINISHED.search(line)
    return did_not_fit and bool(reads_on) and isinstance(find_request([line])[0], Unreadable)
