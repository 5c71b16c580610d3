"""What a reply asks for, taken as a whole, and how sure that is.

Only the strict grammar can make a move play at once, and only if it reads every line. The lists
of doubtful words can merely make a held move an asked one, so a gap in them plays nothing unseen.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import dropwhile, filterfalse

from pbem.inbound.grammar import footers, lines, new_tournament, phrases, prose, signatures
from pbem.inbound.grammar.commands import Choice, Command, Link, Request, Trouble, Unreadable, Verb
from pbem.inbound.grammar.phrases import Courtesy, Phrase
from pbem.vocabulary import pattern


class Certainty(StrEnum):
    SURE = "sure"
    HELD = "held"
    ASKED = "asked"


@dataclass(frozen=True, kw_only=True)
class Reply:
    request: Request | None = None
    certainty: Certainty = Certainty.SURE
    extras: tuple[Command, ...] = ()  # The commands that go with the request.
    queried: tuple[Command, ...] = ()  # Those that may be a signature, and are asked back.
    typed: str = ""
    words: str = ""  # The sentences that are neither request, courtesy nor signature.
    alternative: "Reply | None" = None  # What it means as an answer to another kind of mail.


# These can go with a move, or with another command.
_EXTRAS = {Verb.SAY, Verb.HOLD, Verb.CLEARINGS, Verb.VACATION, Verb.PAUSE, Verb.RESUME, Verb.BACK}
_EXTRAS |= {Verb.LANGUAGE, Verb.RECEIPTS, Verb.CHANCES, Verb.MAIL_ON}
_EXTRAS |= {Verb.FEWER_MAILS, Verb.ALL_MAILS}
_EXTRAS |= {Verb.RULES, Verb.REPORT}
# Beside another request, these are second thoughts.
_OBJECTIONS = {Verb.NO, Verb.CANCEL, Verb.STOP, Verb.HELP, Verb.REMATCH}
# These change nothing, or are confirmed in any case.
_HARMLESS = {Verb.HELP, Verb.BOARD, Verb.GAMES, Verb.CANCEL, Verb.NEW, Verb.INVITE, Verb.RESIGN}
_HARMLESS |= {Verb.RULES, Verb.STANDINGS}
_REFUSING = {Verb.NO, Verb.DECLINE, Verb.STOP}  # A negation is to be expected.
_EXACTING = {Verb.HOLD, Verb.CLEARINGS, Verb.VACATION}  # Other words may set a condition.
_SENTENCE_END = re.compile(r"(?<=[!?…])\s|(?<=\.)\s(?!\d)|\n")


def read(typed: Sequence[str], subject: Command | None, author: str) -> Reply:
    """`author` is the writer's name and address, by which their signature is known."""
    own = list(footers.removed(typed))
    first = [" ".join(subject.arguments)] if subject and subject.verb is Verb.TOURNAMENT else []
    below = list(dropwhile(only_greets, own))
    if tournament := new_tournament.read(below) or new_tournament.read([*first, *below]):
        return Reply(request=tournament, typed="\n".join(own).strip())
    # A subject is a first line, and its list of players may go on below the greeting.
    headed = [str(subject), *dropwhile(only_greets, own)] if subject else own
    found, unread = lines.sort(headed, signatures.names_of(author))
    other = list(filter(None, _SENTENCE_END.split("\n".join(unread))))
    text = "\n".join(filterfalse(signatures.RULE.fullmatch, own)).strip()
    if subject and subject.verb is not Verb.YES:
        reply = Reply(request=next((p for p in found if isinstance(p, Command)), subject))
    else:
        reply = _judged(found, other, text)
    chat = [words for words in other if not prose.written_moves(words) + prose.hints(words)]
    return replace(reply, typed=text, words=" ".join(chat))


def only_greets(line: str) -> bool:
    read = phrases.read(line) or []
    return not line or (Courtesy.GREETING in read and not phrases.asks(read))


def _judged(found: list[Phrase], other: list[str], text: str) -> Reply:
    commands = list(dict.fromkeys(each for each in found if isinstance(each, Command)))
    commands.sort(key=lambda each: each.verb in (Verb.YES, Verb.NO))
    moves: list[Request] = [each for each in found if not isinstance(each, Command | Courtesy)]
    moves += [move for words in other for move in prose.written_moves(words)]
    hints = [hint for words in other for hint in prose.hints(words)]
    orders = list(filter(None, map(prose.hinted_command, other)))
    main = [each for each in commands if each.verb not in _EXTRAS]
    candidates = moves or [*main[:1]] or hints or [*commands, *orders][:1]
    if not candidates:
        silence = Trouble.NOT_FOUND if text else Trouble.NOTHING_TYPED
        only_thanks = Courtesy.THANKS in found and not other
        return Reply(request=Unreadable(Trouble.ONLY_THANKS if only_thanks else silence))

    forms = tuple(dict.fromkeys(map(str, candidates)))
    if flaw := next((each for each in candidates if isinstance(each, Unreadable)), None):
        return Reply(request=replace(flaw, attempts=(" ".join(forms),)))
    request = next((each for each in candidates if isinstance(each, Link)), candidates[0])
    beside = {each.verb for each in commands if each != request} - _EXTRAS - {Verb.YES}
    if forms[1:] or beside - _OBJECTIONS or len({each.verb for each in commands}) < len(commands):
        attempts = forms if isinstance(request, Choice) else ()
        return Reply(request=Unreadable(Trouble.SEVERAL, attempts=attempts))

    # Playing a move must not pass over another choice, or an order, in silence.
    rivals = isinstance(request, Choice) and {*map(str, hints + orders)} - {*forms, Verb.YES}
    is_doubted = bool(beside or rivals or request not in found)
    is_doubted |= isinstance(request, Choice) and Command(Verb.RULES) in commands
    extras = tuple(each for each in commands if each.verb in _EXTRAS and each != request)
    return Reply(request=request, certainty=_certainty(request, other, is_doubted), extras=extras)


def _certainty(request: Request, other: list[str], is_doubted: bool) -> Certainty:
    verb = request.verb if isinstance(request, Command) else None
    if verb in _HARMLESS or request == Command(Verb.VACATION):
        return Certainty.SURE
    if verb in _REFUSING:
        other = [re.sub(pattern("doubt.negation"), "", phrases.tidy(words)) for words in other]
    is_doubted |= verb is not Verb.SAY and any(map(prose.casts_doubt, other))
    if is_doubted or (other and verb in _EXACTING):
        return Certainty.ASKED
    # A "yes" may play a move, so other words hold it up as they would that move.
    return Certainty.HELD if other and verb in (None, Verb.YES) else Certainty.SURE
