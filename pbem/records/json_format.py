"""A record as JSON: the text's twin, for programs."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from typing import Any, TypeGuard

from pbem.engine.events import Event
from pbem.i18n import _
from pbem.records import entries
from pbem.records.errors import RecordError, quoted
from pbem.records.fingerprint import fingerprint
from pbem.records.record import COLOURS, Record
from pbem.records.sheet import MOST_ENTRIES, Sheet, format_for, too_long

_TAGS = ("format", "rules", "title", "started", "ended", "commitment", "seed", "fingerprint")
_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[{}\n]')


@dataclass(frozen=True, slots=True)
class _Object:
    """A JSON object with the line on which it opens."""

    line: int
    members: dict[str, Any]


def dump(record: Record) -> dict[str, Any]:
    return {
        "format": format_for(entries.of_log(record.log)),
        "rules": record.rule_set,
        "title": record.title,
        "started": record.started and record.started.isoformat(),
        "ended": record.ended and record.ended.isoformat(),
        "commitment": record.commitment,
        "seed": record.seed,
        "fingerprint": None if record.seed is None else fingerprint(record.log),
        "players": [
            {"name": name, "colour": COLOURS[colour]}
            for name, colour in zip(record.names, record.colours, strict=True)
        ],
        "log": dump_log(record.log),
    }


def dump_log(log: Iterable[Event]) -> list[dict[str, Any]]:
    return [
        {key: value for key, value in asdict(entry).items() if value is not None}
        for entry in entries.of_log(log)
    ]


def write(record: Record) -> str:
    """One entry a line, so that a line number finds it."""
    members = (f'  "{key}": {_written(value)}' for key, value in dump(record).items())
    return "{\n" + ",\n".join(members) + "\n}\n"


def read(text: str) -> Sheet:
    sheet, root = Sheet(), _parsed(text)
    for key in _TAGS:
        found = re.search(rf'"{key}"\s*:', text, re.IGNORECASE)
        line = text.count("\n", 0, found.start()) + 1 if found else root.line
        _add_tag(sheet, line, key, root.members.get(key))
    for number, player in enumerate(_objects(root, "players"), 1):
        _add_tag(sheet, player.line, f"Player{number}", player.members.get("name"))
        _add_tag(sheet, player.line, f"Colour{number}", player.members.get("colour"))
    for entry in _objects(root, "log"):
        seat, act, value = map(entry.members.get, ("seat", "act", "value"))
        who = entries.seat_name(seat) if _is_small(seat) else seat
        words = (who, act, *(value if isinstance(value, list) else [value]))
        sheet.add_entry(entry.line, " ".join(_word(word) for word in words if word is not None))
    return sheet


def _is_small(value: object) -> TypeGuard[int]:
    return type(value) is int and abs(value) < 1000


def _word(value: object) -> str:
    """Nothing else is of any use, and a huge number or a deep object cannot even be written."""
    return str(value) if isinstance(value, str) or _is_small(value) else "?"


def _written(value: object) -> str:
    if isinstance(value, list):
        return "[\n" + ",\n".join(f"    {_written(item)}" for item in value) + "\n  ]"
    return json.dumps(value, ensure_ascii=False)


def _parsed(text: str) -> _Object:
    lines = enumerate(_opening_lines(text))

    def located(pairs: list[tuple[str, Any]]) -> _Object:
        count, line = next(lines)
        if count > 2 * MOST_ENTRIES:  # Megabytes of empty objects would take seconds.
            raise too_long(line)
        found = _Object(line, {})
        for key, value in pairs:
            # Programs disagree on which of two counts, so one could show what was not checked.
            if key.lower() in found.members:
                raise RecordError(_("“%(name)s” is given twice.", name=quoted(key)), line)
            found.members[key.lower()] = value
        return found

    try:
        root: _Object = json.loads(text, object_pairs_hook=located)
    except (ValueError, RecursionError) as error:
        line = error.lineno if isinstance(error, json.JSONDecodeError) else 1
        raise RecordError(_("The JSON is broken or cut short here."), line) from None
    return root


def _opening_lines(text: str) -> Iterator[int]:
    """For each object, in the order in which they close, which is how `json` hands them over."""
    line, unclosed = 1, []
    for token in _TOKEN.finditer(text):
        match token[0]:
            case "\n":
                line += 1
            case "{":
                unclosed.append(line)
            case "}":
                yield unclosed.pop()


def _objects(root: _Object, key: str) -> list[_Object]:
    items = root.members.get(key)
    if not isinstance(items, list) or not all(isinstance(item, _Object) for item in items):
        raise RecordError(_("“%(name)s” must be a list of objects.", name=key), root.line)
    return items


def _add_tag(sheet: Sheet, line: int, name: str, value: object) -> None:
    if isinstance(value, str):
        sheet.add_tag(line, name, value)
    elif value is not None:
        raise RecordError(_("“%(name)s” must be text in quotes.", name=name), line)
