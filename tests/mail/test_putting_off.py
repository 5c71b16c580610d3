"""A mail that asks can wait on purpose, and is then sent only if it is still needed."""

from datetime import timedelta

import pytest

from pbem.services.games import log
from pbem.services.notify import by_mail
from pbem.store.players import Notify
from tests.mail.helpers import deadline, start, trouble


@pytest.fixture
def game(world):
    """Ben's turn mail is put off from 12:00 to 15:00."""
    game = start(world, "anna", "ben", move_hours=24)
    world.work()
    world.play(game, "pass")
    with world.site.writing() as tx:
        ask = log.lock(tx, game).seats[1].open_ask
        by_mail.put_off(tx, ask, tx.now + timedelta(hours=3))
        by_mail.put_off(tx, ask, tx.now + timedelta(minutes=5))
    return game


def choose(world, game, notify, quiet=(0, 0)):
    with world.site.writing() as tx:
        by_mail.choose(tx, log.lock(tx, game).seats[1].player, notify, 8, quiet)


def kinds(mails):
    return [mail.kind for mail in mails if mail.to == "ben@example.org"]


def test_it_goes_at_the_later_time_and_is_not_late_until_then(world, game):
    assert kinds(world.after(minutes=179)) == []
    assert trouble(world) == "" and deadline(world) is None
    assert kinds(world.after(minutes=1)) == ["turn"]
    assert deadline(world) == world.now + timedelta(hours=24)


def test_it_is_dropped_if_the_decision_is_made_first(world, game):
    world.play(game, "pass")
    assert kinds(world.work() + world.after(hours=3)) == []


@pytest.mark.parametrize(("quiet", "hours"), [((22, 7), 3), ((11, 13), 3), ((14, 17), 5)])
def test_it_keeps_its_time_when_the_hours_change(world, game, quiet, hours):
    choose(world, game, Notify.AT_ONCE, quiet)
    assert kinds(world.work() + world.after(minutes=hours * 60 - 1)) == []
    assert kinds(world.after(minutes=1)) == ["turn"]


@pytest.mark.parametrize(("notify", "sent"), [(Notify.NEVER, []), (Notify.DIGEST, ["digest"])])
def test_it_gives_way_to_another_choice(world, game, notify, sent):
    choose(world, game, notify)
    assert kinds(world.after(hours=20)) == sent
    assert deadline(world)
