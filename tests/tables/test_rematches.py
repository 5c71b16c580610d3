import pytest

from harness.positions import position
from pbem.services.accounts import players
from pbem.services.privacy import erasure
from tests.tables.helpers import GAME, accept, decline, says, to


def finish(world, *names, **options):
    winning = position([336], *[()] * (len(names) - 1), cards=["ROL", "SAM"])
    world.play(world.start(*names, position=winning, **options), "T3")
    world.work()


def delete(world, name):
    with world.site.writing() as tx:
        erasure.delete_account(tx, players.by_address(tx, f"{name}@example.org"))


def test_there_is_no_rematch_with_nobody(world, anna):
    finish(world, "anna", "ben")
    before = anna.get(GAME)
    delete(world, "ben")
    by_mail = to("anna", world.reply(world.last("anna", "over"), "rematch"))
    for each in anna.get(GAME), anna.press(before, "Rematch"), by_mail:
        assert "There can be no rematch" in says(each)
    assert "error" in world.game(2)


def test_a_rematch_says_who_could_not_be_asked(world, anna):
    finish(world, "anna", "ben", "cleo", "dan")
    delete(world, "ben")
    world.player("dan", invitations=False)
    page = says(anna.press(GAME, "Rematch"))
    assert (
        "1 guest is invited. Dan takes no invitations" in page and "no longer on this site" in page
    )
    assert "@" not in page and "Go to the rematch" in says(anna.get(GAME))


@pytest.mark.parametrize("latecomers", [False, True])
def test_a_rematch_keeps_the_choice_about_latecomers(world, anna, latecomers):
    finish(world, "anna", "ben", "cleo", latecomers=latecomers)
    anna.press(GAME, "Rematch")
    cleo = world.browser("cleo")
    before = cleo.get(GAME)
    decline(world, "cleo"), accept(world, "ben")
    page = says(cleo.press(before, "Join the rematch"))
    assert ("The rematch goes ahead without you" in page) is not latecomers
    assert ("Cleo" in world.game(2)["names"]) is latecomers


def test_whoever_asked_for_a_rematch_and_left_it_can_come_back(world, anna):
    finish(world, "anna", "ben", "cleo")
    anna.press(GAME, "Rematch")
    accept(world, "ben")
    anna.press("/games/2", "Give up my seat")
    anna.press(GAME, "Join the rematch")
    assert world.game(2)["names"] == ["Ben", "Anna"]


def test_the_last_mail_offers_no_rematch_with_somebody_who_has_just_left_for_good(world):
    world.start("anna", "ben")
    delete(world, "ben")
    assert "rematch" not in world.last("anna", "over").words
