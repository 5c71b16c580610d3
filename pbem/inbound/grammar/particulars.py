"""Finds a new name, time zone or address among the lines of a reply, in the writer's spelling.

Signatures hold such lines too. So nothing below a sign-off counts, and a mere label ("Name:") only
at the top of the mail, where no other line of a business card follows it. Even there, a name behind
such a label is asked back.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from pbem.inbound.grammar import phrases, signatures
from pbem.inbound.grammar.arguments import ADDRESS
from pbem.inbound.grammar.commands import Command, Verb
from pbem.inbound.grammar.phrases import CONTACT, DOUBT, Courtesy, Names
from pbem.vocabulary import pattern

_FILLER = rf"(?:{pattern('particulars.filler')} )*"
_WHEREABOUTS = pattern("particulars.whereabouts")
_OPENINGS = {
    verb: re.compile(
        rf"(?i)(?:^\W{{0,2}}|(?<=[,.!] )){_FILLER}(?:{pattern(f'particulars.{entry}')}"
        rf"{f'|{_WHEREABOUTS}' if verb is Verb.ZONE else ''}"
        rf"|(?P<label>{pattern(f'labels.{entry}')}(?= ?[:=]|{then})))[ :=]*{_FILLER}"
    )
    for verb, entry, then in (
        (Verb.CORRECT, "correct", r" .*@"),
        (Verb.ADDRESS, "address", r" \S+@"),
        (Verb.ZONE, "zone", r" |$"),
        (Verb.NAME, "name", r" (?-i:[A-ZÄÖÜ])|$"),
    )
}
_CLOSING = re.compile(rf"(?i)(?:,? {pattern('particulars.closing')})+\W*$")
_WRONG_NAME = re.compile(rf"(?i)^{pattern('doubt.negation')} .* {pattern('particulars.instead')} ")
_TALK = re.compile(rf"(?i){pattern('commands.say')}")
_NAME_WORD = rf"(?:[^\W\da-zäöüß][\w'’.-]*|{pattern('particulars.particles')})"
_NAME = re.compile(rf"{_NAME_WORD}(?:,? {_NAME_WORD}){{0,4}}")
_LABELLED = re.compile(r"[\w .-]{1,20}: ?\S")
_MOST_LINES, _LONGEST_LINE = 12, 200


@dataclass(frozen=True, slots=True)
class Wish:
    command: Command
    is_clear: bool
    is_label: bool


def taken_from(typed: Sequence[str], own_names: Names) -> tuple[list[Wish], list[str]]:
    """The wishes, and the lines that are left without them."""
    lines = list(_joined(typed[:_MOST_LINES]))
    own = list(takewhile(lambda line: not _signs_off(line, own_names), lines))
    wishes: list[Wish] = []
    left: list[str] = []
    for line in own:
        if found := _read(line):
            if found[0].is_label and any(map(_thanks, left)):
                return [], list(typed)
            wishes.append(found[0])
        left += found[1] if found else [line]
    if any(each.is_label for each in wishes) and _is_card(wishes, left):
        return [], list(typed)
    return wishes, [*left, *lines[len(own) :], *typed[_MOST_LINES:]]


def _joined(typed: Sequence[str]) -> Iterator[str]:
    """What an opening announces may stand below it."""
    lines = iter(typed)
    for line in lines:
        opening = _opening(line)
        is_open = opening and opening[1].end() == len(line)
        yield f"{line} {next(filter(None, lines), '')}".strip() if is_open else line


def _signs_off(line: str, own_names: Names) -> bool:
    """A message to the table may say anything, so the search ends there too."""
    if _TALK.search(line) or signatures.RULE.fullmatch(line):
        return True
    is_farewell = Courtesy.FAREWELL in (phrases.read(line, own_names) or ())
    return is_farewell or (signatures.is_name(line, own_names) and not _opening(line))


def _is_card(wishes: list[Wish], left: list[str]) -> bool:
    verbs = [each.command.verb for each in wishes if each.is_label]
    has_more = any(_LABELLED.match(line) or CONTACT.search(line.lower()) for line in left)
    return has_more or {Verb.NAME, Verb.ADDRESS} <= {*verbs}


def _thanks(line: str) -> bool:
    return Courtesy.THANKS in (phrases.read(line) or ())


def _opening(line: str) -> tuple[Verb, re.Match[str]] | None:
    """The last of its kind, as in "My name is wrong, my name is Erika"."""
    for verb, regex in _OPENINGS.items():
        if matches := list(regex.finditer(line[:_LONGEST_LINE])):
            return verb, matches[-1]
    return None


def _read(line: str) -> tuple[Wish, list[str]] | None:
    """With what stands before and behind it on its line."""
    if len(line) > _LONGEST_LINE or not (opening := _opening(line)):
        return None
    verb, match = opening
    before, said, after = line[: match.start()].strip(), line[match.end() :], ""
    for stop in re.finditer(r"[,.!]? (?=\S)", said):
        rest = said[stop.end() :]
        if (stop[0] != " " or rest.islower()) and phrases.read(rest) is not None:
            said, after = said[: stop.start()], rest
            break
    is_label = bool(match["label"]) and (verb is Verb.NAME or ":" in match[0])
    said = _WRONG_NAME.sub("", _CLOSING.sub("", said)).strip(" .,!\"'„“”»«*")
    if verb in (Verb.ADDRESS, Verb.CORRECT):
        arguments = tuple(dict.fromkeys(ADDRESS.findall(said.lower())))
        if not arguments and (said or is_label):  # A street, or the correction of a move.
            return None
        is_clear = bool(arguments)
    else:
        is_doubted = DOUBT.search(said.lower()) or "?" in said
        if verb is Verb.ZONE:
            is_clear = not (is_doubted or re.search(f"(?i){_WHEREABOUTS}", line))
        else:  # Without its capitals, "Ich heiße dich willkommen" would be a name.
            is_clear = not (is_doubted or is_label) and bool(_NAME.fullmatch(said))
        if not is_clear and (beginning := _NAME.match(said)):
            said = beginning[0].rstrip(".")
        elif is_doubted:
            said = ""
        arguments = (said,) if said else ()
    return Wish(Command(verb, arguments), is_clear, is_label), [*filter(None, (before, after))]
