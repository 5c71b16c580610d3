"""Decides what the typed lines of a reply ask for, taken together.

A wrong refusal costs the player one more mail, and a wrong move cannot be taken back. So a mail
is acted on only if it holds one request, and nothing else in it looks like part of another.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pbem.engine.moves import Answer, Move
from pbem.inbound.grammar import commands, links, phrases, sentences
from pbem.inbound.grammar.commands import Command, Link, Pick, Request, Trouble, Unreadable, Verb

_MAX_STEPS = 3
# A line of this length may have been broken by the mail program and not by its writer.
WRAPPED = 60


@dataclass(frozen=True, slots=True)
class _Sentence:
    typed: str
    words: str
    request: Request | None
    paragraph: int
    in_signature: bool

    @property
    def has_steps(self) -> bool:
        return isinstance(self.request, Move) and bool(self.request.steps)


def find_request(lines: Sequence[str]) -> tuple[Request, str | None]:
    """The request, and "de" if it was made in German words."""
    if not lines:
        return Unreadable(Trouble.NOTHING_TYPED), None
    said = list(_sentences(lines))
    request = _flaw(said) or _only_request(said) or Unreadable(Trouble.NOT_FOUND, "\n".join(lines))
    if isinstance(request, Command):
        return with_players(request, lines), request.language
    in_german = any(s.request and phrases.GERMAN_CHOICE.search(s.words) for s in said)
    return request, "de" if in_german else None


def with_players(command: Command, lines: Sequence[str]) -> Command:
    """Adds to `new` or `invite` the players on lines of their own, above any signature."""
    if command.verb not in (Verb.NEW, Verb.INVITE):
        return command
    players = list(command.arguments)
    for sentence in _sentences(lines):
        asked = sentence.request
        if isinstance(asked, Command) and asked.verb is command.verb:
            listed = asked.arguments
        else:
            listed = commands.players(sentence.words.replace(",", " ")) or ()
        if sentence.in_signature or (players and not listed and not asked):
            break
        # A subject may be repeated in the body, but several computer players can be alike.
        players += [name for name in listed if name not in command.arguments]
    return replace(command, arguments=tuple(players))


def _sentences(lines: Sequence[str]) -> Iterator[_Sentence]:
    paragraph, in_signature, has_request, before = 0, False, False, ""
    for line in lines:
        paragraph += not line
        pasted, rest = links.take_from(line)
        for link in pasted:
            yield _Sentence(line, "", _beside(link, rest), paragraph, in_signature)
        follows_prose = False
        for number, typed in enumerate([] if pasted else sentences.split(line)):
            words = sentences.tidy(typed)
            request = sentences.read(words)
            # Notation is unmistakable; a word or a number is a request only where one is expected.
            if not phrases.STEP.search(words):
                is_chatty = isinstance(request, Pick | Command) and (in_signature or follows_prose)
                if is_chatty or (number == 0 and runs_on(before)):
                    request = None
            if words:
                yield _Sentence(typed, words, request, paragraph, in_signature)
            sign_off = phrases.SIGN_OFF.fullmatch(words)
            in_signature |= bool(sign_off and (has_request or not sign_off["thanks"]))
            has_request |= request is not None
            follows_prose |= not (request or sign_off or phrases.LEAD.fullmatch(f"{words},"))
        before = line


def runs_on(line: str) -> bool:
    """Whether the sentence in this line goes on in the next, which may then be just "pass"."""
    if not line[-1:].isalpha():
        return False
    words = sentences.tidy(line)
    if phrases.LEAD.fullmatch(words):
        return False
    return len(line) >= WRAPPED or bool(phrases.UNFINISHED.search(words))


def _beside(link: Link | Unreadable, rest: str) -> Request:
    """A link counts if its line says nothing else, or spells out the same move."""
    if isinstance(link, Unreadable):
        return link
    words = sentences.tidy(rest)
    readings = (words, f"{words} {link.choice}", f"{link.choice} {words}")
    if any(sentences.read(reading.strip()) == link.choice for reading in readings):
        return link
    return Unreadable(Trouble.PARTLY_UNDERSTOOD, f"{link} {rest.strip()}")


def _flaw(said: Sequence[_Sentence]) -> Unreadable | None:
    """The first sentence that is a botched request, or that casts doubt on a good one."""
    asking = [at for at, sentence in enumerate(said) if sentence.request]
    moving = {at for at in asking if isinstance(said[at].request, Move | Answer | Link)}
    choosing = moving | {at for at in asking if isinstance(said[at].request, Pick)}
    for at, sentence in enumerate(said):
        words, adjoining = sentence.words, bool(moving & {at - 1, at + 1})
        if isinstance(sentence.request, Unreadable):
            return sentence.request
        if sentence.request:
            continue
        # Whoever writes "Stop! That was the wrong move." does not want to be left without mail.
        if at and said[at - 1].request == Command(Verb.STOP) and phrases.MISTAKE.search(words):
            return Unreadable(Trouble.PARTLY_UNDERSTOOD, f"{said[at - 1].typed} {sentence.typed}")
        if choosing and sentences.is_counted_order(words):
            return Unreadable(Trouble.SEVERAL, sentence.typed)
        if asking and at > asking[0] and phrases.SECOND_THOUGHT.match(words):
            return Unreadable(Trouble.PARTLY_UNDERSTOOD, sentence.typed)
        if _casts_doubt(said, at, choosing):
            return Unreadable(Trouble.PARTLY_UNDERSTOOD, sentence.typed)
        if at + 1 in asking and phrases.DOUBTFUL_OPENING.search(words.rstrip("?")):
            return Unreadable(Trouble.PARTLY_UNDERSTOOD, f"{sentence.typed} {said[at + 1].typed}")
        if sentence.in_signature and not _is_afterthought(words):
            continue
        if sentences.is_attempt(words) or (
            moving and sentences.is_fragment(words, adjoining=adjoining)
        ):
            return sentences.botched(words, sentence.typed)
    return None


def _casts_doubt(said: Sequence[_Sentence], at: int, choosing: set[int]) -> bool:
    """Farther from the move, the same words are chat."""
    words = said[at].words
    if at - 1 in choosing and sentences.amends(words, said[at - 1].request):
        return True
    if at + 1 in choosing and phrases.QUESTION.fullmatch(words):
        return True
    return bool(choosing and phrases.POSTSCRIPT.match(words) and phrases.OTHER_PICK.search(words))


def _is_afterthought(words: str) -> bool:
    """Whether a line below the farewell concerns the game, and not the writer's address."""
    walk = phrases.WALKING.match(words)
    begins_with_fields = walk and walk[1]
    return bool(
        begins_with_fields or phrases.POSTSCRIPT.search(words) or phrases.ENTERING.search(words)
    )


