"""Where a signature begins, and which of its lines say nothing about the game."""

import re
from collections.abc import Sequence
from itertools import takewhile

from pbem.inbound.grammar import phrases, prose
from pbem.inbound.grammar.commands import Command, Verb
from pbem.inbound.grammar.phrases import CONTACT, DOUBT, LINK, Courtesy, Names, Phrase
from pbem.vocabulary import pattern

RULE = re.compile(r"(?:[-_=*~+#—–─] ?){2,}")
_FAMILY = re.compile(pattern("signature.family"))
_SMALL = re.compile(pattern("signature.small", "signature.contact", "signature.family") + "|.")
_WORD = re.compile(r"(?<![^\s(/|])[^\W\d_]+(?![^\s),/|.!]|\.\w)")
_SENTENCE = re.compile(r"\?|^p\.? ?s\b|[^\W\d]{4}(?<!corp)(?<!gmbh)\.$|!$|^.{200}", re.IGNORECASE)


def names_of(author: str) -> Names:
    """The words of a name and of an address's first half, as initials and short forms too."""
    words = re.findall(r"[^\W\d_]+", author.partition("@")[0].lower())
    return frozenset(word[:end] for word in words for end in (1, *range(3, 30)))


def begins(lines: Sequence[str], above: Sequence[Phrase], own_names: Names) -> bool:
    """Below a farewell, or with a rule, a name, or a business card that holds an address."""
    sign_off = [phrase for phrase in above if phrase is not Courtesy.NAME][-1:]
    # Above everything else, "Thanks Ben" is a greeting.
    is_thanked = sign_off == [Courtesy.THANKS] and set(above) - {*phrases.SALUTES, Courtesy.NAME}
    is_closed = sign_off == [Courtesy.FAREWELL] or (is_thanked and above[-1] is Courtesy.NAME)
    if is_closed or RULE.fullmatch(lines[0]) or is_name(lines[0], own_names):
        return True
    card = [phrases.tidy(line) for line in takewhile(_is_card, filter(None, lines[:12]))]
    if not (lines[0] and card) or phrases.read(lines[0]) or prose.written_moves(lines[0]):
        return False
    is_due = sign_off == [Courtesy.THANKS] and not re.search(r"\d", card[0])
    return is_due or any(map(CONTACT.search, card if " " in card[0] else card[:1]))


def is_name(line: str, own_names: Names) -> bool:
    """Any capitalised word may be "Oops", so it takes the writer's name or one like "Mum"."""
    words = re.findall(r"\w\W*\d|\w+|\?", phrases.tidy(line))
    known = [bool(word in own_names or _FAMILY.fullmatch(word)) for word in words]
    return any(known[:1]) and (all(known) or _is_card(line)) and not phrases.read(line)


def is_idle(line: str, above: Sequence[Phrase], own_names: Names) -> bool:
    """In a signature "205-208" is a number, unless it goes on from a field of the move `above`."""
    words, read = phrases.tidy(line), phrases.read(line, own_names)
    if re.fullmatch(r"\d[\d -]*", words):
        return words.isdigit() or not any(words[:3] in str(phrase) for phrase in above)
    if phrases.asks(read) or re.fullmatch(r"[stx -]*\d[\dsoilx -]*", words):
        return read == [Command(Verb.STOP)] and _is_card(line)  # A firm's "Unsubscribe" link.
    return read is not None or _is_card(line)


def _is_card(line: str) -> bool:
    """Whether it is made of capitalised words, numbers and addresses, as no sentence is."""
    words, plain = phrases.tidy(line), re.sub(r"(?<!\S)\S*(?:://|@)\S*", " ", line).strip()
    is_choice = LINK.search(words) or (words.count(" ") < 3 and prose.hints(line))
    if is_choice or DOUBT.search(words) or _SENTENCE.search(plain):
        return False
    return all(_SMALL.fullmatch(word) for word in _WORD.findall(plain) if word.islower())
