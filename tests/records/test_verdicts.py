import hashlib
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbem.engine import dice, game, verdicts
from pbem.engine.errors import UntimelyError
from pbem.engine.events import Purpose, Rolled
from pbem.records import json_format, text_format
from pbem.records.errors import RecordError
from pbem.records.fingerprint import fingerprint
from pbem.records.record import Record
from pbem.services.replay import verifying
from tests.records import samples
from tests.records.samples import verified

SEED = "called"


def called(*chances, beginner=1):
    """Of four seats, of which the last has resigned."""
    rolls = dice.seeded(SEED)
    start = game.start(4, rolls, beginner=beginner)
    left = game.resign(start.state, 3, rolls)
    log = (*start.events, *left.events, *game.call(left.state, (*chances, 0)).events)
    return Record(
        "Round 1", tuple("ABCD"), (0, 1, 2, 3), "classic-1", dice.commitment(SEED), SEED, log
    )


@pytest.mark.parametrize("write", [text_format.write, json_format.write])
@pytest.mark.parametrize(
    ("chances", "winner", "sharers"),
    [((46, 35, 19), 0, ()), ((45, 35, 20), None, (0, 1)), ((30, 33, 37), None, (0, 1, 2))],
)
def test_a_verdict_comes_back_as_it_was_given(write, chances, winner, sharers):
    record = called(*chances)
    assert (record.end.winner, record.end.sharers) == (winner, sharers)
    assert verified(write(record)) == record


def test_only_a_record_that_needs_it_has_the_second_format():
    plain, given_first = called(45, 35, 20, beginner=None), called(45, 35, 20)
    formats = [
        json_format.dump(replace(record, seed=None, log=record.log[:end]))["format"][-1]
        for record, end in ((plain, -1), (plain, None), (given_first, -1))
    ]
    assert formats == ["1", "2", "2"]


def test_a_given_beginner_is_not_rolled_for_and_must_have_a_seat():
    rolls = [event for event in called(45, 35, 20).log if isinstance(event, Rolled)]
    assert (rolls[0].seat, rolls[0].purpose) == (1, Purpose.STONES)
    assert rolls[0].roll == dice.seeded(SEED)(1)
    with pytest.raises(UntimelyError):
        game.start(2, dice.seeded(SEED), beginner=2)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("45 35 20 0", "44 36 20 0", "do not give this fingerprint"),
        ("45 35 20 0", "46 35 19 0", "“P1 wins” is due"),
        ("45 35 20 0", "45 35 20", "one chance for each seat"),
        ("45 35 20 0", "45 35 21 0", "100 in all"),
        ("45 35 20 0", "45 35 10 10", "0 for whoever has resigned"),
        ("P2 shares\n", "", "“P2 shares” must follow"),
        ("P2 shares\n", "P2 shares\nP3 shares\n", "after the end"),
        ("P2 shares\n", "P2 shares\ncalled 45 35 20 0\n", "after the end"),
        ("P2 begins", "P1 begins", "is due"),
        ("P2 begins", "P5 begins", "is due"),
        ("P2 begins\n", "", "is due"),
        ("weisen/2", "weisen/1", "needs the format stein-der-weisen/2"),
    ],
)
def test_a_changed_beginner_or_verdict_is_found(old, new, words):
    text = text_format.write(called(45, 35, 20))
    with pytest.raises(RecordError, match=words):
        verified(text.replace(old, new))


def test_verifying_says_that_the_chances_are_the_judges():
    findings = verifying.check(text_format.write(called(46, 35, 19)).encode()).findings
    checked, taken = (" ".join(f.text for f in findings if f.checked is ok) for ok in (True, False))
    assert "called the game for P1. Chances to win: P1 46%, P2 35%, P3 19%." in checked
    assert "the judge's estimate" in taken and "P2 got the first move" in taken


def test_the_manuals_recipe_gives_the_fingerprint_of_a_called_game():
    record, manual = called(45, 35, 20), (samples.DOCS / "records.md").read_text(encoding="utf-8")
    recipe = re.search("grep -E '(.*?)'", manual)[1]
    lines = (line for line in text_format.write(record).splitlines(True) if re.match(recipe, line))
    assert hashlib.sha256("".join(lines).encode()).hexdigest() == fingerprint(record.log)


@settings(derandomize=True)
@given(st.lists(st.integers(0, 10**6), min_size=2, max_size=8).filter(any))
def test_percentages_add_up_and_are_never_a_point_off(weights):
    chances = [each / sum(weights) for each in weights]
    whole = verdicts.in_percent(chances)
    assert sum(whole) == 100
    assert all(abs(percent - 100 * each) < 1 for percent, each in zip(whole, chances, strict=True))
