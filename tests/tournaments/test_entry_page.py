"""The link in a tournament's mails."""

import pytest

from harness import club
from pbem.store.tournaments import Status


@pytest.fixture
def database(sqlite):
    return sqlite


def status(world, name, tournament_id=1):
    with world.site.reading() as tx:
        return club.part(tx, tournament_id, name).status


def test_guests_answer_without_a_session(world):
    club.organise(world, ["anna", "ben", "cleo"], accepted=False)
    world.browser().press(world.last("anna").link("/entry/"), "Accept", name="Anna Berg")
    world.browser().press(world.last("ben").link("/entry/"), "Decline")
    assert (status(world, "anna"), status(world, "ben")) == (Status.PLAYING, Status.DECLINED)
    with world.site.reading() as tx:
        assert club.member(tx, "anna").name == "Anna Berg"