def _only_request(said: Sequence[_Sentence]) -> Request | None:
    requests = list(_requests(said))
    # Beside anything else, "Yes!" is an exclamation.
    requests = [r for r in requests if r != Command(Verb.YES)] or requests
    verbs = {r.verb for r in requests if isinstance(r, Command)}
    if Verb.NEW in verbs:  # Then "invite …" lists the players of the new game.
        requests = [r for r in requests if not (isinstance(r, Command) and r.verb is Verb.INVITE)]
    forms = list(dict.fromkeys(map(str, requests)))
    if len(forms) > 1:
        return Unreadable(Trouble.SEVERAL, "\n".join(forms))
    return next((r for r in requests if isinstance(r, Link)), requests[0] if requests else None)


def _requests(said: Sequence[_Sentence]) -> Iterator[Request]:
    run: list[_Sentence] = []
    for sentence in said:
        if sentence.has_steps:
            run.append(sentence)
            continue
        yield from _moves(run)
        run = []
        if sentence.request:
            yield sentence.request
    yield from _moves(run)


def _moves(run: Sequence[_Sentence]) -> list[Move]:
    """Lines of steps that follow each other are one move, unless they look like a choice."""
    moves = [sentence.request for sentence in run if isinstance(sentence.request, Move)]
    steps = tuple(step for move in moves for step in move.steps)
    if len(moves) < 2 or len(steps) > _MAX_STEPS:
        return moves
    if any(sentences.is_numbered(sentence.words) for sentence in run):
        return moves
    # Outlook makes a paragraph of every line, so single steps may stand apart.
    if run[0].paragraph != run[-1].paragraph and len(steps) > len(moves):
        return moves
    return [Move(steps)]
