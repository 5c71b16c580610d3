"""Whoever had a seat keeps no way to it, and whoever gets it learns of that."""

import pytest

from harness.positions import position
from tests.mail.helpers import FULL, UNKNOWN, deadline, returned
from tests.records.test_personal import everything


def hand_on(pbem, exits=0):
    return pbem("hand-seat", 1, "anna@example.org", "dora@example.org", exits=exits)


def test_a_move_that_was_shown_back_is_no_key_to_the_heirs_turn(world, pbem):
    world.start("anna", "ben", position=position())
    (shown,) = world.reply(world.last("anna", "turn"), "pass\nI hope that this is wise.")
    assert shown.kind in ("held", "asked")
    hand_on(pbem)
    mails = world.reply(shown, "pass")
    assert world.game(1)["waiting_for"] == [0]
    assert {mail.to for mail in mails} == {"anna@example.org"}


@pytest.mark.parametrize("answer", [FULL, UNKNOWN])
@pytest.mark.parametrize("kind", ["turn", "help", "standing", "start"])
def test_a_mail_that_comes_back_late_brings_nothing_of_the_heirs(world, pbem, kind, answer):
    world.start("anna", "ben", access="private", position=position())
    for word in ("help", "board"):
        world.reply(world.last("anna", "turn"), word)
    old = world.last("anna", kind)
    hand_on(pbem)
    token, ends = world.last("dora", "turn").board.rpartition("/")[2], deadline(world)
    mails = world.receive(returned(old, answer)) + world.after(hours=2)
    assert not [mail for mail in mails if token in mail.text + mail.reply_to]
    assert deadline(world) == ends and "No mail is failing" in pbem("mail", "list")


def test_no_seat_goes_to_somebody_who_would_not_be_told(world, pbem):
    world.start("anna", "ben", position=position())
    world.browser("dora")
    world.reply(world.last("dora"), "stop")
    assert "takes no mail" in hand_on(pbem, exits=1)
    world.reply(world.last("dora"), "mail on")
    hand_on(pbem)
    assert world.last("dora", "turn")


def test_deleting_an_account_reaches_the_games_that_it_has_handed_on(world, pbem):
    anna = world.browser("anna")
    world.player("anna", name="Annabel Quill")
    world.start("ben", "anna", position=position([], [110]))
    world.reply(world.last("ben", "turn"), "S-110x111")
    hand_on(pbem)
    assert "Quill" in world.last("ben", "receipt").words
    anna.press("/settings/delete", "Delete for good", sure=True)
    assert "Quill" not in everything(world)
