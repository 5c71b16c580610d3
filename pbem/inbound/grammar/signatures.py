"""The lines that say nothing about the game: a name, a business card, a program's footer.

Each is known by what it must look like, so whatever else stands among them counts as words.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from pbem.inbound.grammar import prose, sentences
from pbem.inbound.grammar.commands import Command, Verb
from pbem.inbound.grammar.sentences import CONTACT, DOUBT, KNOWN_NAME
from pbem.vocabulary import pattern

_DEVICE = re.compile(rf"\W*(?:{pattern('signature.device')}[ ,.]*){{1,2}}\W*")
_NOTICE = re.compile(rf"\W*{pattern('signature.notice')}\W*")
_LEGAL = re.compile(pattern("signature.legal"), re.IGNORECASE)
_FORMAL = re.compile(pattern("signature.legal", "signature.formal"), re.IGNORECASE)
_PLAYING = re.compile(pattern("signature.playing"))
_SMALL = re.compile(pattern("signature.small", "signature.contact", "signature.title") + "|.")
_TITLES = re.compile(rf"^\W*(?:{pattern('signature.title')}\.? )*")
_WORD = re.compile(r"(?<![^\s(/|])[^\W\d_]+(?![^\s),/|.!]|\.\w)")
_SENTENCE = re.compile(r"\?|^p\.? ?s\b|[^\W\d]{4}(?<!corp)(?<!gmbh)\.$|!$", re.IGNORECASE)
# The "No." of "Company No. 123" and the "OR" of "Portland, OR 97201" are no words of doubt.
_NUMBERED = re.compile(r"\b\w\w(?:\.|(?=:? ?[a-z]{0,2}\d{4})):? ?[a-z]{0,2}\d+")
_SHORTEST_DISCLAIMER = 80
_LONGEST_LINE = 200


def without_footers(lines: Sequence[str]) -> Iterator[str]:
    at, is_below = 0, False
    while at < len(lines):
        length = _footer_length(list(takewhile(bool, lines[at : at + 30])), is_below)
        yield from () if length else lines[at : at + 1]
        at, is_below = at + (length or 1), is_below or bool(length)


def names_of(author: str) -> frozenset[str]:
    """The words of a name and of an address's first half, and their initials."""
    words = re.findall(r"[^\W\d_]+", author.partition("@")[0].lower())
    return frozenset([*words, *(word[0] for word in words)])


def is_name(line: str, own_names: frozenset[str]) -> bool:
    """Any capitalised word may be "Oops", so it takes the writer's name or a common one."""
    words = re.findall(r"\w+|\?", _TITLES.sub("", sentences.tidy(line)))
    known = [bool(word in own_names or KNOWN_NAME.fullmatch(word)) for word in words]
    return any(known[:1]) and (all(known) or is_card(line))


def is_card(line: str) -> bool:
    """Whether it is made of capitalised words, numbers and addresses, as no sentence is."""
    words = _NUMBERED.sub("", sentences.tidy(line))
    plain = re.sub(r"<?(?:https?://|mailto:)\S+|\S+@\S+", " ", line[:_LONGEST_LINE]).strip()
    is_choice = sentences.LINK.search(words) or (words.count(" ") < 3 and prose.hints(words))
    if is_choice or len(line) > _LONGEST_LINE or DOUBT.search(words) or _SENTENCE.search(plain):
        return False
    return all(_SMALL.fullmatch(word) for word in _WORD.findall(plain) if word.islower())


def begins_card(lines: Sequence[str]) -> bool:
    """Whether a business card begins here: its lines lead to an address or a telephone number."""
    card = [sentences.tidy(line) for line in takewhile(is_card, filter(None, lines[:12]))]
    is_named = card and " " in card[0] and not prose.written_moves(card[0])
    return any(map(CONTACT.search, card if is_named else card[:1]))


def is_idle(line: str, own_names: frozenset[str], requests: str) -> bool:
    """In a signature "205-208" is a number, unless it goes on from a field of the `requests`."""
    words, phrases = sentences.tidy(line), sentences.read(line, own_names)
    is_terse = sentences.asks(phrases) or re.fullmatch(r"[stx\d][\dsoilx -]*", words)
    is_number = words[:3].isdigit() and words[:3] not in requests
    is_order = prose.hinted_command(words) not in (None, Command(Verb.STOP))  # "Unsubscribe"
    if is_terse and (is_order or (prose.written_moves(words) and not is_number)):
        return False
    is_polite = phrases is not None and not sentences.asks(phrases)
    return is_polite or line.isdigit() or is_card(line) or is_name(line, own_names)


def _footer_length(paragraph: list[str], is_below_footer: bool) -> int:
    """How many lines a program's notice or a firm's disclaimer takes up here."""
    first = paragraph[0] if paragraph else ""
    words = sentences.tidy(first[:_LONGEST_LINE])
    is_device = _DEVICE.fullmatch(words.replace(" www", "")) and not prose.casts_doubt(words)
    if (is_device or _NOTICE.fullmatch(words)) and not prose.written_moves(words):
        return 1
    if not _FORMAL.search(first) or re.match(pattern("commands.say"), words):
        return 0
    # What was typed right above a disclaimer, or right below it, is no part of it.
    if paragraph[1:] and paragraph[1][0].isupper() and not _LEGAL.search(first):
        paragraph = [first]
    while paragraph[1:] and paragraph[-2][-1] == "." and not _FORMAL.search(paragraph[-1]):
        paragraph.pop()
    text = " ".join(paragraph).lower()
    terms = len(set(_FORMAL.findall(text)))
    is_disclaimer = terms >= 2 if is_below_footer else terms >= 3 and _LEGAL.search(text)
    is_impersonal = len(text) >= _SHORTEST_DISCLAIMER and not _PLAYING.search(text)
    return len(paragraph) if is_disclaimer and is_impersonal else 0
