"""Sorts the lines of a reply into what the strict grammar reads, and other words."""

import re
from collections.abc import Sequence

from pbem.engine.moves import Move
from pbem.inbound.grammar import arguments, phrases, prose, signatures
from pbem.inbound.grammar.commands import Command, Verb
from pbem.inbound.grammar.phrases import Courtesy, Names, Phrase
from pbem.vocabulary import pattern

# A line of this length may have been broken by the mail program and not by its writer.
WRAPPED = 60
_MOST_STEPS = 3
_UNFINISHED = re.compile(pattern("doubt.unfinished") + "$")
_SAY = pattern("commands.say")
# Behind commands on its line, the mark needs its colon. "1. say: …" is an item of a list.
_TALK = re.compile(rf"(?is)(?:(?!\d\. )(.+?)(?={_SAY} ?:))??{_SAY}(?: ?(:)| )(.*)")


def sort(typed: Sequence[str], own_names: Names) -> tuple[list[Phrase], list[str]]:
    lines = _unwrapped(typed, own_names)
    found: list[Phrase] = []
    other: list[str] = []
    for at, line in enumerate(lines):
        if signatures.begins(lines[at:], found, own_names):
            other += [each for each in lines[at:] if not signatures.is_idle(each, found, own_names)]
            break
        read, words = _read(line, own_names)
        other += words
        for phrase in read:
            _add(found, phrase, is_apart=not lines[at - 1])
    return found, other


def _unwrapped(typed: Sequence[str], own_names: Names) -> list[str]:
    """A message to the table, a list of players and a sentence may each take several lines."""
    lines: list[str] = []
    for line in typed:
        if lines and not _signs(lines[-1], line, own_names) and _goes_on(lines[-1], line):
            lines[-1] += f"\n{line}"
        else:
            lines.append(line)
    return lines


def _signs(above: str, line: str, own_names: Names) -> bool:
    """Below "new", "Oma Erika <erika@example.org>" is a guest, unless she is the writer."""
    if not signatures.is_name(line, own_names):
        return False
    words = phrases.tidy(line)
    is_guest = arguments.players(words) and own_names.isdisjoint(re.findall(r"\w{3,}", words))
    return not is_guest or bool(_TALK.match(above))


def _goes_on(above: str, line: str) -> bool:
    is_wrapped = bool(line) and WRAPPED <= len(above.rpartition("\n")[2]) <= 80
    if talk := _TALK.match(above):
        read = phrases.read(line)
        is_ours = phrases.asks(read) or prose.written_moves(line)
        return not is_ours and (not talk[3].strip() or (is_wrapped and not read))
    if arguments.players(phrases.tidy(line)) is not None:
        match phrases.read(above):
            case [*_, Command(Verb.NEW | Verb.INVITE | Verb.UNINVITE, named)]:
                return not named or is_wrapped or bool(line and re.search("\n|,$", above))
    is_cut = (is_wrapped and above[-1].isalpha()) or _UNFINISHED.search(above)
    return bool(is_cut and phrases.asks(phrases.read(line)) and phrases.read(above) is None)


def _read(line: str, own_names: Names) -> tuple[list[Phrase], list[str]]:
    talk = _TALK.match(line)
    read = phrases.read((talk[1] or "") if talk else line, own_names)
    if read is None:
        return [Courtesy.FILLER], [line]  # It parts the steps above from those below.
    if not (talk and talk[3].strip()):
        return read, []
    # What is not plainly behind "say:" may be meant for us, and not for the table.
    unmarked = talk[3].partition("\n")[2] if talk[2] else talk[3]
    is_unclear = re.search("[.!?]\n", line) or prose.casts_doubt(unmarked)
    message = Command(Verb.SAY, (" ".join(talk[3].split()),))
    return [*read, message], [unmarked] if is_unclear else []


def _add(read: list[Phrase], phrase: Phrase, *, is_apart: bool) -> None:
    """Steps that follow each other are one move, unless they look like a choice of two."""
    match read[-1] if read else None, phrase:
        case Move(first), Move(more) if first and more and len(first + more) <= _MOST_STEPS:
            # Outlook makes a paragraph of every line, so single steps may stand apart.
            is_choice = is_apart and (more[1:] or (first[1:] and str(phrase)[0] == "S"))
            read[-1:] = [read[-1], phrase] if is_choice else [Move(first + more)]
        case Command(Verb.SAY, (said,)), Command(Verb.SAY, (added,)):
            read[-1] = Command(Verb.SAY, (f"{said} {added}",))
        case _ if phrase is not Courtesy.THEN:
            read.append(phrase)
