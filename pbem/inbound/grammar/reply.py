"""What a reply asks for, taken as a whole, and how sure that is.

Only the strict grammar can make a move play at once, and only if it reads every line. The lists
of doubtful words can merely make a held move an asked one, so a gap in them plays nothing unseen.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import compress

from pbem.inbound.grammar import prose, sentences, signatures
from pbem.inbound.grammar.commands import Choice, Command, Link, Request, Trouble, Unreadable, Verb
from pbem.inbound.grammar.lines import Lines
from pbem.vocabulary import pattern


class Certainty(StrEnum):
    SURE = "sure"
    HELD = "held"
    ASKED = "asked"


@dataclass(frozen=True, slots=True, kw_only=True)
class Reply:
    request: Request | None = None
    certainty: Certainty = Certainty.SURE
    extras: tuple[Command, ...] = ()  # The commands that go with the request.
    typed: str = ""
    words: str = ""  # The sentences that are neither request, courtesy nor signature.


# These can go with a move, or with another command.
_EXTRAS = {Verb.SAY, Verb.HOLD, Verb.CLEARINGS, Verb.VACATION, Verb.PAUSE, Verb.RESUME, Verb.BACK}
_EXTRAS |= {Verb.LANGUAGE, Verb.RECEIPTS, Verb.MAIL_ON}
# Beside another request, these are second thoughts.
_OBJECTIONS = {Verb.NO, Verb.CANCEL, Verb.STOP, Verb.HELP, Verb.REMATCH}
# These change nothing, or are confirmed in any case.
_HARMLESS = {Verb.HELP, Verb.BOARD, Verb.GAMES, Verb.CANCEL, Verb.NEW, Verb.INVITE, Verb.RESIGN}
# With these, a negation is to be expected.
_REFUSING = {Verb.NO, Verb.DECLINE, Verb.STOP}
# Other words may well say when, or on what condition.
_EXACTING = {Verb.HOLD, Verb.CLEARINGS, Verb.VACATION}


def read(typed: Sequence[str], subject: Command | None, author: str) -> Reply:
    """`author` is the writer's name and address, by which their signature is known."""
    lines = Lines(signatures.names_of(author))
    lines.sort(typed, subject)
    other = [sentences.tidy(sentence) for sentence in lines.other]
    is_headed = subject and subject.verb is not Verb.YES
    reply = Reply(request=lines.requests[0]) if is_headed else _judge(lines, other)
    is_chat = [not (prose.written_moves(words) or prose.hints(words)) for words in other]
    return replace(
        reply, typed="\n".join(lines.typed).strip(), words=" ".join(compress(lines.other, is_chat))
    )


def _judge(lines: Lines, other: list[str]) -> Reply:
    commands = list(dict.fromkeys(each for each in lines.requests if isinstance(each, Command)))
    commands.sort(key=lambda each: (each.verb in _EXTRAS, each.verb in (Verb.YES, Verb.NO)))
    found: list[Request] = [each for each in lines.requests if not isinstance(each, Command)]
    found += [move for words in other for move in prose.written_moves(words)]
    hints = [hint for words in other for hint in prose.hints(words)]
    orders = [order for order in map(prose.hinted_command, other) if order]
    main = [each for each in commands[:1] if each.verb not in _EXTRAS]
    found = found or [*main] or hints or [*commands[:1]] or [*orders[:1]]
    if not found:
        silence = Trouble.NOT_FOUND if any(lines.typed) else Trouble.NOTHING_TYPED
        cause = Trouble.ONLY_THANKS if lines.thanks and not other else silence
        return Reply(request=Unreadable(cause))

    forms = tuple(dict.fromkeys(map(str, found)))
    if flaw := next((each for each in found if isinstance(each, Unreadable)), None):
        text = next((each for each in lines.other if sentences.tidy(each) == flaw.text), flaw.text)
        return Reply(request=replace(flaw, text=text, attempts=(" ".join(forms),)))
    request = next((each for each in found if isinstance(each, Link)), found[0])
    beside = {each.verb for each in commands if each != request} - _EXTRAS - {Verb.YES}
    if forms[1:] or beside - _OBJECTIONS or len({each.verb for each in commands}) < len(commands):
        attempts = forms if isinstance(request, Choice) else ()
        return Reply(request=Unreadable(Trouble.SEVERAL, attempts=attempts))

    is_doubted = bool(lines.doubtful or beside or request not in lines.requests)
    if isinstance(request, Choice):
        # Playing it would pass over another choice, or an order, in silence.
        is_doubted |= bool({*map(str, [*hints, *orders])} - {*forms, Verb.YES})
    extras = tuple(each for each in commands if each.verb in _EXTRAS and each != request)
    return Reply(request=request, certainty=_certainty(request, other, is_doubted), extras=extras)


def _certainty(request: Request, other: list[str], is_doubted: bool) -> Certainty:
    verb = request.verb if isinstance(request, Command) else None
    if verb in _HARMLESS or request == Command(Verb.VACATION):
        return Certainty.SURE
    if verb in _REFUSING:
        other = [re.sub(pattern("doubt.negation"), "", words) for words in other]
    is_doubted |= verb is not Verb.SAY and any(map(prose.casts_doubt, other))
    if is_doubted or (other and verb in _EXACTING):
        return Certainty.ASKED
    # A "yes" may play a move, so other words hold it up as they would that move.
    return Certainty.HELD if other and verb in (None, Verb.YES) else Certainty.SURE
