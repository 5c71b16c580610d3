"""What a reply asks for, taken as a whole, and how sure that is.

Only the strict grammar can make a move play at once, and only if it reads every line. The lists
of doubtful words can merely make a held move an asked one, so a gap in them plays nothing unseen.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from pbem import vocabulary
from pbem.inbound.grammar import prose, sentences, signatures
from pbem.inbound.grammar.commands import Choice, Command, Link, Request, Trouble, Unreadable, Verb
from pbem.inbound.grammar.lines import Lines
from pbem.vocabulary import pattern


class Certainty(StrEnum):
    SURE = "sure"
    HELD = "held"
    ASKED = "asked"


@dataclass(frozen=True, slots=True)
class Reply:
    request: Request
    certainty: Certainty = Certainty.SURE
    extras: tuple[Command, ...] = ()
    """The commands that go with the request."""
    typed: str = ""
    words: str = ""
    """The sentences that are neither command, courtesy nor signature."""
    language: str | None = None


# These can go with a move, or with another command.
_EXTRAS = {Verb.SAY, Verb.HOLD, Verb.CLEARINGS, Verb.VACATION, Verb.PAUSE, Verb.RESUME, Verb.BACK}
_EXTRAS |= {Verb.LANGUAGE, Verb.RECEIPTS, Verb.MAIL_ON}
# Beside a move, these are second thoughts.
_OBJECTIONS = {Verb.NO, Verb.CANCEL, Verb.STOP, Verb.HELP, Verb.REMATCH}
# These change nothing, or are confirmed in any case.
_HARMLESS = {Verb.HELP, Verb.BOARD, Verb.GAMES, Verb.CANCEL}
_HARMLESS |= {Verb.NEW, Verb.INVITE, Verb.RESIGN}
# With these, a negation is to be expected.
_REFUSING = {Verb.NO, Verb.DECLINE, Verb.STOP}
# Other words may well say when, or on what condition.
_EXACTING = {Verb.HOLD, Verb.CLEARINGS, Verb.VACATION}
_SAFE_GUESSES = (Command(Verb.CANCEL), Command(Verb.VACATION))
_NOTATION = [f"notation.{key}" for key in ("pass", "keep", "home", "touch")] + ["courtesy.pick"]


def read(typed: Sequence[str], *, subject: Command | None = None, author: str = "") -> Reply:
    """`author` is the writer's name and address, by which their signature is known."""
    names = signatures.names_in(author.rpartition("@")[0])
    lines = Lines(frozenset([*names, *(name[0] for name in names)]))
    lines.sort(typed, subject)
    other = [sentences.tidy(sentence) for sentence in lines.other]
    commands = _commands(lines)
    if subject and subject.verb is not Verb.YES:
        reply = Reply(next(command for command in commands if command.verb is subject.verb))
    else:
        reply = _of_choice(lines, other, commands) or _of_commands(lines, other, commands)
    language = next((command.language for command in commands if command.language), None)
    if language is None and isinstance(reply.request, Choice):
        language = _language_of(" ".join(typed).lower())
    chat = (typed for typed, words in zip(lines.other, other, strict=True) if _is_chat(words))
    return replace(
        reply, typed="\n".join(lines.typed).strip(), words=" ".join(chat), language=language
    )


def _commands(lines: Lines) -> list[Command]:
    commands = [request for request in lines.requests if isinstance(request, Command)]
    if listing := [command for command in commands if command.verb in (Verb.NEW, Verb.INVITE)]:
        # A subject may be repeated in the body, but several computer players can be alike.
        first, *more = sorted(listing, key=lambda command: command.verb is not Verb.NEW)
        added = (name for each in more for name in each.arguments if name not in first.arguments)
        merged = replace(first, arguments=(*first.arguments, *added))
        commands = [merged, *(command for command in commands if command not in listing)]
    if lines.messages:
        commands.append(Command(Verb.SAY, (" ".join(lines.messages),)))
    return list(dict.fromkeys(commands))


