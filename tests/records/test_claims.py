"""The checker claims only what it checked, and of the record that was last given."""

import html
import io
import re

import pytest

from pbem.records.fingerprint import fingerprint
from pbem.services.replay import imports, verifying
from tests.records import samples
from tests.records.test_verifying import DUEL, RUNNING, verify

RECORD = samples.verified(DUEL)
MAILED = {"commitment": RECORD.commitment, "fingerprint": fingerprint(RECORD.log)}
SWAPPED = DUEL.replace("Player1", "Player0").replace("Player2", "Player1").replace("r0", "r2")


@pytest.fixture
def database(sqlite):
    return sqlite


def file(text):
    return io.BytesIO(text if isinstance(text, bytes) else text.encode()), "game.txt"


def checked_again(browser, page, **changes):
    """Presses "Check the record" on the form as it came back."""
    return browser.press(page, "Check the record", **changes)


def test_with_swapped_names_the_page_names_no_winner_and_says_that_names_are_unchecked(world):
    page = world.browser().press("/verify", "Check the record", record=SWAPPED, **MAILED).text
    vouched, _, claimed = page.partition("The record says, unchecked:")
    assert "P1 holds all three cards and wins." in vouched and "Jürgen" not in vouched
    assert re.search(r'class="">.*The names are not checked', vouched)
    assert "P1: <bdi>Jürgen" in claimed


@pytest.mark.parametrize(
    ("changed", "word"),
    [
        (SWAPPED, "names"),
        (DUEL.replace("Sunday duel", "World final"), "title"),
        (DUEL.replace('Ended "2027', 'Ended "1999'), "days"),
        (DUEL.replace('"yellow"', '"pink"'), "colours"),
        (DUEL.replace("# Turn 1", "# P1 cheats here"), "comments"),
        (f'[Winner "Jürgen"]\n[Player3 "Cleo"]\n{DUEL}', "additions"),
    ],
    ids=lambda text: text[:8],
)
def test_whatever_can_be_changed_unnoticed_is_named_as_not_checked(changed, word):
    assert changed != DUEL
    result = verify(changed, *(f"--{name}={value}" for name, value in MAILED.items()))
    assert result.exit_code == 0 and re.search(f"^not checked: .*{word}", result.output, re.M)


def test_a_record_cut_short_with_other_rolls_gets_no_tick_for_the_true_commitment():
    forged = RUNNING.replace("P2 rolls 1 9 3", "P2 rolls 1 8 3")
    findings = verifying.check(forged.encode(), RECORD.commitment).findings
    assert [each.text for each in findings if each.checked] == [findings[0].text]
    assert "follow the rules" in findings[0].text and "cut short" in findings[1].text


def test_the_closing_mail_says_which_seat_of_the_record_was_the_readers(world):
    samples.play(world, "duel.txt")
    assert "In the record you are P1." in world.last("anna", "over").words


@pytest.mark.parametrize(
    ("second", "fault"),
    [
        (DUEL.replace("rolls 6 8 4", "rolls 6 8 3"), "Line 20"),
        (b"\xff\xd8\xff photo", "The record is empty"),
        (b"", "The record is empty"),
    ],
    ids=["changed", "no text", "empty"],
)
def test_after_a_refused_file_the_earlier_record_is_not_checked_in_its_place(world, second, fault):
    browser = world.browser()
    page = browser.press("/verify", "Check the record", file=file(DUEL))
    page = checked_again(browser, page, file=file(second))
    assert page.status_code == 422
    page = checked_again(browser, page)
    assert "No fault was found" not in page.text and fault in page.text


def test_after_a_typo_in_a_value_the_file_and_the_other_value_are_still_there(world):
    browser, typo = world.browser(), MAILED | {"commitment": RECORD.commitment[1:]}
    page = browser.press("/verify", "Check the record", file=file(DUEL.encode("utf-16")), **typo)
    assert page.status_code == 422 and typo["commitment"] in page.text and "game.txt" in page.text
    page = checked_again(browser, page, commitment=RECORD.commitment)
    assert page.text.count('<li class="checked">') == 4


def test_a_refused_import_keeps_the_record_and_the_values(world, monkeypatch):
    monkeypatch.setattr(imports, "MOST_EVENTS", 5)
    browser = world.browser()
    page = browser.press(
        browser.press("/verify", "Check the record", file=file(DUEL), **MAILED), "Import and replay"
    )
    assert "too long to import" in html.unescape(page.text)
    assert checked_again(browser, page).text.count('<li class="checked">') == 4
