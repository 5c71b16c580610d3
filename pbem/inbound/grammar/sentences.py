"""The strict grammar: a sentence is read only if every one of its words is accounted for."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from enum import StrEnum
from urllib.parse import unquote, unquote_plus

from pbem.engine import notation
from pbem.engine.errors import MalformedError
from pbem.engine.moves import Move
from pbem.inbound.grammar import arguments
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

DOUBT = re.compile(pattern("doubt.negation", "doubt.other"))
KNOWN_NAME = re.compile(pattern("signature.names"))
# Telephone numbers, dates and street addresses, whose digits can look like fields.
CONTACT = re.compile(
    r"\+ ?(?!\d{3}-\d{3}\b)\d[\d ()/.-]{6,}|(?<![\w-])0\d[\d ()/.-]{5,}"
    r"|\d{3}\W{1,2}\d{3}\W\d{4}|\d{4}-\d\d-\d\d"
    rf"|(?:{pattern('signature.contact')}|^[tmfp](?= ?[:.]))[ .:]*\(?\d[\d ()/.-]*|\S@\S|\bwww\b"
)
# Narrower than the engine's notation, which would take a score or a date for a step.
STEP = (
    r"(?<![\w'-])(?:(?:(?:start|s) ?- ?\d+|\d{3} ?- ?(?:\d{3}|start|s))(?: ?x ?(?:start|s|\d+))?"
    rf"|(?:t|{pattern('notation.touch')}) ?\d)(?![\w']|-\S|-$)"
)
THEN = f"(?:{pattern('courtesy.then')}|[+&])"
# A step may be followed by its die, in brackets.
STEPS = re.compile(rf"{STEP}(?: ?\(\d\))?(?:(?:[ ,]|{THEN})+{STEP}(?: ?\(\d\))?)*")
_HOME, _ALL = pattern("notation.home"), pattern("notation.all")
WORD_MOVE = re.compile(
    rf"{pattern('notation.pass', 'notation.keep')}|{_HOME} {_ALL}|{_ALL} {_HOME}"
    rf"|{_HOME}(?:,? (?:{pattern('notation.and')} )?\d{{2,3}}(?!\w))+"
)
PICK_WORD = rf"(?:{pattern('courtesy.pick')}:? ?){{1,2}}"
_SIGN_OFF = pattern("courtesy.thanks", "courtesy.farewell")
_PICK = re.compile(rf"(?:{PICK_WORD})?[#(]? ?([1-9])(?:\)|\.(?= {_SIGN_OFF}))?(?![^ ,])")
# Tidying turns a pasted move link into this, and any other link into a bare "www".
LINK = re.compile(rf"<({TOKEN_PATTERN})/([^<>]*)>")
_URL = re.compile(r"<?https?://[^\s<>\[\]\"]+>?", re.IGNORECASE)
_MOVE_URL = re.compile(rf"/m/({TOKEN_PATTERN})\?(?:[^&]*&)*?move=([^&#>]*)", re.I | re.ASCII)
# Outlook writes a link's target behind its text, and a picture's name in its place.
_TARGET = re.compile(r"<(?:mailto|tel):[^<>]*>|\[(?:cid|image):[^\[\]]*\]")
_SMILE = re.compile(r"[:;]-?[()]+|[:;]-?[DP]\b|\^\^|<3|[😀-😎😘🙂🤗🤞🥰👍👋🙏🍀🎲🎉❤♥☺✅🏻-🏿]")
_ORNAMENT = re.compile(r"""[*`"„“”«»•]|(?<!\w)[_']|[_'](?!\w)|^[-/] ?(?=\D)|^- """)
_SENTENCE_END = re.compile(
    r"(?<=[.!?…])(?<!\b[nN][rRoO]\.)(?<!^\d\.)(?<!\b[tT]el\.)(?<!str\.)(?<!\b[DM]r\.) +(?!\d{4})"
)
_LIST_NUMBER = re.compile(rf"^\(?\d[.):] ?(?={STEP})")
_GAP = re.compile(r"^(?:(?: -|[/|]) ?(?=[^\W\d])|[ ,:()])*")
_LANGUAGE = re.compile(pattern(*(f"arguments.{code}" for code in LANGUAGES)))
_QUESTION = re.compile(rf"^({pattern('commands.help', 'commands.rematch')})[? ]+$")
_WORD = re.compile(r"[^\W\d]+(?:['-][^\W\d]+)?\.?(?![^ ,:)])")
_COURTESIES = {c: re.compile(pattern(f"courtesy.{c}")) for c in Courtesy if c is not Courtesy.NAME}
_COMPANY = re.compile(pattern("courtesy.company", "signature.title") + r"\.?")
_BEFORE_NAME = {Courtesy.GREETING, Courtesy.THANKS, Courtesy.FAREWELL}
_MOST_PHRASES = 12


def split(line: str) -> list[str]:
    """A line's sentences as they were typed. The full stops of a date end none."""
    line = _TARGET.sub("", line).strip()
    is_dated = re.match(pattern("commands.vacation"), line.lower())
    return [line] if is_dated else _SENTENCE_END.split(line)


def tidy(typed: str) -> str:
    """Like the engine's, but it keeps commas, and drops emphasis and smiles."""
    typed = _SMILE.sub(" ", _URL.sub(_short_link, _TARGET.sub("", typed))).replace("’", "'")
    words = ", ".join(filter(None, map(notation.tidy, re.split("[,;]", typed))))
    return " ".join(_ORNAMENT.sub("", words).split()).rstrip(".!, ")


def read(typed: str, own_names: frozenset[str] = frozenset()) -> tuple[Phrase, ...] | None:
    """The phrases that a sentence consists of, or None if it holds anything else."""
    words = "".join(" " if is_picture(c) else c for c in tidy(typed)).rstrip(".!, ")
    # Only as a sentence of its own is a language's name a command, or "help?".
    words = f"language {words}" if _LANGUAGE.fullmatch(words) else _QUESTION.sub(r"\1", words)
    found: list[Phrase] = []
    rest = _LIST_NUMBER.sub("", words)
    while rest := _GAP.sub("", rest):
        at = len(words) - len(rest)
        phrases = [*_phrases_at(words, at), *_name_at(words, at, typed, found, own_names)]
        if not phrases or len(found) == _MOST_PHRASES:
            return None
        phrase, end = max(phrases, key=lambda each: each[1])
        # "Regards, Anna 205-208" ends in a number, and "Hold 2 S-310" may mean "wait with it".
        is_late = any(p is Courtesy.FAREWELL or getattr(p, "arguments", ()) for p in found)
        if isinstance(phrase, Move) and (is_late or CONTACT.search(words)):
            return None
        found.append(phrase)
        rest = words[end:]
    # Without a request, "Sorry" and "Well, now" are words like any others.
    return None if found and set(found) <= {Courtesy.FILLER, Courtesy.THEN} else tuple(found)


def asks(phrases: Sequence[Phrase] | None) -> bool:
    return not all(isinstance(phrase, Courtesy) for phrase in phrases or ())


def is_picture(character: str) -> bool:
    return unicodedata.category(character) in ("So", "Sk")


def choice(words: str) -> Request:
    """Notation that one of this module's patterns has matched."""
    link = LINK.fullmatch(words)
    steps = None if link else re.findall(STEP, words)
    try:
        read = notation.read(link[2] if link else " ".join(steps or [words]))
    except MalformedError as error:
        return Unreadable(Trouble.PARTLY_UNDERSTOOD, link[2].upper() if link else words, error)
    return Link(link[1], read) if link else read


def subject_command(subject: str) -> Command | None:
    """The command that a subject is, with nothing before or after it."""
    words = tidy(subject)
    command, end = arguments.command_at(words, 0) or (None, 0)
    # In somebody's own mailbox, "Rematch" is a friend's mail about tennis.
    everyday = (Command(Verb.REMATCH), Command(Verb.INVITE), Command(Verb.CANCEL))
    return command if end == len(words) and command not in everyday else None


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


def _name_at(
    words: str, at: int, typed: str, before: list[Phrase], own_names: frozenset[str]
) -> Iterator[tuple[Phrase, int]]:
    """After a greeting or a farewell any capitalised word is a name; elsewhere only a known one."""
    last = next((p for p in before[:-5:-1] if p not in (Courtesy.NAME, Courtesy.THEN)), None)
    is_expected = last in _BEFORE_NAME
    if is_expected and (company := _COMPANY.match(words, at)):
        yield Courtesy.NAME, company.end()
    if (word := _WORD.match(words, at)) and not DOUBT.match(word[0]):
        name = word[0].rstrip(".")
        is_known = name in own_names or KNOWN_NAME.fullmatch(name)
        is_listed = isinstance(last, Command) and not words[:at].endswith(", ")
        stands_apart = words[word.end() :][:1] in ("", ",") and not is_listed
        if (is_known and stands_apart) or (is_expected and (is_known or name.title() in typed)):
            yield Courtesy.NAME, word.end()


def _short_link(url: re.Match[str]) -> str:
    # Mail filters wrap a link in one of their own.
    link = _MOVE_URL.search(url[0]) or _MOVE_URL.search(unquote(url[0]))
    move = link and notation.tidy(unquote_plus(link[2]).rstrip(").,"))
    return f" <{link[1]}/{move}> " if link else " www "
