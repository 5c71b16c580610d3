"""Reads one sentence of a reply: a request, a botched one, or just words."""

import re
import unicodedata

from pbem.engine import board, notation
from pbem.engine.errors import MalformedError
from pbem.engine.moves import Answer, Move, Touch
from pbem.inbound.grammar import commands, phrases
from pbem.inbound.grammar.commands import Command, Pick, Request, Trouble, Unreadable, Verb

_SENTENCE_END = re.compile(
    r"(?<=[.!?…])(?<!\b[nN][rRoO]\.)(?<!^\d\.)(?<!\b[tT]el\.)(?<!str\.)(?<!\bext\.) +"
)
# Outlook writes a link's target behind its text.
_LINK = re.compile(r"<(?:mailto|tel):[^<>]*>|\[(?:cid|image):[^\[\]]*\]|<?https?://\S+")
_SMILEY = re.compile(r"[:;]-?[()]+|[:;]-?[DP]\b|\^\^")
_ORNAMENT = re.compile(r"""[*`"„“”«»•]|(?<!\w)[_']|[_'](?!\w)|^- """)
_LIST_NUMBER = re.compile(r"\(?\d[.):] ?")
_BETWEEN_STEPS = re.compile(rf"(?:[ ,]|{phrases.AND_THEN})*")
_PICK = re.compile(
    r"(?:(?:option|suggestion|number|no|nr|nummer|vorschlag)\.?:? ?){0,2}[#(]? ?([1-9])\)?"
)
_HOME = re.compile(r"(?:home|heim) (?:\d{2,3}(?!\d)|alle?\b)(?!.*\d{4})")
_NO_SMALL_TALK = Verb.PAUSE, Verb.RESUME, Verb.STOP


def split(line: str) -> list[str]:
    """A line's sentences as they were typed, without links."""
    return [sentence for sentence in _SENTENCE_END.split(_LINK.sub(" ", line).strip()) if sentence]


def tidy(sentence: str) -> str:
    """Like the engine's, but it keeps commas, and drops emphasis and smileys."""
    sentence = _SMILEY.sub(" ", sentence).replace("’", "'")
    words = ", ".join(filter(None, map(notation.tidy, re.split("[,;]", sentence))))
    words = "".join(c for c in words if unicodedata.category(c) not in ("So", "Sk"))
    return " ".join(_ORNAMENT.sub("", words).split()).rstrip(".!, ")


def read(words: str) -> Request | None:
    """What a tidied sentence asks for, if that is all that it does."""
    return _steps(words) if phrases.STEP.search(words) else _plain_request(words)


def is_numbered(words: str) -> bool:
    return bool(_LIST_NUMBER.match(words))


def is_attempt(words: str) -> bool:
    """Whether a sentence that could not be read has notation in it all the same."""
    if phrases.ENTERING.search(words):
        return True
    if phrases.CONTACT.search(words):
        return False
    rest = _after_lead(words)
    if _HOME.match(rest) or commands.is_botched_invitation(rest):
        return True
    return any(
        walk[1] is None or _is_field(walk[1]) or _is_field(walk[2])
        for walk in phrases.WALKING.finditer(words)
    )


def is_fragment(words: str, *, adjoining: bool) -> bool:
    """Whether a sentence may be one more step of the move that the mail holds."""
    if phrases.CONTACT.search(words):
        return False
    if adjoining and phrases.LOOSE_END.fullmatch(words):
        return True
    numbers = phrases.FIELD_LIKE.findall(words)
    is_local_phone = re.search(r"\d{4}", words) and not any(map(_is_field, numbers))
    if not numbers or is_local_phone:
        return False
    has_words = re.search(r"[^\W\d]{3}", re.sub(phrases.AND_THEN, "", words))
    return bool(phrases.GAME_WORD.search(words) or (adjoining and not has_words))


def is_counted_order(words: str) -> bool:
    """A hold or a vacation with its number hardly stands anywhere by chance."""
    command = commands.read_command(notation.tidy(re.sub(r"^p\.? ?s\W+", "", words)))
    return bool(command and command.verb in (Verb.HOLD, Verb.VACATION) and command.arguments)


def amends(words: str, request: Request | None) -> bool:
    """Whether the words right after a move question it, or say that it should be different."""
    touches = isinstance(request, Move) and any(isinstance(step, Touch) for step in request.steps)
    return bool(
        phrases.QUESTION.fullmatch(words)
        or phrases.EXCEPTION.match(words)
        or phrases.OTHER_PICK.search(words)
        or phrases.COUNTED_HOLD.match(words)
        or phrases.STEP_IN_WORDS.match(words)
        or (phrases.SEQUEL.match(words) and _names_field(words))
        or (phrases.TOUCH_IN_WORDS.fullmatch(words) and not touches)
    )


