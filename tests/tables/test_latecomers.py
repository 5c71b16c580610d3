"""Joining a running game is a choice, which everybody sees before they sit down."""

import pytest

from harness.positions import position
from pbem.store.games import Access
from tests.tables.helpers import (
    GAME,
    accept,
    confirmed,
    create,
    create_by_mail,
    invite,
    link,
    says,
    to,
)

CLOSED = "Nobody can join after the start"
OPEN = "may join after the start"


def shared_link(page):
    return page.text.partition('<input readonly value="')[2].partition('"')[0]


@pytest.mark.parametrize(("fields", "terms"), [({}, CLOSED), ({"latecomers": "yes"}, OPEN)])
def test_every_way_to_a_seat_shows_the_choice(world, anna, fields, terms):
    page = create(anna, "ben", access="open", **fields)
    cleo = world.browser("cleo")
    ways = world.last("ben"), world.guest.get(link(world, "ben")), cleo.get(shared_link(page))
    assert all(terms in says(way) for way in (*ways, cleo.get(GAME)))
    assert terms in to("ben", world.reply(world.last("ben"), "Sounds like fun")).words


def test_a_closed_game_seats_nobody_after_its_start(world, anna):
    before = create(anna, "ben", "cleo", access="open")
    accept(world, "ben")
    dan = world.browser("dan")
    ways = dan.get(GAME), dan.get(shared_link(before))
    assert "is left out" in says(anna.get(GAME))
    started = anna.press(GAME, "Start the game")
    assert "Your invitation has lapsed" in to("cleo", world.work()[-1:]).subject

    refusals = [
        anna.press(before, "Invite", computer="strong"),
        anna.press(before, "Invite", guests="eve@example.org"),
        *(dan.press(way, "Take a seat") for way in ways),
        to("cleo", accept(world, "cleo")),
        to("anna", world.reply(world.last("anna", "start"), "invite bot:strong")),
    ]
    assert all("nobody can join it after the start" in says(each) for each in refusals)
    assert world.game(1)["names"] == ["Anna", "Ben"]
    assert not shared_link(started) and not world.last("anna", "start").links("/join/")
    assert "No table is open" in says(dan.get("/lobby"))


def test_a_game_that_takes_latecomers_seats_them_until_its_host_closes_it(world, anna):
    create(anna, "ben", latecomers="yes")
    accept(world, "ben")
    invite(anna, "cleo", "dan", computer="easy")
    assert "The game has started" in world.last("cleo").words
    assert (
        "dan@example.org has declined"
        in to("anna", world.reply(world.last("dan"), "decline")).subject
    )
    assert CLOSED in says(anna.press(GAME, "Close the game to latecomers"))
    assert "lapsed" in world.last("cleo").subject
    assert world.game(1)["names"] == ["Anna", "Ben", "Computer (easy)"]


def test_a_host_cannot_open_a_game_that_others_know_as_closed(world, anna):
    alone = create(anna)
    invite(anna, "ben")
    assert "so that stays" in says(anna.press(alone, "Open the game to latecomers"))
    world.reply(world.last("ben"), "decline")
    assert OPEN in says(anna.press(GAME, "Open the game to latecomers"))
    assert "withdrawn" in to("ben", accept(world, "ben")).words


def test_a_host_who_only_uses_mail_is_told_the_choice_and_can_close_the_game(world):
    notice = create_by_mail(world, "ben")
    assert OPEN in world.last("anna", "confirm").words and OPEN in world.last("ben").words
    assert CLOSED in to("anna", confirmed(world, notice, "latecomers off")).words
    assert "so that stays" in to("anna", world.reply(notice, "Nachzügler an")).words


def test_a_request_that_does_not_know_the_choice_gets_a_game_with_latecomers(world, anna):
    anna.submit("/games/new", computer="easy")
    invite(anna, computer="easy")
    assert len(world.game(1)["names"]) == 3


def test_whoever_inherits_a_running_game_is_told(world, anna):
    world.start("anna", "ben", "cleo", position=position((), (), (), active=2), access=Access.OPEN)
    world.work()
    anna.press(GAME, "Resign")
    assert "You are the host now" in to("ben", world.work()).subject
