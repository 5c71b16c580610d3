"""A record as text: tags in brackets as in PGN, then one roll or action a line."""

import re
from collections.abc import Iterator

from pbem.engine import events
from pbem.i18n import _
from pbem.records import entries
from pbem.records.errors import RecordError, quoted
from pbem.records.fingerprint import fingerprint
from pbem.records.record import COLOURS, Record
from pbem.records.sheet import Sheet, format_for

# Word processors curl the quotes.
_TAG = re.compile(r'\[\s*([A-Za-z0-9_-]+)\s*["“”„](.*)["“”]\s*\]\s*(?:#.*)?')
_END_OF_TAG = re.compile(r'"\s*\]')
# What would end a line or act on a terminal, and "<" for wherever a record gets pasted.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff<]")
_ESCAPE = re.compile(r'\\(?:[uU]([0-9a-fA-F]{4})|(["\\]))')


def write(record: Record) -> str:
    tags = [f'[{name} "{_escaped(str(value))}"]' for name, value in _tags(record)]
    return "\n".join([*tags, "", *_body(record), ""])


def read(text: str) -> Sheet:
    sheet = Sheet()
    for number, whole in enumerate(text.split("\n"), 1):
        if not (line := whole.strip()):
            continue
        tag = _TAG.fullmatch(line)
        if tag and not _END_OF_TAG.search(_ESCAPE.sub("", tag[2])):
            sheet.add_tag(number, tag[1], _ESCAPE.sub(_unescaped, tag[2]))
        elif line.startswith("["):
            problem = _(
                "“%(text)s” is no line of a record. Lines look like %(example)s.",
                text=quoted(line),
                example='[Player1 "Anna"]',
            )
            raise RecordError(problem, number)
        elif words := line.partition("#")[0].strip():
            sheet.add_entry(number, words)
    return sheet


def _tags(record: Record) -> Iterator[tuple[str, object]]:
    yield "Format", format_for(entries.of_log(record.log))
    yield from (("Rules", record.rule_set), ("Title", record.title))
    yield from (tag for tag in (("Started", record.started), ("Ended", record.ended)) if tag[1])
    for number, (name, colour) in enumerate(zip(record.names, record.colours, strict=True), 1):
        yield from ((f"Player{number}", name), (f"Colour{number}", COLOURS[colour]))
    yield "Commitment", record.commitment
    if record.seed is not None:
        yield from (("Seed", record.seed), ("Fingerprint", fingerprint(record.log)))


def _body(record: Record) -> Iterator[str]:
    """The comments help a person to follow the game. A reader skips them."""
    turns = {index: turn for turn, index in enumerate(events.turn_beginnings(record.log), 1)}
    for index, event in enumerate(record.log):
        if index in turns:
            yield from ("", f"# Turn {turns[index]}")
        elif isinstance(event, events.StoneMoved):
            yield f"# {event.stone} goes to place {event.place}"
        elif isinstance(event, events.Ended) and event.ending is events.Ending.CALLED:
            yield "# Time was up, and the judge called the game. Each seat's chance in percent:"
        yield from map(str, entries.of_log([event]))


def _escaped(value: str) -> str:
    value = value.replace("\\", "\\\\").replace('"', '\\"')
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", value)


def _unescaped(match: re.Match[str]) -> str:
    return match[2] or chr(int(match[1], 16))
