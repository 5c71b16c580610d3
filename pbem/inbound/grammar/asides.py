"""Adds to a reply what people say in sentences: who they are, and that they are at a loss."""

import re
from collections.abc import Sequence
from dataclasses import replace

from pbem.inbound.grammar import footers, particulars, phrases, reply, signatures
from pbem.inbound.grammar.arguments import ADDRESS
from pbem.inbound.grammar.commands import NOTHING, Command, Verb
from pbem.inbound.grammar.reply import Certainty, Reply
from pbem.vocabulary import pattern

_RULES = Command(Verb.RULES)
_ASKS_FOR_RULES = re.compile(pattern("questions.rules"))
_ASKS_FOR_HELP = re.compile(pattern("questions.help"))
# A long letter that happens to hold such words is about something else.
_LONGEST_QUESTION = 400
_INVITING = re.compile(rf"(?i)^.*?{pattern('commands.new', 'commands.invite')}:?")
_JOINING = re.compile(rf"(?i)^(?:[\s,;&]|{pattern('arguments.with')}(?= ))*")
_MEMBER = re.compile(rf"(?i)<({ADDRESS.pattern})>|\S+@[^\s,;]+|\bbot\b(?::\w+)?")


def with_particulars(first: Reply, typed: Sequence[str], author: str) -> Reply:
    own = list(footers.removed(typed))
    wishes, left = particulars.taken_from(own, signatures.names_of(author))
    if not wishes:
        return first
    rest = replace(reply.read(left, None, author), typed=first.typed)
    commands = tuple(dict.fromkeys(each.command for each in wishes))
    is_clear = all(each.is_clear for each in wishes)
    is_clear &= len({each.verb for each in commands}) == len(commands)
    if rest.request in NOTHING:
        certainty = Certainty.SURE if is_clear and not rest.words else Certainty.ASKED
        return replace(rest, request=commands[0], extras=commands[1:], certainty=certainty)
    if is_clear and not any(each.is_label for each in wishes):
        return replace(rest, extras=rest.extras + commands)
    # Beside a move it would be asked back with every turn, if it is a signature after all.
    return replace(first, queried=commands) if isinstance(first.request, Command) else first


def with_questions(read: Reply) -> Reply:
    words = phrases.tidy(read.words) if len(read.words) <= _LONGEST_QUESTION else ""
    wants_rules = _ASKS_FOR_RULES.search(words)
    if read.request in NOTHING and (wants_rules or _ASKS_FOR_HELP.search(words)):
        request = _RULES if wants_rules else Command(Verb.HELP)
        return replace(read, request=request, certainty=Certainty.SURE)
    if wants_rules and _RULES not in (read.request, *read.extras):
        return replace(read, extras=(*read.extras, _RULES))
    return read


def with_names(read: Reply, typed: Sequence[str]) -> Reply:
    """The grammar reads lower-case words, so the guests' names are fetched from what was typed."""
    command = read.request
    if not (isinstance(command, Command) and command.verb in (Verb.NEW, Verb.INVITE)):
        return read
    listed = (line for line in typed if "@" in line or not reply.only_greets(line))
    text, names, begin = _INVITING.sub("", " ".join(listed)), [], 0
    for member in _MEMBER.finditer(text):
        if member[1] and member[1].lower() in command.arguments:
            names.append(_JOINING.sub("", text[begin : member.end()]))
        begin = member.end()
    return replace(read, request=replace(command, names=tuple(names)))