def _of_choice(lines: Lines, other: list[str], commands: list[Command]) -> Reply | None:
    """None if the reply holds nothing like a move."""
    stated = [request for request in lines.requests if not isinstance(request, Command)]
    written = [request for words in other for request in prose.written_moves(words)]
    hinted = [request for words in other for request in prose.hinted_choices(words)]
    found = [*stated, *written] or ([] if _main(commands) else hinted)
    if not found:
        return None
    forms = tuple(dict.fromkeys(map(str, found)))
    if flaw := next((each for each in found if isinstance(each, Unreadable)), None):
        as_typed = (typed for typed in lines.other if sentences.tidy(typed) == flaw.text)
        attempt = prose.mended(" ".join(forms).lower()) or forms[0]
        return Reply(replace(flaw, text=next(as_typed, flaw.text), attempts=(attempt,)))
    verbs = {command.verb for command in commands}
    extras = tuple(command for command in commands if command.verb in _EXTRAS)
    if len(forms) > 1 or verbs - _EXTRAS - _OBJECTIONS - {Verb.YES} or len(verbs) < len(commands):
        return Reply(Unreadable(Trouble.SEVERAL, "\n".join(forms), attempts=forms))
    is_doubtful = (
        lines.doubtful
        or not stated
        or verbs & _OBJECTIONS
        or any(str(hint) != forms[0] for hint in hinted)
        or any(prose.casts_doubt(words) or _hides_order(words) for words in other)
    )
    certainty = Certainty.ASKED if is_doubtful else Certainty.HELD if other else Certainty.SURE
    return Reply(
        next((each for each in found if isinstance(each, Link)), found[0]), certainty, extras
    )


def _of_commands(lines: Lines, other: list[str], commands: list[Command]) -> Reply:
    if not commands:
        if hint := next(filter(None, map(prose.hinted_command, other)), None):
            is_safe = isinstance(hint, Unreadable) or hint in _SAFE_GUESSES
            return Reply(hint, Certainty.SURE if is_safe else Certainty.ASKED)
        if lines.thanks and not other:
            return Reply(Unreadable(Trouble.ONLY_THANKS))
        return Reply(Unreadable(Trouble.NOT_FOUND if any(lines.typed) else Trouble.NOTHING_TYPED))
    main = _main(commands) or commands[:1]
    # Beside "accept", a "yes" says nothing new, nor does a "no" beside "cancel".
    request, *more = [each for each in main if each.verb not in (Verb.YES, Verb.NO)] or main
    extras = tuple(each for each in commands if each.verb in _EXTRAS and each is not request)
    verbs = [command.verb for command in commands]
    if more or len(set(verbs)) < len(verbs) or (extras and request.verb in (Verb.RESIGN, Verb.NEW)):
        return Reply(Unreadable(Trouble.SEVERAL))
    if request.verb in _REFUSING:
        other = [re.sub(pattern("doubt.negation"), "", words) for words in other]
    is_denied = Verb.NO in verbs and request.verb not in _REFUSING
    is_questioned = request.verb is not Verb.SAY and any(map(prose.casts_doubt, other))
    is_doubtful = lines.doubtful or is_denied or is_questioned
    if request.verb not in _HARMLESS and (is_doubtful or (other and request.verb in _EXACTING)):
        return Reply(request, Certainty.ASKED, extras)
    # A "yes" may play a move, so other words hold it up as they would that move.
    return Reply(
        request, Certainty.HELD if other and request.verb is Verb.YES else Certainty.SURE, extras
    )


def _is_chat(words: str) -> bool:
    return not (prose.written_moves(words) or prose.hinted_choices(words))


def _main(commands: list[Command]) -> list[Command]:
    return [command for command in commands if command.verb not in _EXTRAS]


def _hides_order(words: str) -> bool:
    """Playing the move would pass it over in silence."""
    hint = prose.hinted_command(words)
    return hint not in (None, Command(Verb.YES))


def _language_of(words: str) -> str | None:
    foreign = (code for code in vocabulary.LANGUAGES if code != "en")
    return next((c for c in foreign if re.search(pattern(*_NOTATION, language=c), words)), None)
