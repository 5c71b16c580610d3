"""What can be told of a sentence that the grammar does not read. Nothing here plays a move."""

import re

from pbem.engine.board import CLASSIC
from pbem.inbound.grammar import arguments, sentences
from pbem.inbound.grammar.commands import Command, Pick, Request, Trouble, Unreadable, Verb
from pbem.inbound.grammar.sentences import CONTACT, DOUBT, LINK, PICK_WORD, STEPS, THEN, WORD_MOVE
from pbem.vocabulary import pattern, rank

# The number of a field, maybe with a slip of the finger.
NUMBER = r"(?<![\d:.])(?=[oil]?\d)[\doil]{3}"
TO = f" ?(?:[->x]|{pattern('doubt.to')}) ?"
_FIELD_LIKE = re.compile(rf"{NUMBER}(?![\d:]|[a-wyz]| ?[%€])")
_WALKING = re.compile(rf"{NUMBER}{TO}{NUMBER}\d*")
# Nothing but a step looks like this, or like what is left of one whose end was lost.
_BOTCHED = re.compile(
    rf"(?<![\w'])(?:start|s)(?:{TO}| )?{NUMBER}|^{pattern('notation.home')} \d{{3}} .*{NUMBER}\b"
    r"|^\W*(?:[st]|x ?s?|t ?[ilo]|t\d+|(?:s|start) ?-.{0,4})\W*$"
)
_CLAUSE_END = rf"(?= ?(?:$|[,.!?:(-]|{pattern('courtesy.filler', 'doubt.other')}))"
_CHOOSING = pattern("doubt.choosing")
_PICK = re.compile(
    rf"(?:{PICK_WORD}#?|(?<!\S)#)([1-9])(?![\w:]|[.,]\d)"
    rf"|(?:^|{_CHOOSING}\W+)([1-5])(?!.\d){_CLAUSE_END}"
    rf"|{_CHOOSING} ({pattern('arguments.ordinals')})(?: one| {PICK_WORD}|{_CLAUSE_END})"
)
_WORD_MOVE = re.compile(rf"(?:{WORD_MOVE.pattern}){_CLAUSE_END}")
_GAME = re.compile(pattern("doubt.game"))
_OPENING = re.compile(rf"\W*(?:ps\W+)?(?:{pattern('doubt.opening')}|{_GAME.pattern})")
_AMENDING = re.compile(rf"\?|{pattern('commands.hold')}(?: \w+)? ?\d|^{NUMBER}$|^{THEN}.{{0,7}}$")


def written_moves(words: str) -> list[Request]:
    """The steps and move links in a sentence; or that something like a step is amiss."""
    links = [sentences.choice(link[0]) for link in LINK.finditer(words)]
    words = CONTACT.sub(" contact ", LINK.sub(" link ", words))
    runs = [run[0] for run in STEPS.finditer(words) if not _is_range(run[0])]
    rest = re.sub(THEN, " ", STEPS.sub(" ", words))
    has_leftovers = _names_field(rest) or (runs and re.search(r"\d\d|\b[stx]\b", rest))
    is_debris = has_leftovers and not re.search(r"[^\W\d]{3}", rest)
    is_botched = _BOTCHED.search(rest) and not _WORD_MOVE.match(words)
    if is_debris or is_botched or not all(map(_is_range, _WALKING.findall(rest))):
        return [Unreadable(Trouble.PARTLY_UNDERSTOOD, words)]
    return [*links, *map(sentences.choice, runs)]


def hints(words: str) -> list[Request]:
    """Words and numbers that may be a move, or may be small talk."""
    words = CONTACT.sub(" contact ", words)
    named = map("".join, _PICK.findall(words))
    picks = (Pick(rank("arguments.ordinals", each) or int(each)) for each in named)
    return [*map(sentences.choice, _WORD_MOVE.findall(words)), *picks]


def hinted_command(words: str) -> Request | None:
    """A command that the sentence begins with, and that can be no small talk."""
    command, _ = arguments.command_at(re.sub(r"^p\.? ?s\W+", "", words), 0) or (None, 0)
    match command:
        case Command(Verb.VACATION) if re.search(r"\d", words):
            return Command(Verb.VACATION)  # Its refusal says how to write the days.
        case Command(Verb.NEW | Verb.INVITE) if "@" in words:
            return Unreadable(Trouble.PARTLY_UNDERSTOOD, words)
        case Command(Verb.YES | Verb.NO | Verb.CANCEL | Verb.STOP) | Command(_, (_, *_)):
            return command
    return None


def casts_doubt(words: str) -> bool:
    """Whether it questions a move that stands beside it, takes it back or would change it."""
    if DOUBT.search(words) or _AMENDING.search(words):
        return True
    words = CONTACT.sub(" contact ", words)
    if _OPENING.match(words):
        return bool(_GAME.search(words) or _FIELD_LIKE.search(words))
    return _names_field(words) and bool(re.search(rf"^\d|{THEN}|{_GAME.pattern}", words))


def _names_field(words: str) -> bool:
    names = _FIELD_LIKE.findall(words)
    return any(not n.isdecimal() or CLASSIC.canonical(int(n)) in CLASSIC.fields for n in names)


def _is_range(words: str) -> bool:
    """As in "150-180 guests": two numbers, of which neither is a field."""
    return bool(_WALKING.fullmatch(words)) and not _names_field(words)
