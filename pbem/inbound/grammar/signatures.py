"""The lines that say nothing about the game: a name, a business card, a program's footer.

Each is known by what it must look like, so whatever else stands among them counts as words.
"""

import re
from collections.abc import Sequence
from itertools import takewhile

from pbem.inbound.grammar import prose, sentences
from pbem.inbound.grammar.sentences import CONTACT, DOUBT, KNOWN_NAME
from pbem.vocabulary import pattern

_DEVICE = re.compile(rf"(?:{pattern('signature.device')}[ ,.]*){{1,2}}")
_NOTICE = re.compile(rf"\W*{pattern('signature.notice')}\W*")
_LEGAL = re.compile(pattern("signature.legal"))
_FORMAL = re.compile(pattern("signature.legal", "signature.formal"))
_SMALL = re.compile(pattern("signature.small", "signature.contact", "signature.title"))
_TITLES = re.compile(rf"^(?:{pattern('signature.title')}\.? )*")
_WORD = re.compile(r"(?<![^\s(/|])[^\W\d_]+(?![^\s),/|.!]|\.\w)")
_SENTENCE = re.compile(r"\?|^p\.? ?s\b|[^\W\d]{4}(?<!corp)(?<!gmbh)[.!]$|!$", re.IGNORECASE)
_SHORTEST_DISCLAIMER = 80
_LONGEST_LINE = 200


def footer_length(lines: Sequence[str], *, below_footer: bool) -> int:
    """How many lines a program's notice or a firm's disclaimer takes up here."""
    words = sentences.tidy(lines[0][:_LONGEST_LINE]).replace(" www ", " ").strip("-[]() ")
    is_device = _DEVICE.fullmatch(words.removesuffix(" www")) and not prose.casts_doubt(words)
    if (is_device or _NOTICE.fullmatch(words)) and not prose.written_moves(words):
        return 1
    if not _FORMAL.search(lines[0].lower()):
        return 0
    paragraph = list(takewhile(bool, lines[:30]))
    # What was typed right above a disclaimer, or right below it, is no part of it.
    if paragraph[1:] and paragraph[1][0].isupper() and not _LEGAL.search(lines[0].lower()):
        paragraph = paragraph[:1]
    while paragraph[1:] and paragraph[-2][-1] == "." and not _FORMAL.search(paragraph[-1].lower()):
        paragraph.pop()
    text = " ".join(paragraph).lower()
    terms = len(set(_FORMAL.findall(text)))
    is_disclaimer = terms >= 2 if below_footer else terms >= 3 and _LEGAL.search(text)
    return len(paragraph) if is_disclaimer and len(text) >= _SHORTEST_DISCLAIMER else 0


def is_card(line: str) -> bool:
    """Whether it is made of capitalised words, numbers and addresses, as no sentence is."""
    words = sentences.tidy(line)
    if len(line) > _LONGEST_LINE or sentences.LINK.search(words):
        return False
    plain = re.sub(r"<?(?:https?://|mailto:)\S+|\S+@\S+", " ", line).strip()
    # "Company No. 123" and "Portland, OR 97201", but not "No Way" or "Take 3".
    unnumbered = re.sub(r"\b\w\w(?:\.|:?(?= ?[a-z]{0,2}\d{4})):? ?[a-z]{0,2}\d+", "", words)
    doubt = DOUBT.search(unnumbered) or (words.count(" ") < 3 and prose.hinted_choices(unnumbered))
    small = (word for word in _WORD.findall(plain) if word.islower() and len(word) > 1)
    return not (doubt or _SENTENCE.search(plain)) and all(map(_SMALL.fullmatch, small))


def is_name(line: str, own_names: frozenset[str]) -> bool:
    """Any capitalised word may be "Oops", so it takes the writer's name or a common one."""
    words = names_in(_TITLES.sub("", sentences.tidy(line)))
    if words and all(word in own_names or KNOWN_NAME.fullmatch(word) for word in words):
        return not re.search(r"[\d?]", line)
    return bool(words and (words[0] in own_names or KNOWN_NAME.fullmatch(words[0]))) and is_card(
        line
    )


def is_opt_out(line: str) -> bool:
    return bool(re.fullmatch(pattern("signature.opt_out"), sentences.tidy(line)))


def names_in(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.lower())


def begins_card(lines: Sequence[str]) -> bool:
    """Whether a business card begins here: its lines lead to an address or a telephone number."""
    card = [sentences.tidy(line) for line in takewhile(is_card, filter(None, lines[:12]))]
    if not any(map(CONTACT.search, card)):
        return False
    return bool(CONTACT.search(card[0]) or (" " in card[0] and not prose.written_moves(card[0])))
