import hashlib
import json
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbem.engine import events
from pbem.engine.events import Ending
from pbem.records import json_format, reading, text_format
from pbem.records.errors import RecordError
from pbem.records.fingerprint import fingerprint
from pbem.records.record import COLOURS
from pbem.records.sheet import MOST_ENTRIES
from pbem.render.pictures import palette
from tests.records import samples
from tests.records.samples import verified

FORMATS = pytest.mark.parametrize(
    "write", [text_format.write, json_format.write], ids=["txt", "json"]
)
DUEL = samples.text("duel.txt")


@pytest.mark.parametrize(
    ("name", "winner", "ending", "rolls", "begins"),
    [
        ("duel.txt", 0, Ending.CARDS, 30, "c1e14b9964c543ff"),
        ("latecomer.txt", 3, Ending.CARDS, 62, "f41ae84a122e5235"),
        ("last-left.json", 0, Ending.LAST_LEFT, 18, "07885e49ce09f203"),
        ("closed.txt", None, Ending.CLOSED, 7, "c5ab9ec61620fd9f"),
    ],
)
def test_a_kept_game_replays_and_is_written_as_it_was(name, winner, ending, rolls, begins):
    record = verified(samples.text(name))
    assert (record.end, record.rolls) == (events.Ended(winner, ending), rolls)
    assert fingerprint(record.log).startswith(begins)
    write = json_format.write if name.endswith(".json") else text_format.write
    assert write(record) == samples.text(name)


def test_unknown_tags_and_comments_behind_tags_are_skipped():
    text = samples.text("duel.txt")
    edited = text.replace('"Anna"]', '"Anna"] # me\n[Time_Control-2 "3 days"]', 1)
    assert edited != text and verified(edited) == verified(text)


def test_the_formats_are_twins():
    record = verified(samples.text("latecomer.txt"))
    assert {events.Joined, events.Resigned, events.Cleared} <= set(map(type, record.log))
    assert verified(json_format.write(record)) == record
    assert verified(json.dumps(json_format.dump(record), indent=4, sort_keys=True)) == record


def test_the_manuals_example_has_the_fingerprint_that_its_recipe_gives():
    manual = (samples.DOCS / "records.md").read_text(encoding="utf-8")
    example = re.search(r"```\n(\[Format.*?)```", manual, re.DOTALL)[1]
    pattern = re.search(r"grep -E '(.*?)'", manual)[1]
    lines = "".join(line for line in example.splitlines(True) if re.match(pattern, line))
    assert fingerprint(verified(example).log) == hashlib.sha256(lines.encode()).hexdigest()


def test_the_manuals_json_example_is_a_running_game():
    manual = (samples.DOCS / "records.md").read_text(encoding="utf-8")
    assert verified(re.search(r"```json\n(.*?)```", manual, re.DOTALL)[1]).end is None


def test_the_colours_are_those_of_the_board():
    assert tuple(colour.name for colour in palette.PLAYERS) == COLOURS


@FORMATS
@settings(max_examples=40)
@given(title=st.text(), name=st.text(st.sampled_from('"\\u0a[]{}#<\n\r\u2028\x85“” 😀')))
def test_any_title_and_name_come_back_as_they_were(write, title, name):
    record = replace(verified(samples.text("closed.txt")), title=title, names=(name, "seed"))
    assert verified(write(record)) == record


@FORMATS
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: ("\n\n" + text.replace("\n", " \t\n\n  ")).encode(),
    ],
    ids=["bom", "utf-16", "utf-16-be", "cr", "blanks"],
)
def test_a_record_reads_the_same_however_it_was_saved(write, save):
    record = verified(DUEL)
    assert verified(save(write(record))) == record


@FORMATS
@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_letter_case_changes_only_the_names(write, case):
    record = verified(DUEL)
    names = tuple(map(case, record.names))
    assert verified(case(write(record))) == replace(record, title=case(record.title), names=names)


@pytest.mark.parametrize(
    ("name", "old", "new", "line", "words"),
    [
        ("duel.txt", "weisen/1", "weisen/3", 1, "not known"),
        ("duel.txt", "classic-1", "classic-9", 2, "rule set"),
        ("duel.txt", '"Sunday duel"]', '"Sunday', 3, "no line of a record"),
        ("duel.txt", '"Anna"]\n', '"Anna"] ', 6, "no line of a record"),
        ("duel.txt", "Sunday", "\\ud800", 3, "half a character"),
        ("duel.txt", "2027-03-01", "1.3.27", 4, "not a date"),
        ("duel.txt", "Ended", "Started", 5, "given twice"),
        ("duel.txt", "yellow", "mauve", 7, "mauve"),
        ("duel.txt", "Player2", "Player3", 1, "Player2"),
        ("duel.txt", "rolls 9 1 7", "rolls 9 1", 15, "no line of a record"),
        ("duel.txt", "S-607 ", "S-699 ", 21, "cannot be read"),
        ("last-left.json", "[5, 8, 4]}", "[5, 8, 4}", 16, "JSON is broken"),
        ("last-left.json", "[1, 3, 4]", "[1, 3, {}]", 17, "no line of a record"),
        ("last-left.json", '"Given up"', "7", 4, "must be text"),
        ("last-left.json", '"log"', '"moves"', 1, "list of objects"),
        ("last-left.json", '"name": "Ben"', '"name": "B", "name": "C"', 12, "given twice"),
    ],
)
def test_a_broken_record_is_refused_with_its_line(name, old, new, line, words):
    with pytest.raises(RecordError, match=f"^Line {line}: .*{words}"):
        verified(samples.text(name).replace(old, new, 1))


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b" \n", "empty"),
        (b"\x89PNG\r\n\x1a\n\x81\x00", "Line 1: .*UTF-8"),
        (b'{"log":' + b"[" * 100_000, "JSON is broken"),
        (b'{"log":' + b"9" * 5000 + b"}", "JSON is broken"),
        (b"closed\n" * (MOST_ENTRIES + 1), "at most 20000"),
        (b'{"log":[' + b"{}," * 100_000, "at most 20000"),
        (b"#" * (reading.MAX_BYTES + 1), "at most 5 MB"),
    ],
    ids=["empty", "picture", "deep", "long number", "many lines", "many objects", "large"],
)
def test_what_is_no_record_is_refused_with_the_cause(data, words):
    with pytest.raises(RecordError, match=words):
        reading.read(data)
