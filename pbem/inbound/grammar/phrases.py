"""The strict grammar: a line is read only if every one of its words is accounted for."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from urllib.parse import unquote, unquote_plus

from pbem.engine import notation
from pbem.engine.errors import MalformedError
from pbem.engine.moves import Move
from pbem.inbound.grammar import arguments, new_tournament
from pbem.inbound.grammar.commands import Command, Link, Pick, Request, Trouble, Unreadable, Verb
from pbem.store.columns import TOKEN_PATTERN
from pbem.vocabulary import LANGUAGES, pattern


class Courtesy(StrEnum):
    """Words that ask for nothing. All but the name are entries of the vocabulary."""

    GREETING = "greeting"
    THANKS = "thanks"
    FAREWELL = "farewell"
    FILLER = "filler"
    LABEL = "label"
    THEN = "then"
    NAME = "name"


Phrase = Request | Courtesy
Names = frozenset[str]

DOUBT = re.compile(pattern("doubt.negation", "doubt.other"))
# Addresses, telephone numbers and dates, whose digits can look like fields.
CONTACT = re.compile(
    rf"{pattern('signature.contact')}[ .:]*\(?\d[\d ()/.-]*|\S@\S|\bwww\b|"
    r"\+ ?(?!\d{3}-\d{3}\b)\d[\d ()/.-]{6,}|(?<![\w-])0\d[\d ()/.-]{5,}"
    r"|\d{3}\W{1,2}\d{3}\W\d{4}|\d{4}-\d\d-\d\d"
)
# Narrower than the engine's notation, which would take a score or a date for a step.
_STEP = (
    r"(?<![\w'-])(?:(?:(?:start|s) ?- ?\d+|\d[0-4]\d ?- ?(?:\d{3}|start|s))"
    rf"(?: ?x ?(?:start|s|\d+))?|(?:t|{pattern('notation.touch')}) ?\d)(?![\w']|-\S|-$)"
)
THEN = f"(?:{pattern('courtesy.then')}|[+&])"
# A step may be followed by its die, in brackets.
STEPS = re.compile(rf"{_STEP}(?: ?\(\d\))?(?:(?:[ ,]|{THEN})+{_STEP}(?: ?\(\d\))?)*")
_HOME, _ALL = pattern("notation.home"), pattern("notation.all")
WORD_MOVE = re.compile(
    rf"{pattern('notation.pass', 'notation.keep')}|{_HOME} {_ALL}|{_ALL} {_HOME}"
    rf"|{_HOME}(?:,? (?:{pattern('notation.and')} )?\d{{2,3}}(?!\w))+"
)
PICK_WORD = rf"(?:{pattern('courtesy.pick')}:? ?){{1,2}}"
_SIGN_OFF = pattern("courtesy.thanks", "courtesy.farewell")
_PICK = re.compile(rf"(?:{PICK_WORD})?[#(]? ?([1-9])(?:\)|\.(?= {_SIGN_OFF}))?(?![^ ,!])")
# Tidying turns a pasted move link into this, and any other link into a bare "www".
LINK = re.compile(rf"<({TOKEN_PATTERN})/([^<>]*)>")
_URL = re.compile(r"<?https?://[^\s<>\[\]\"]+>?", re.IGNORECASE)
_MOVE_URL = re.compile(rf"/m/({TOKEN_PATTERN})\?(?:[^&]*&)*?move=([^&#>]*)", re.I | re.ASCII)
_HEART = r"<3(?!\w+/)"  # A tidied link looks so too, if its token begins with 3.
_SMILE = re.compile(
    rf"[:;]-?[()]+|[:;]-?[DP]\b|\^\^|{_HEART}|[😀-😎😘🙂🤗🤞🥰👍👋🙏🍀🎲🎉❤♥☺✅🏻-🏿]"
)
_ORNAMENT = re.compile(r"""[*`"„“”«»•]|(?<!\w)[_']|[_'](?!\w)|^[-/] ?(?=\D)|^- """)
_GAP = re.compile(r"(?:(?: -|[/|]) ?(?=[^\W\d])|[ ,:()]|[.!] )*")
_WORD = re.compile(r"(?:[^\W\d]{1,2}\.|[^\W\d]+(?:['-][^\W\d]+)?)(?![^ ,:).!])")
_COURTESIES = {c: re.compile(pattern(f"courtesy.{c}")) for c in Courtesy if c is not Courtesy.NAME}
_COURTESIES[Courtesy.LABEL] = re.compile(rf"{pattern('courtesy.label')}|^\(?\d[.):] ?(?={_STEP})")
_ADDRESSEE = re.compile(pattern("courtesy.company", "signature.family") + r"\.?")
_LANGUAGE = re.compile(f"^{pattern(*(f'arguments.{code}' for code in LANGUAGES))}$")
SALUTES = (Courtesy.GREETING, Courtesy.THANKS, Courtesy.FAREWELL)
_EVERYDAY = {Verb.REMATCH, Verb.INVITE, Verb.CANCEL, Verb.LEAVE, Verb.EXTEND, Verb.STANDINGS}
_EVERYDAY |= {Verb.REPORT}
_MOST_PHRASES = 16
_MOST_NAMES = 4


def tidy(typed: str) -> str:
    """Like the engine's, but it keeps commas, and drops emphasis and smiles."""
    typed = _SMILE.sub(" ", _URL.sub(_short_link, typed)).replace("’", "'")
    words = ", ".join(filter(None, map(notation.tidy, re.split("[,;]", typed))))
    return " ".join(_ORNAMENT.sub("", words).split()).rstrip(".!, ")


def read(line: str, own_names: Names = frozenset()) -> list[Phrase] | None:
    """The phrases that a line consists of, or None if it holds anything else."""
    words = _LANGUAGE.sub(r"language \g<0>", tidy(line))
    found: list[Phrase] = []
    at = names_due = 0
    while (gap := _GAP.match(words, at)) and (at := gap.end()) < len(words):
        is_name_due = names_due > 0 and not re.search("[.!]", gap[0])
        options = list(_phrases_at(words, at))
        if name := _name_at(words, at, own_names, line if is_name_due else ""):
            options.append((Courtesy.NAME, name.end()))
        if not options or len(found) == _MOST_PHRASES:
            return None
        phrase, at = max(options, key=lambda option: option[1])
        # "Regards, Anna 205-208" ends in a number, and "Hold 2 S-310" may mean "wait with it".
        is_late = any(p is Courtesy.FAREWELL or getattr(p, "arguments", ()) for p in found)
        if isinstance(phrase, Move) and (is_late or CONTACT.search(words)):
            return None
        found.append(phrase)
        names_due = _MOST_NAMES if phrase in SALUTES else 0 if asks([phrase]) else names_due - 1
    # "S-310 and" is unfinished, and a mere "Sorry" may take something back.
    return None if Courtesy.THEN in found[-1:] or set(found) == {Courtesy.FILLER} else found


def asks(phrases: Sequence[Phrase] | None) -> bool:
    return bool(set(phrases or ()) - set(Courtesy))


def choice(words: str) -> Request:
    """Notation that one of this module's patterns has matched."""
    link = LINK.fullmatch(words)
    try:
        read = notation.read(link[2] if link else " ".join(re.findall(_STEP, words)) or words)
    except MalformedError as error:
        return Unreadable(Trouble.PARTLY_UNDERSTOOD, link[2].upper() if link else words, error)
    return Link(link[1], read) if link else read


def subject_command(subject: str) -> Command | None:
    if whole := new_tournament.read([subject]):
        # "New tournament on Saturday" may be anybody's, so a title needs quotation marks here.
        return None if new_tournament.has_bare_title(whole.arguments[0]) else whole
    words = tidy(subject)
    command, end = arguments.command_at(words, 0) or (None, 0)
    # In somebody's own mailbox, "Rematch" is a friend's mail about tennis.
    return command if end == len(words) and command not in [*map(Command, _EVERYDAY)] else None


def _phrases_at(words: str, at: int) -> Iterator[tuple[Phrase, int]]:
    for regex in (STEPS, WORD_MOVE, LINK):
        if match := regex.match(words, at):
            yield choice(match[0]), match.end()
    if pick := _PICK.match(words, at):
        yield Pick(int(pick[1])), pick.end()
    if command := arguments.command_at(words, at):
        yield command
    for courtesy, regex in _COURTESIES.items():
        if match := regex.match(words, at):
            yield courtesy, match.end()


def _name_at(words: str, at: int, own_names: Names, salute: str) -> re.Match[str] | None:
    """In a `salute` any capitalised word is a name; elsewhere only the writer's, and no initial."""
    word = _WORD.match(words, at)
    if not word or DOUBT.match(word[0]):
        return None
    is_name = (word[0] in own_names and word[0][1:]) or word[0].title() in salute
    return (salute and _ADDRESSEE.match(words, at)) or (word if is_name else None)


def _short_link(url: re.Match[str]) -> str:
    # Mail filters wrap a link in one of their own.
    link = _MOVE_URL.search(url[0]) or _MOVE_URL.search(unquote(url[0]))
    move = link and notation.tidy(unquote_plus(link[2]).rstrip(").,"))
    return f" <{link[1]}/{move}> " if link else " www "
