"""What can be told of a sentence that the grammar does not read. Nothing here plays a move."""

import re

from pbem.engine import board, notation
from pbem.engine.errors import MalformedError
from pbem.inbound.grammar import arguments, sentences
from pbem.inbound.grammar.commands import Command, Pick, Request, Trouble, Unreadable, Verb
from pbem.inbound.grammar.sentences import CONTACT, DOUBT, LINK, PICK_WORD, STEPS, THEN, WORD_MOVE
from pbem.vocabulary import pattern

_NUMBER = r"(?<![\d:.])(?=[oil]?\d)[\doil]{3}"
_FIELD_LIKE = re.compile(rf"{_NUMBER}(?![\d:]|[a-wyz]| ?[%€])")
_TO = f" ?(?:[->x]|{pattern('doubt.to')}) ?"
# Nothing but a step looks like this, even with a slip of the finger.
_ENTERING = re.compile(rf"(?<![\w'])(?:start|s)(?:{_TO}| )?{_NUMBER}")
_WALKING = re.compile(rf"{_NUMBER}{_TO}{_NUMBER}\d*")
_HOME = re.compile(rf"{pattern('notation.home')} \d{{3}}(?!\d)")
_ANY_STEP = re.compile(
    rf"(?:(?<![\w'])(s|{_NUMBER})(?:tart)?(?:{_TO}| )?)?({_NUMBER})"
    rf"(?: ?x ?(s|{_NUMBER}))?|\bt ?([1-9])\b"
)
_SLIPS = str.maketrans("oil", "011")
_LOOSE_END = re.compile(r"\W*(?:[st]|x ?s?|t ?[ilo]|t\d+|(?:s|start) ?-.{0,4}|(?<=,))\W*")
_ORDINALS = arguments.ranked("ordinals")
_CLAUSE_END = rf"(?= ?(?:$|[,.!?:(-]|{pattern('courtesy.filler', 'doubt.other')}))"
_CHOOSING = pattern("doubt.choosing")
_PICK = re.compile(
    rf"(?:{PICK_WORD}#?|(?<!\S)#)([1-9])(?![\w:]|[.,]\d)|(?:^|{_CHOOSING}\W+)([1-5])(?!.\d){_CLAUSE_END}"
    rf"|{_CHOOSING} ({'|'.join(_ORDINALS)})(?: (?:one|{PICK_WORD})|{_CLAUSE_END})"
)
_WORD_MOVE = re.compile(rf"(?:{WORD_MOVE.pattern}){_CLAUSE_END}")
_OPENING = re.compile(rf"\W*(?:ps\W+)?(?:{pattern('doubt.opening', 'doubt.game')})")
_GAME = re.compile(pattern("doubt.game"))
_COUNTED_HOLD = re.compile(rf"{pattern('commands.hold')}(?: \w+)? ?\d")


def written_moves(words: str) -> list[Request]:
    """The steps and move links in a sentence; or what is amiss with something like a step."""
    links = [sentences.choice(link[0]) for link in LINK.finditer(words)]
    words = CONTACT.sub(" contact ", LINK.sub(" link ", words))
    runs = [run[0] for run in STEPS.finditer(words) if not _is_range(run[0])]
    rest = STEPS.sub(" ", words)
    bare = re.sub(THEN, " ", rest)
    is_wordless = not re.search(r"[^\W\d]{3}", bare)
    is_debris = (
        (is_wordless and (_names_field(bare) or (runs and re.search(r"\d\d|\b[stx]\b", bare))))
        or _LOOSE_END.fullmatch(bare)
        or (_HOME.match(words) and _names_field(WORD_MOVE.sub("", words)))
    )
    walks = (walk[0] for walk in _WALKING.finditer(rest))
    if is_debris or _ENTERING.search(rest) or not all(map(_is_range, walks)):
        return [Unreadable(Trouble.PARTLY_UNDERSTOOD, words, _objection(words))]
    return [*links, *map(sentences.choice, runs)]


def hinted_choices(words: str) -> list[Request]:
    """Words and numbers that may be a move, or may be small talk."""
    words = CONTACT.sub(" contact ", words)
    picks = [
        Pick(int(digit or choice or arguments.rank_of(ordinal, _ORDINALS)))
        for digit, choice, ordinal in _PICK.findall(words)
    ]
    return [*map(sentences.choice, _WORD_MOVE.findall(words)), *picks]


def hinted_command(words: str) -> Command | Unreadable | None:
    """A command that the sentence begins with, and that can be no small talk."""
    words = re.sub(r"^p\.? ?s\W+", "", words)
    command, _ = arguments.command_at(words, 0) or (None, 0)
    if command and command.verb is Verb.VACATION and re.search(r"\d", words):
        return Command(Verb.VACATION)  # Its refusal says how to write the days.
    if command and command.verb in (Verb.NEW, Verb.INVITE) and "@" in words:
        return Unreadable(Trouble.PARTLY_UNDERSTOOD, words)
    is_answer = command and command.verb in (Verb.YES, Verb.NO, Verb.CANCEL, Verb.STOP)
    return command if command and (command.arguments or is_answer) else None


def casts_doubt(words: str) -> bool:
    """Whether it questions a move that stands beside it, takes it back or would change it."""
    if "?" in words or DOUBT.search(words) or _COUNTED_HOLD.search(words):
        return True
    words = CONTACT.sub(" contact ", words)
    names_field, names_thing = _names_field(words), bool(_GAME.search(words))
    if names_field and (names_thing or re.search(THEN, words)):
        return True
    if _OPENING.match(words):
        return names_thing or bool(
            _FIELD_LIKE.search(words) or re.fullmatch(rf"\W*{THEN}.{{0,7}}", words)
        )
    return bool(re.fullmatch(_NUMBER, words)) or (
        words[:1].isdigit() and (names_field or names_thing)
    )


def mended(words: str) -> str:
    """The steps that words like "S-31O, then 315" probably stand for."""
    steps: list[str] = []
    landing = ""
    for origin, target, beam, place in _ANY_STEP.findall(CONTACT.sub(" ", words)):
        origin, target, beam = (name.translate(_SLIPS) for name in (origin, target, beam))
        if place:
            steps.append(f"t{place}")
        elif _names_field(target) and (origin or landing):
            steps.append(f"{origin or landing}-{target}" + (f"x{beam}" if beam else ""))
            landing = target
    return " ".join(steps)


def _objection(words: str) -> MalformedError | None:
    """The engine's, which would only confuse if the sentence did not begin as a move."""
    try:
        notation.read(words)
    except MalformedError as error:
        return error if STEPS.match(words) or _ENTERING.match(words) else None
    return None


def _names_field(words: str) -> bool:
    """A letter among the digits is taken for a slip."""
    return any(
        not name.isdecimal() or board.CLASSIC.canonical(int(name)) in board.CLASSIC.fields
        for name in _FIELD_LIKE.findall(words)
    )


def _is_range(words: str) -> bool:
    """As in "150-180 guests": two numbers, of which neither is a field."""
    return bool(_WALKING.fullmatch(words)) and not _names_field(words)
