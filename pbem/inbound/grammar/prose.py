"""What can be told of a sentence that the grammar does not read. Nothing here plays a move."""

import re

from pbem.inbound.grammar import arguments, phrases
from pbem.inbound.grammar.commands import Command, Pick, Request, Trouble, Unreadable, Verb
from pbem.inbound.grammar.phrases import CONTACT, DOUBT, LINK, STEPS, THEN, WORD_MOVE, tidy
from pbem.vocabulary import pattern, rank

# Three digits, maybe with a slip of the finger. The second digit of a field is at most 4.
NUMBER = r"(?<![\d:.])(?=[oil]?\d)[\doil]{3}"
TO = f" ?(?:[->x]|{pattern('doubt.to')}) ?"
_FIELD = rf"(?!.[5-9]){NUMBER}(?![\d:]|[a-wyz]| ?[%€])"
# A misspelt step, what is left of one whose end was lost, or a field with no word beside it.
_BOTCHED = re.compile(
    rf"(?<![\w'])(?:start|s)(?:{TO}| )?{NUMBER}|{_FIELD}{TO}{NUMBER}|{NUMBER}{TO}{_FIELD}"
    r"|^\W*(?:[st]|x ?s?|t ?[ilo]|t\d+|(?:s|start) ?-.{0,4})\W*$"
    rf"|^(?!.*[^\W\d]{{3}}).*{_FIELD}|^{pattern('notation.home')} \d{{3}} .*\d[oil]"
)
_CLAUSE_END = rf"(?= ?(?:$|[^\w\s'€%]|{pattern('courtesy.filler', 'doubt.other')}))"
_CHOOSING = pattern("doubt.choosing")
_PICK = re.compile(
    rf"(?:{phrases.PICK_WORD}#?|(?<!\S)#)([1-9])(?![\w:]|[.,]\d)"
    rf"|(?:^|\. |{_CHOOSING}\W+)([1-5])(?!.\d){_CLAUSE_END}"
    rf"|{_CHOOSING} ({pattern('arguments.ordinals')})(?: one| {phrases.PICK_WORD}|{_CLAUSE_END})"
    rf"|^(?:{phrases.PICK_WORD})?({pattern('arguments.numbers')})$"
)
_WORD_MOVE = re.compile(rf"(?:{WORD_MOVE.pattern}){_CLAUSE_END}")
_GAME = pattern("doubt.game")
# A question, an order to hold, a loose end, or more about the move's fields and pieces.
_AMENDING = re.compile(
    rf"\?|{pattern('commands.hold')}(?: \w+)? ?\d|^{NUMBER}$|^{THEN}.{{0,7}}$|{THEN}$"
    rf"|{_GAME}.*{_FIELD}"
    rf"|^\W*(?:ps\W+)?(?:{_GAME}|{_FIELD}|{pattern('doubt.opening')}.*(?:{_GAME}|{NUMBER}))"
)


def written_moves(sentence: str) -> list[Request]:
    """The steps and move links in a sentence; or that something like a step is amiss."""
    links = [phrases.choice(link[0]) for link in LINK.finditer(tidy(sentence))]
    words = CONTACT.sub(" contact ", LINK.sub(" link ", tidy(sentence)))
    if _BOTCHED.search(re.sub(THEN, " ", STEPS.sub(" ", words))):
        return [Unreadable(Trouble.PARTLY_UNDERSTOOD, sentence)]
    return [*links, *map(phrases.choice, STEPS.findall(words))]


def hints(sentence: str) -> list[Request]:
    """Words and numbers that may be a move, or may be small talk."""
    words = CONTACT.sub(" contact ", tidy(sentence))
    named = map("".join, _PICK.findall(words))
    picks = (Pick(_number(each)) for each in named)
    return [*map(phrases.choice, _WORD_MOVE.findall(words)), *picks]


def _number(word: str) -> int:
    return rank("arguments.ordinals", word) or rank("arguments.numbers", word) or int(word)


def hinted_command(sentence: str) -> Request | None:
    """A command that the sentence begins with, and that can be no small talk."""
    command, _ = arguments.command_at(re.sub(r"^p\.? ?s\W+", "", tidy(sentence)), 0) or (None, 0)
    match command:
        case Command(Verb.VACATION) if re.search(r"\d", sentence):
            return Command(Verb.VACATION)  # Its refusal says how to write the days.
        case Command(Verb.NEW | Verb.INVITE | Verb.UNINVITE) if "@" in sentence:
            return Unreadable(Trouble.PARTLY_UNDERSTOOD, sentence)
        case Command(Verb.YES | Verb.NO | Verb.CANCEL | Verb.STOP) | Command(_, (_, *_)):
            return command
    return None


def casts_doubt(sentence: str) -> bool:
    """Whether it questions a move that stands beside it, takes it back or would change it."""
    words = tidy(sentence)
    return bool(DOUBT.search(words) or _AMENDING.search(CONTACT.sub("contact", words)))
