import pytest

from harness.world import World
from pbem.records.errors import RecordError
from tests.records.samples import verified

HEAD = '[Format "stein-der-weisen/1"]\n[Rules "classic-1"]\n[Player1 "A"]\n[Player2 "B"]\n'
OPENING = "start 2\nP1 rolls 9 8 7\nP2 rolls 1 3 2\nP1 rolls 1 3 6\n"
COMINGS = "".join(f"P{seat} joins\nP{seat} resigns\n" for seat in range(3, 62))


@pytest.mark.parametrize(
    ("record", "says"),
    [
        (f'{HEAD}[Commitment "{"a" * 65}"]\n{OPENING}', "at most 64 characters"),
        (f'{HEAD}[Commitment "a"]\n[Seed "{"a" * 65}"]\n{OPENING}', "at most 64 characters"),
        (HEAD + OPENING + "P1 rolls 5 5 3\n" * 98, "at most 100 rolls in a row"),
        (HEAD + OPENING + COMINGS, "at most 60 seats"),
        ('{"players":[],"log":[{"seat":' + "9" * 4300 + ',"act":"joins"}]}', "no line of a record"),
        ('{"players":[],"log":[{"value":' + '{"a":' * 400 + "1" + "}" * 400 + "}]}", "Line 1"),
    ],
    ids=["commitment", "seed", "rolls", "seats", "huge number", "deep object"],
)
def test_a_record_that_would_be_costly_is_refused_with_the_reason(record, says):
    with pytest.raises(RecordError, match=says):
        verified(record)


def test_checking_records_is_throttled(sqlite, tmp_path):
    browser = World(sqlite, tmp_path).browser()
    codes = [
        browser.press("/verify", "Check the record", record="nonsense").status_code
        for _ in range(21)
    ]
    assert codes[-2:] == [422, 429]
