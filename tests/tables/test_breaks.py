"""Pauses, vacations and resigning: no way out of them ends in silence."""

import pytest

from harness.positions import position
from pbem.store.games import Access
from tests.tables.helpers import GAME, says, to


@pytest.fixture
def three(world):
    world.start("anna", "ben", "cleo", position=position((), (), ()), access=Access.OPEN)
    browsers = [world.browser(name) for name in ("anna", "ben", "cleo")]
    world.work()
    return browsers


@pytest.fixture
def proposed(world, three):
    assert "Still to answer: Anna and Cleo" in says(three[1].press(GAME, "Propose a pause"))
    world.work()
    return three


def test_a_pause_is_declined_on_the_page_and_all_hear_by_whom(world, proposed):
    _anna, ben, cleo = proposed
    assert "Pause?" in says(cleo.get("/"))
    page = cleo.get(GAME)
    assert "Ben asks for a pause. Still to answer, by Monday 8 March" in says(page)
    assert "You have declined the pause" in says(cleo.press(page, "Decline the pause"))
    mails = world.work()
    assert all("Cleo has declined the pause" in to(n, mails).subject for n in ("anna", "ben"))
    assert "Propose a pause" in says(ben.get(GAME))


def test_the_mail_that_proposes_a_pause_says_how_to_decline(world, proposed):
    proposal = world.last("cleo", "news")
    assert "Decline by replying “resume”" in proposal.words
    assert "You have declined the pause" in to("cleo", world.reply(proposal, "resume")).words
    assert "No pause is running" in to("cleo", world.reply(proposal, "resume")).words


@pytest.mark.parametrize("button", ["Withdraw the pause", "Resign", "Hand my seat over"])
def test_the_table_hears_that_a_proposal_is_gone(world, proposed, button):
    proposed[1].press(GAME, button)
    assert "Ben no longer asks for a pause" in to("cleo", world.work()).subject
    assert "Propose a pause" in says(proposed[2].get(GAME))


def test_a_proposal_that_nobody_answers_ends_with_a_word(world):
    world.start("anna", "ben", position=position(), move_hours=None)
    world.reply(world.last("anna", "turn"), "pause")
    assert "Agree to the pause" in says(world.browser("ben").get(GAME))
    world.after(days=6)
    assert "There will be no pause" in to("anna", world.after(days=1)).subject


def test_a_proposal_that_is_gone_before_its_mail_leaves_is_not_sent(world, three):
    three[1].press(three[1].press(GAME, "Propose a pause"), "Withdraw the pause")
    assert "proposes" not in to("cleo", world.work()).subject


def test_a_latecomer_is_asked_for_the_pause_that_now_needs_their_yes(world, proposed):
    world.browser("dan").press(GAME, "Take a seat")
    assert "Ben proposes a pause" in world.last("dan").subject


def test_a_pause_shows_until_when_it_lasts_and_who_ended_it(world, proposed):
    anna, _ben, cleo = proposed
    anna.press(GAME, "Agree to the pause")
    assert "ends on Wednesday 31 March" in says(cleo.press(GAME, "Agree to the pause"))
    assert "Paused" in says(cleo.get("/"))
    world.browser("dan").press(GAME, "Take a seat")
    assert "The game is paused" in world.last("dan", "start").words
    cleo.press(GAME, "End the pause")
    assert "Cleo has ended the pause" in to("ben", world.work()).words


def test_a_game_that_one_has_resigned_no_longer_waits_for_others(world, three):
    ben = three[1]
    page = says(ben.press(GAME, "Resign"))
    assert "Going on without you" in page and "Waiting for others" not in page
    assert "You have resigned. The others play on" in says(ben.get(GAME))
    games = to("ben", world.reply(world.last("ben", "start"), "games"))
    assert "You are in no running game" in games.words


def test_my_games_shows_where_the_computer_plays_for_me(three):
    three[1].press(GAME, "Hand my seat over")
    assert "Handed over" in says(three[1].get("/"))


@pytest.mark.parametrize(("minutes", "back"), [(0.1, 7), (59, 7), (61, 6), (24 * 60 + 30, 6)])
def test_a_vacation_costs_what_its_page_says(world, anna, minutes, back):
    assert "A day counts in full" in says(anna.get("/settings"))
    anna.press("/settings", "Begin my vacation", days="7")
    world.wait(minutes=minutes)
    page = anna.get("/settings")
    assert f"you get {back} days back" in says(page)
    assert f"left this year: {23 + back}." in says(anna.press(page, "End my vacation"))


def test_a_chain_of_short_vacations_is_not_free(world, three):
    turn, left = world.last("anna", "turn"), []
    for _ in range(3):
        world.reply(turn, "vacation 1")
        world.wait(minutes=50)
        left.append(to("anna", world.reply(turn, "vacation off")).words.split("year: ")[1][:2])
    assert left == ["30", "30", "29"]


def test_a_planned_vacation_is_neither_cut_nor_replaced_in_silence(world, three):
    turn = world.last("anna", "turn")
    world.reply(turn, "vacation 7 from 1 July")
    assert "This replaces" in to("anna", world.reply(turn, "vacation 20 from 1 August")).words
    assert "beside your planned vacation: 10" in to("anna", world.reply(turn, "vacation 11")).words
    assert "stand still from now" in to("anna", world.reply(turn, "vacation 10")).words