def botched(words: str, typed: str) -> Unreadable:
    """The refusal of an attempt, with the engine's objection to it."""
    error = None
    try:
        notation.read(_after_lead(words))
    except MalformedError as malformed:
        error = malformed
    return Unreadable(Trouble.PARTLY_UNDERSTOOD, typed, error)


def _steps(words: str) -> Move | Answer | Unreadable | None:
    lead, *gaps, tail = phrases.STEP.split(words)
    if not (_is_harmless_lead(lead) and _is_harmless_tail(tail)):
        return None
    if not all(map(_BETWEEN_STEPS.fullmatch, gaps)):
        return None
    try:
        move = notation.read(" ".join(phrases.STEP.findall(words)))
    except MalformedError as error:
        return Unreadable(Trouble.PARTLY_UNDERSTOOD, words, error)
    return _before_remark(move, tail)


def _before_remark(move: Move | Answer, tail: str) -> Move | Answer | Unreadable | None:
    """The move, unless playing it would pass over something else that the sentence asks for."""
    remark = tail.strip(", -()")
    command = commands.read_command(notation.tidy(phrases.POLITE_END.sub("", remark)))
    if command and (command.arguments or command.verb in _NO_SMALL_TALK):
        return Unreadable(Trouble.SEVERAL, f"{move}\n{command}")
    return None if amends(remark, move) else move


def _is_harmless_lead(lead: str) -> bool:
    if phrases.HEDGE.search(lead):
        return False
    if _LIST_NUMBER.fullmatch(lead) or _BETWEEN_STEPS.fullmatch(lead):
        return True
    # "Sorry for the delay, my move: …" is plain enough, "You played: …" is not.
    earlier, _, clause = lead.rstrip(", ").rpartition(", ")
    if earlier and not _has_notation(earlier) and not _after_lead(clause):
        return True
    # A name needs no comma after it if a step follows, so the pattern is shown one.
    return not _after_lead(f"{lead}s-").removesuffix("s-")


def _is_harmless_tail(tail: str) -> bool:
    if not tail:
        return True
    if "?" in tail or phrases.HEDGE.search(tail) or _has_notation(tail):
        return False
    remark = re.match(r"(?:, | - | -(?=[a-z]{2})| ?\()(?=[a-z]{2}|i\b|\d\))", tail)
    if remark and phrases.SECOND_THOUGHT.match(tail, remark.end()):
        return False
    return bool(remark or phrases.COURTESY.match(tail))


def _has_notation(words: str) -> bool:
    signs = (phrases.FIELD_LIKE, phrases.GAME_WORD, phrases.OTHER_REQUEST, phrases.ENTERING)
    return any(sign.search(words) for sign in signs)


def _plain_request(words: str) -> Request | None:
    """A word or a number, which counts only if nothing but courtesy stands around it."""
    if words.endswith("?"):
        command = _whole(words.rstrip("? "))
        return command if command in (Command(Verb.HELP), Command(Verb.REMATCH)) else None
    lead = words[: len(words) - len(_after_lead(words))]
    if phrases.HEDGE.search(lead):
        return None
    # The lead may have swallowed the request itself, as in "Hi, yes".
    for start in reversed([0, *(gap.end() for gap in re.finditer("[ :]+", lead))]):
        rest = words[start:]
        end = phrases.POLITE_END.search(rest)
        if not end or phrases.HEDGE.search(end[0]) or phrases.OTHER_REQUEST.search(end[0]):
            continue
        if request := _whole(rest[: end.start()]):
            return request
    return _whole(_after_lead(words)) or _with_remark(_after_lead(words))


def _with_remark(words: str) -> Move | Answer | Unreadable | None:
    """As in "I pass, nothing to do here"."""
    head = re.split(", | - ", words, maxsplit=1)[0]
    request, tail = _whole(head), words[len(head) :]
    if isinstance(request, Move | Answer) and _is_harmless_tail(tail):
        return _before_remark(request, tail)
    return None


def _whole(words: str) -> Move | Answer | Pick | Command | None:
    if pick := _PICK.fullmatch(words):
        return Pick(int(pick[1]))
    try:
        return notation.read(words)
    except MalformedError:
        return commands.read_command(notation.tidy(words))


def _after_lead(words: str) -> str:
    return phrases.LEAD.sub("", words, count=1)


def _names_field(words: str) -> bool:
    numbers = filter(str.isdecimal, phrases.FIELD_LIKE.findall(words))
    is_contact = phrases.CONTACT.search(words) or re.search(r"\d{4}", words)
    return not is_contact and any(map(_is_field, numbers))


def _is_field(name: str) -> bool:
    """A letter among the digits is taken for a slip."""
    return not name.isdecimal() or board.canonical(int(name)) in board.FIELDS
