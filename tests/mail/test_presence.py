"""Somebody who is playing on the site is mailed only what they leave waiting."""

from datetime import timedelta

import pytest

from pbem.services.games import log
from tests.mail.helpers import deadline, start, trouble


@pytest.fixture
def anna(world):
    return world.browser("anna")


def game_with(world, rival):
    game = start(world, "anna", rival, move_hours=24)
    world.work()
    return game


def move(world, browser, game):
    browser.press(world.board(game) + "?move=pass", "Pass")


def hers(mails):
    return [(mail.kind, int(mail["X-PBEM-Game"])) for mail in mails if mail.to.startswith("anna@")]


def test_only_the_turn_that_is_left_waiting_is_mailed_and_its_clock_is_whole(world, anna):
    game = game_with(world, "bot:easy")
    for _ in range(3):
        move(world, anna, game)
        assert world.after(minutes=9) == []
    assert deadline(world) is None and trouble(world) == ""
    (turn,) = world.after(minutes=1)
    assert turn.board.endswith(world.board(game))
    assert deadline(world) == world.now + timedelta(hours=24)
    assert [mail.kind for mail in world.after(hours=16)] == ["reminder"]


@pytest.mark.parametrize("who", [None, "ben"])
def test_whoever_cannot_go_on_without_the_next_link_gets_it_at_once(world, who):
    browser, game = world.browser(who), game_with(world, "bot:easy")
    for _ in range(3):
        move(world, browser, game)
        assert hers(world.work()) == [("turn", game)]


@pytest.mark.parametrize("by_reply", [False, True])
def test_a_move_by_script_or_by_reply_ends_the_stay(world, anna, by_reply):
    game, other = game_with(world, "bot:easy"), game_with(world, "bot:easy")
    turn = world.last("anna", "turn")
    for _ in range(2):
        move(world, anna, game)
        assert world.work() == []
    if by_reply:
        assert hers(world.reply(turn, "pass")) == [("turn", other)]
    else:
        world.play(other, "pass")
        assert hers(world.work()) == [("turn", other)]


def test_a_refusal_a_held_move_and_a_question_reach_somebody_on_the_site(world, anna):
    world.player("anna", receipts=False)
    game, other = game_with(world, "bot:easy"), game_with(world, "bot:easy")
    turn = world.last("anna", "turn")
    for typed, kind in {"S-999": "refusal", "S-310?": "asked", "S-310\nIt rains.": "held"}.items():
        move(world, anna, game)
        assert hers(world.reply(turn, typed)) == [(kind, other)]


def test_one_tap_does_not_delay_the_answer_of_a_slower_opponent(world, anna):
    game = game_with(world, "ben")
    move(world, anna, game)
    world.after(minutes=2)
    world.play(game, "pass")
    assert hers(world.work()) == [("turn", game)]


def test_looking_and_a_refused_move_are_no_playing(world, anna):
    game, other = game_with(world, "ben"), game_with(world, "ben")
    world.play(game, "pass")
    anna.get(world.board(other) + "?move=pass")
    assert anna.submit(world.board(other), move="S-999").status_code == 422
    world.play(game, "pass")
    assert hers(world.work()) == [("turn", game)]


def test_playing_other_games_puts_a_mail_off_for_half_an_hour_at_most(world, anna):
    left, played = game_with(world, "bot:easy"), game_with(world, "bot:easy")
    move(world, anna, left)
    for _ in range(5):
        assert world.after(minutes=5) == []
        move(world, anna, played)
    assert hers(world.after(minutes=5)) == [("turn", left)]


def test_a_mail_is_not_put_off_into_the_night(world, anna):
    world.player("anna", quiet_from=13, quiet_until=7)
    game = game_with(world, "bot:easy")
    world.wait(minutes=55)
    move(world, anna, game)
    assert hers(world.work()) == [("turn", game)]


def test_a_mail_is_not_put_off_as_a_round_ends(world, anna):
    game = game_with(world, "bot:easy")
    with world.site.writing() as tx:
        log.lock(tx, game).ends_by = world.now + timedelta(minutes=20)
    move(world, anna, game)
    assert hers(world.work()) == [("turn", game)]


@pytest.mark.parametrize("button", ["Send it now", "Mail me the current link"])
def test_it_comes_once_and_at_once_for_the_asking(world, anna, button):
    game = game_with(world, "bot:easy")
    spent = world.board(game)
    move(world, anna, game)
    world.work()
    if button == "Send it now":
        anna.press(f"/games/{game}", button)
    else:
        world.browser().press(spent, button)
    assert hers(world.work()) == [("turn", game)]
    assert world.after(minutes=30) == []


def test_both_settings_are_on_the_settings_page(world, anna):
    game = game_with(world, "bot:easy")
    anna.press("/settings", mail_waits=False)
    move(world, anna, game)
    (turn,) = world.work()
    anna.press("/settings", combined_mail=False)
    assert [mail.kind for mail in world.reply(turn, "pass")] == ["receipt", "turn"]
