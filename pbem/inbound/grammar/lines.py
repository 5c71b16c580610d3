"""Sorts the typed lines of a reply into commands, table talk, signature and other words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from pbem.engine.board import START
from pbem.engine.moves import Move, Walk
from pbem.inbound.grammar import arguments, prose, sentences, signatures, talk
from pbem.inbound.grammar.commands import Command, Pick, Request, Unreadable, Verb
from pbem.inbound.grammar.sentences import Courtesy, Phrase
from pbem.vocabulary import pattern

# A line of this length may have been broken by the mail program and not by its writer.
WRAPPED = 60
_RULE = re.compile(r"(?:[-_=*~+#—–─] ?){2,}")
_MOST_STEPS = 3
_UNFINISHED = re.compile(pattern("doubt.unfinished") + "$")
_LISTS_ON = re.compile(rf"(?:,|{pattern('arguments.with')})$")
_NUMBERED = re.compile(r"\(?\d[.):]")
_SIGN_OFF = {Courtesy.THANKS, Courtesy.FAREWELL}
# The other courtesies are harmless only in a sentence with a command.
_STANDING_ALONE = {Courtesy.GREETING, Courtesy.LABEL, Courtesy.NAME, *_SIGN_OFF}


@dataclass(slots=True)
class Lines:
    own_names: frozenset[str]
    typed: list[str] = field(default_factory=list)
    """All but those that a program has added."""
    requests: list[Request] = field(default_factory=list)
    """What the strict grammar has read."""
    other: list[str] = field(default_factory=list)
    """The sentences that it has not, as they were typed."""
    messages: list[str] = field(default_factory=list)
    doubtful: bool = False
    thanks: bool = False
    _last: Phrase | None = None
    """The latest request or sign-off, unless other words have followed it."""
    _signed: bool = False
    _below_footer: bool = False

    def sort(self, lines: Sequence[str], subject: Command | None) -> None:
        if subject:
            self._take([subject], "")
        at = 0
        while at < len(lines):
            footer = signatures.footer_length(lines[at:], below_footer=self._below_footer)
            footer = 0 if talk.MESSAGE.match(lines[at]) else footer
            self._below_footer |= bool(footer)
            length = footer or self._sort_next(lines[at:], lines[at - 1] if at else "")
            self.typed += [] if footer or _RULE.fullmatch(lines[at]) else lines[at : at + length]
            at += length

    def _sort_next(self, lines: Sequence[str], before: str) -> int:
        """Returns how many lines it has dealt with."""
        line, runs_on = lines[0], self._runs_on(before)
        if not line:
            return 1
        if _RULE.fullmatch(line):  # What follows is a signature, and often a disclaimer.
            self._signed = self._below_footer = True
            return 1
        if not (self._signed or runs_on) and (said := talk.begins(lines, self.own_names)):
            self._take_line(said.before, before)
            self.messages += [said.message] if said.message else []
            self.doubtful, self._last = self.doubtful or said.doubtful, None
            return said.length
        if self._signed:
            self._hear_in_signature(line)
        elif (dated := self._dated(line, before)) is not None:
            self.requests[-1] = self._last = dated
        elif not self._lists_players(line, before):
            self._signed = self._begins_signature(lines)
            if not self._signed:
                self._take_line(line, before, runs_on=runs_on)
        return 1

    def _take_line(self, line: str, before: str, *, runs_on: bool = False) -> None:
        follows_words = False
        for typed in sentences.split(line):
            phrases = None if runs_on else sentences.read(typed, self.own_names)
            # Notation is unmistakable, but a word or a number may be part of the chat.
            is_chat = follows_words and any(isinstance(p, Pick | Command) for p in phrases or ())
            if self._signed:
                self._hear_in_signature(typed)
            elif phrases is None or is_chat or not (_counts(phrases) or phrases == []):
                self.other.append(typed)
                self._last, follows_words = None, True
            else:
                self._take(phrases, typed, apart=not before)
            runs_on = False

    def _take(self, phrases: list[Phrase], typed: str, *, apart: bool = False) -> None:
        if pictures := "".join(filter(sentences.is_picture, sentences.tidy(typed))):
            self.other.append(pictures)
        self.doubtful |= phrases[-1:] == [Courtesy.THEN]
        # "Hold 2 S-310" may mean "hold that move".
        self.doubtful |= any(
            isinstance(a, Command) and a.arguments and isinstance(b, Move)
            for a, b in pairwise(phrases)
        )
        self.thanks |= Courtesy.THANKS in phrases
        for phrase in phrases:
            if not isinstance(phrase, Courtesy):
                joined = None if _NUMBERED.match(typed) else self._joined(phrase, apart=apart)
                self.requests[-1 if joined else len(self.requests) :] = [joined or phrase]
                self._last = None if _NUMBERED.match(typed) else joined or phrase
            elif phrase in _SIGN_OFF:
                self._last = phrase
        # Above everything else, "Thanks Ben" is a greeting.
        is_named = phrases[-1:] == [Courtesy.NAME] and bool(self.requests or self.other)
        self._signed = self._last is Courtesy.FAREWELL or (self._last in _SIGN_OFF and is_named)

    def _joined(self, move: Request, *, apart: bool) -> Move | None:
        """Lines of steps that follow each other are one move, unless they look like a choice."""
        last = self._last
        if not (isinstance(last, Move) and last.steps and isinstance(move, Move) and move.steps):
            return None
        # Outlook makes a paragraph of every line, so single steps may stand apart.
        is_choice = apart and (len(move.steps) > 1 or (len(last.steps) > 1 and _enters(move)))
        steps = last.steps + move.steps
        return None if is_choice or len(steps) > _MOST_STEPS else Move(steps)

    def _lists_players(self, line: str, before: str) -> bool:
        """A list goes on below a bare `new`, or where its line shows that it is unfinished."""
        command, listed = self._last, arguments.players(sentences.tidy(line))
        if not (
            isinstance(command, Command) and command.verb in (Verb.NEW, Verb.INVITE) and listed
        ):
            return False
        is_list = before and arguments.command_at(sentences.tidy(before), 0) is None
        goes_on = is_list or _LISTS_ON.search(before) or len(before) >= WRAPPED
        is_own = self.own_names.issuperset(signatures.names_in(re.split("[<@]", line)[0]) or "?")
        if is_own or (command.arguments and not goes_on):
            return False
        self.requests[-1] = self._last = replace(command, arguments=command.arguments + listed)
        return True

    def _dated(self, line: str, before: str) -> Command | None:
        """A vacation whose first day stands on the line below it."""
        if not (isinstance(self._last, Command) and self._last.verb is Verb.VACATION):
            return None
        words = f"{sentences.tidy(before)} {sentences.tidy(line)}"
        command, end = arguments.command_at(words, 0) or (None, 0)
        return command if end == len(words) else None

    def _begins_signature(self, lines: Sequence[str]) -> bool:
        line = lines[0]
        said = [sentences.read(typed, self.own_names) for typed in sentences.split(line)]
        is_salutation = line.endswith((",", ":", "!")) and not self.requests
        if is_salutation or any(set(phrases or ()) - {Courtesy.NAME} for phrases in said):
            return False
        is_due = self._last in _SIGN_OFF and signatures.is_card(line) and not re.search(r"\d", line)
        return is_due or signatures.is_name(line, self.own_names) or signatures.begins_card(lines)

    def _hear_in_signature(self, line: str) -> None:
        """Nothing here is a command. But what can be no part of a signature counts as words."""
        phrases = sentences.read(line, self.own_names)
        if sentences.asks(phrases):
            is_number = line.isdigit() or all(map(self._is_number, phrases or ()))
            is_idle = is_number or signatures.is_opt_out(line)
        else:
            is_slip = len(line) <= len("S-21O x2OO") and prose.written_moves(sentences.tidy(line))
            is_idle = _counts(phrases or []) or (signatures.is_card(line) and not is_slip)
        if not (is_idle or signatures.is_name(line, self.own_names)):
            self.other.append(line)

    def _is_number(self, phrase: Phrase) -> bool:
        """As "205-208" is, unless a step of the move has just landed on 205."""
        steps = (step for move in self.requests if isinstance(move, Move) for step in move.steps)
        reached = {START, *(step.landing for step in steps if isinstance(step, Walk))}
        first = phrase.steps[0] if isinstance(phrase, Move) and phrase.steps else None
        is_walk = isinstance(first, Walk) and first.origin not in reached
        return is_walk or isinstance(phrase, Unreadable)

    def _runs_on(self, before: str) -> bool:
        """Whether the sentence in the line before goes on in this one."""
        if not (before[-1:].isalpha() and self.other and before.endswith(self.other[-1])):
            return False
        return len(before) >= WRAPPED or bool(_UNFINISHED.search(before.lower()))


def _counts(phrases: list[Phrase]) -> bool:
    return sentences.asks(phrases) or bool(_STANDING_ALONE & set(phrases))


def _enters(move: Move) -> bool:
    return isinstance(move.steps[0], Walk) and move.steps[0].origin == START
