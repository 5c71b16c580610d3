import pytest

from pbem.search.computer import Level
from pbem.services.accounts import players
from pbem.services.base import user_input
from pbem.services.lobby import hosting
from pbem.services.replay import verifying


@pytest.fixture
def unhosted(world):
    with world.site.writing() as tx:
        contacts = (user_input.contact(f"{name}@example.org") for name in ("anna", "ben"))
        people = [players.known_or_new(tx, contact) for contact in contacts]
        for player in people:
            players.welcome(player)
        hosting.start_unhosted(tx, [*people, Level.EASY], hosting.Options())
    return world


def test_nobody_is_offered_or_allowed_what_a_host_may_do(unhosted):
    assert not unhosted.last("anna", "start").links("/join/")
    anna = unhosted.browser("anna")
    for visitor in (anna, unhosted.guest):
        page = visitor.get("/games/1")
        assert page.status_code == 200 and "/games/1/invite" not in page.text
    assert "Only the host" in anna.submit("/games/1/invite", guests="cleo@example.org").text


def test_it_gains_no_host_when_a_player_leaves_and_ends_as_any_game(unhosted):
    anna, ben = unhosted.browser("anna"), unhosted.browser("ben")
    anna.press("/games/1", "Resign")
    assert "Only the host" in ben.submit("/games/1/invite", guests="cleo@example.org").text
    ben.press("/games/1", "Resign")
    assert unhosted.game(1)["phase"] == "over"
    assert unhosted.last("anna").kind == unhosted.last("ben").kind == "over"


def test_the_first_seat_can_be_given_the_first_move(unhosted):
    for _each in range(4):
        with unhosted.site.writing() as tx:
            people = [players.by_address(tx, f"{name}@example.org") for name in ("ben", "anna")]
            game = hosting.start_unhosted(tx, people, hosting.Options(), first_begins=True)
        assert unhosted.game(game.id)["waiting_for"] == [0]
    told = unhosted.last("ben", "turn").words
    assert "You got the first move by arrangement." in told and "rolled highest" not in told
    record = unhosted.guest.get(f"/games/{game.id}/record.txt").data
    assert b"start 2\nP1 begins\nP1 rolls" in record
    assert verifying.check(record).record.log[0].beginner == 0
