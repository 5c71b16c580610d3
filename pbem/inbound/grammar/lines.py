"""Sorts the typed lines of a reply into requests, signature and other words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from pbem.engine.moves import Move
from pbem.inbound.grammar import arguments, prose, sentences, signatures
from pbem.inbound.grammar.commands import Command, Pick, Request, Verb
from pbem.inbound.grammar.sentences import Courtesy, Phrase
from pbem.vocabulary import pattern

# A line of this length may have been broken by the mail program and not by its writer.
WRAPPED = 60
_MOST_STEPS = 3
_SIGN_OFF = {Courtesy.THANKS, Courtesy.FAREWELL}
_LISTING = (Verb.NEW, Verb.INVITE)
_RULE = re.compile(r"(?:[-_=*~+#—–─] ?){2,}")
_SAY = pattern("commands.say")
# Behind commands on its line, the mark needs its colon. "1. say: …" is an item of a list.
_TALK = re.compile(
    rf"(?:(?!\d\. )(.+?)(?:[,;.!–—-] ?| )(?={_SAY} ?:))??"
    rf"{_SAY}(?: ?(:)| (?!{pattern('doubt.idiom')})) ?(.*)",
    re.IGNORECASE,
)


@dataclass(slots=True)
class Lines:
    own_names: frozenset[str]
    typed: list[str] = field(default_factory=list)  # All but what a program has added.
    requests: list[Request] = field(default_factory=list)  # What the strict grammar has read.
    other: list[str] = field(default_factory=list)  # The sentences that it has not.
    doubtful: bool = False
    thanks: bool = False
    _last: Phrase | None = None  # The latest request or sign-off, unless words have followed.
    _signed: bool = False

    def sort(self, lines: Sequence[str], subject: Command | None) -> None:
        self._take([subject] if subject else [], "")
        own = list(signatures.without_footers(lines))
        self.typed = [line for line in own if not _RULE.fullmatch(line)]
        at = 0
        while at < len(own):
            before = own[at - 1] if at else ""
            at += self._talk(own[at:], before) or self._line(own[at:], before)

    def _line(self, lines: Sequence[str], before: str) -> int:
        line = lines[0]
        if self._lists_players(line, before):
            return 1
        if _RULE.fullmatch(line) or (not self._signed and self._begins_signature(lines)):
            self._signed = True
            return 1
        runs_on, follows_words = self._runs_on(before), False
        for typed in [line] if self._signed else sentences.split(line):
            phrases = None if runs_on else sentences.read(typed, self.own_names)
            # Notation is unmistakable, but a word or a number may be part of the chat.
            is_chat = follows_words and any(isinstance(p, Pick | Command) for p in phrases or ())
            if self._signed:
                is_idle = signatures.is_idle(
                    typed, self.own_names, " ".join(map(str, self.requests))
                )
                self.other += [] if is_idle else [typed]
            elif phrases is None or is_chat:
                self.other.append(typed)
                self._last, follows_words = None, True
            else:
                self._take(phrases, typed, apart=not before)
            runs_on = False
        return 1

    def _take(self, phrases: Sequence[Phrase], typed: str, *, apart: bool = False) -> None:
        if pictures := "".join(filter(sentences.is_picture, sentences.tidy(typed))):
            self.other.append(pictures)
        self.doubtful |= Courtesy.THEN in phrases[-1:]
        self.thanks |= Courtesy.THANKS in phrases
        is_numbered = re.match(r"\(?\d[.):]", typed)
        for phrase in phrases:
            if not isinstance(phrase, Courtesy):
                joined = None if is_numbered else self._joined(phrase, apart=apart)
                self.requests[-1 if joined else len(self.requests) :] = [joined or phrase]
                self._last = None if is_numbered else joined or phrase
            elif phrase in _SIGN_OFF:
                self._last = phrase
        # Above everything else, "Thanks Ben" is a greeting.
        is_named = Courtesy.NAME in phrases[-1:] and bool(self.requests or self.other)
        self._signed = self._last is Courtesy.FAREWELL or (self._last in _SIGN_OFF and is_named)

    def _joined(self, request: Request, *, apart: bool) -> Request | None:
        """Steps that follow each other are one move, unless they look like a choice of two."""
        match self._last, request:
            case Move(first), Move(more) if first and more and len(first + more) <= _MOST_STEPS:
                # Outlook makes a paragraph of every line, so single steps may stand apart.
                is_choice = apart and (more[1:] or (first[1:] and str(request)[0] == "S"))
                return None if is_choice else Move(first + more)
            case Command(verb, named) as last, Command(also, more) if {verb, also} <= {*_LISTING}:
                # A subject may be repeated in the body, but computer players can be alike.
                return replace(last, arguments=named + (() if more == named else more))
        return None

    def _lists_players(self, line: str, before: str) -> bool:
        """A list goes on below a bare `new`, or where its line shows that it is unfinished."""
        last, listed = self._last, arguments.players(sentences.tidy(line))
        if self._signed or not (isinstance(last, Command) and last.verb in _LISTING and listed):
            return False
        is_list = before and arguments.command_at(sentences.tidy(before), 0) is None
        goes_on = is_list or before.endswith(",") or len(before) >= WRAPPED or not last.arguments
        if not goes_on or signatures.names_of(re.split("[<@]", line)[0]) <= self.own_names:
            return False
        self._take([Command(last.verb, listed)], "")
        return True

    def _talk(self, lines: Sequence[str], before: str) -> int:
        """Takes a message to the table, and returns how many lines it has."""
        marked = None if self._signed or self._runs_on(before) else _TALK.match(lines[0])
        if not marked or None in map(sentences.read, sentences.split(marked[1] or "")):
            return 0
        self._line([marked[1] or ""], before)
        message = [marked[3]]
        for last, line in pairwise(lines):
            # Mail programs wrap at 72 columns or a little later.
            is_wrapped = line and len(last) <= 80 and len(f"{last} {line.split()[0]}") > 70
            if (any(message) and not is_wrapped) or not self._is_chat(line, any(message)):
                break
            self.doubtful |= bool(is_wrapped and last[-1] in ".!?")
            message.append(line)
        # What is not plainly behind the mark may be meant for us, and not for the table.
        unmarked = message[1:] if marked[2] else message
        self.doubtful |= any(prose.casts_doubt(sentences.tidy(line)) for line in unmarked)
        earlier = [r for r in self.requests if isinstance(r, Command) and r.verb is Verb.SAY]
        if said := " ".join(filter(None, [*(each.arguments[0] for each in earlier), *message])):
            self.requests = [r for r in self.requests if r not in earlier]
            self._take([Command(Verb.SAY, (said,))], "")
        return len(message)

    def _is_chat(self, line: str, goes_on: bool) -> bool:
        """A greeting may be a whole message, but one that follows a message is no part of it."""
        phrases = sentences.read(line, self.own_names)
        is_ours = sentences.asks(phrases) or prose.written_moves(sentences.tidy(line))
        return not (is_ours or (goes_on and phrases) or signatures.is_name(line, self.own_names))

    def _begins_signature(self, lines: Sequence[str]) -> bool:
        line = lines[0]
        said = [sentences.read(typed, self.own_names) for typed in sentences.split(line)]
        is_salutation = line.endswith((",", ":", "!")) and not self.requests
        if not line or is_salutation or any(set(some or ()) - {Courtesy.NAME} for some in said):
            return False
        is_due = self._last in _SIGN_OFF and signatures.is_card(line) and not re.search(r"\d", line)
        return is_due or signatures.is_name(line, self.own_names) or signatures.begins_card(lines)

    def _runs_on(self, before: str) -> bool:
        """Whether the sentence in the line before goes on in this one."""
        is_open = before[-1:].isalpha() and self.other and before.endswith(self.other[-1])
        is_cut = len(before) >= WRAPPED or re.search(pattern("doubt.unfinished") + "$", before)
        return bool(is_open and is_cut)
