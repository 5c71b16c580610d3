"""Reads a reply once more, for the waiting room.

"Play" also stands before moves, and "play 4" chooses a suggestion. So the room's words are no part
of the grammar of moves: they count only where that has found nothing better.
"""

from collections.abc import Sequence
from dataclasses import replace

from pbem.inbound.grammar import footers, lines, phrases, room, signatures
from pbem.inbound.grammar.commands import NOTHING, Command, Pick, Verb
from pbem.inbound.grammar.phrases import Courtesy
from pbem.inbound.grammar.reply import Certainty, Reply

# "Stop waiting" and "cancel the search" begin like these, and "leave" is for tournaments too.
_BREAKING_OFF = (Command(Verb.STOP), Command(Verb.CANCEL), Command(Verb.LEAVE))
# It takes the place of the room's words, so that greetings and signatures are read as ever.
_ANY_COMMAND = Command(Verb.BOARD)
_MOST_LINES = 8


def add(first: Reply, typed: Sequence[str], subject: str, author: str) -> Reply:
    """The less likely of two readings becomes the `alternative`."""
    is_pick = isinstance(first.request, Pick)
    if not (is_pick or first.request in (*NOTHING, *_BREAKING_OFF)):
        return first
    own, names = list(footers.removed(typed)), signatures.names_of(author)
    second = _in_lines(own, names)
    if first.request not in _BREAKING_OFF and (headed := room.in_subject(subject)):
        # Its wishes may go on in the text.
        joined = _in_lines([f"{subject} {' '.join(own[:1])}", *own[1:]], names)
        clear = (each for each in (second, joined) if each and each.request != room.UNCLEAR)
        second = next(clear, Reply(request=headed))
    if second is None or (
        first.request in _BREAKING_OFF and second.request != Command(Verb.STOP_WAITING)
    ):
        return first
    second = replace(second, typed=first.typed)
    if is_pick or first.request == Command(Verb.LEAVE) or second.request == room.UNCLEAR:
        return replace(first, alternative=second)
    return replace(second, alternative=first)


def _in_lines(own: list[str], names: phrases.Names) -> Reply | None:
    for at, line in enumerate(own[:_MOST_LINES]):
        if not (found := room.find(line)):
            continue
        marked = f"{found.before}{_ANY_COMMAND}{found.after}"
        read, other = lines.sort([*own[:at], marked, *own[at + 1 :]], names)
        if [each for each in read if not isinstance(each, Courtesy)] == [_ANY_COMMAND]:
            # Other words may set a condition.
            certainty = Certainty.ASKED if other else Certainty.SURE
            return Reply(request=found.command, certainty=certainty, words=" ".join(other))
        if found.command.verb is Verb.PLAY and not found.before and marked in other:
            return Reply(request=room.UNCLEAR)
    return None
