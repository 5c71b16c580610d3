"""`vacation` by reply. It is Monday, 1 March 2027, at noon."""

from datetime import date

import pytest

from harness.positions import position
from pbem.inbound.grammar import durations
from tests.inbound.samples import reply


@pytest.fixture
def turn(world):
    world.player("anna", time_zone="Europe/Berlin")
    world.start("anna", "ben", position=position())
    return world.last("anna", "turn")


def test_a_vacation_with_a_first_day_starts_then(world, turn):
    (notice,) = world.reply(turn, "vacation 7 from 3 March")
    assert "from Wednesday 3 March, 00:00 CET until Wednesday 10 March, 00:00 CET" in notice.words
    assert "Thursday 4 March, 13:00" in world.reply(turn, "board")[0].words
    world.after(hours=35)
    assert "Thursday 11 March, 13:00" in world.reply(turn, "board")[0].words
    assert "left this year: 23" in world.reply(turn, "vacation 24 from 1 May")[0].words


def test_a_clock_runs_out_before_a_later_vacation(world, turn):
    world.reply(turn, "Urlaub vom 10. bis 20. März")
    world.after(days=3, minutes=1)
    assert world.game(1)["waiting_for"] == [1]


def test_a_planned_vacation_shows_in_the_settings_and_can_be_dropped(world, turn):
    world.reply(turn, "vacation 7 from tomorrow")
    assert "Drop the planned vacation" in world.browser("anna").get("/settings").text
    assert "dropped" in world.reply(turn, "vacation off")[0].words
    world.after(days=1)
    world.after(days=2, minutes=1)
    assert world.game(1)["waiting_for"] == [1]


def test_ending_a_running_vacation_keeps_the_planned_one(world, turn):
    world.reply(turn, "vacation 7 from 1 August")
    world.reply(turn, "vacation 3")
    assert "1 August, 00:00 CEST is still planned" in world.reply(turn, "vacation off")[0].words


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("vacation until Friday", "from now until Saturday 6 March"),
        ("vacation 2 from Monday", "from Monday 8 March"),
        ("vacation from 28 December to 2 January", "until Monday 3 January"),
        ("vacation 3 from 5 January", "from Wednesday 5 January"),
        ("vacation 3 from 26 February", "That day has passed"),
        ("vacation from 20 March to 10 March", "That day has passed"),
        ("vacation 3 from 31 April", "Please write the days like this"),
        ("vacation 3 from 3/4", "Please write the days like this"),
        ("vacation from 1 May to 1 July", "left this year: 30"),
        ("vacation 3\nWe leave on Friday.", "Do you want your clocks to stand still from Monday"),
    ],
)
def test_the_answer_names_the_days_or_what_is_amiss(world, turn, typed, says):
    assert says in world.reply(turn, typed)[0].words


@pytest.mark.parametrize(
    ("typed", "first", "days"),
    [
        ("vacation 7 days starting on March 10th", 10, 7),
        ("vacation from the 10th of March for a week", 10, 7),
        ("Urlaub ab 10.3. für eine Woche", 10, 7),
        ("Urlaub 7 Tage ab dem 10. März", 10, 7),
        ("Urlaub ab Mittwoch, 10. März, 7 Tage", 10, 7),
        ("Urlaub ab nächstem Montag 3 Tage", 8, 3),
        ("Urlaub 3 Tage ab morgen", 2, 3),
        ("vacation from 10 March to 20 March", 10, 11),
        ("vacation 10-20 March", 10, 11),
        ("vacation March 10-20", 10, 11),
        ("vacation 2027-03-10 - 2027-03-20", 10, 11),
        ("Urlaub vom 10. bis 20. März", 10, 11),
        ("Urlaub 10.3.-20.3.", 10, 11),
        ("Urlaub vom 10.03. bis zum 20.03.\n\nLG Ada", 10, 11),
        ("Urlaub vom 10.3.27 bis 20.3.2027", 10, 11),
        ("Urlaub bis 10. März", 1, 10),
        ("vacation from Friday to Monday", 5, 4),
    ],
)
def test_days_are_read_as_people_write_them(typed, first, days):
    (words,) = reply(typed).request.arguments
    assert durations.span(words, date(2027, 3, 1)) == (date(2027, 3, first), days)
