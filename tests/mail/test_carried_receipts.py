"""A move by reply has exactly one receipt: within the mail that follows at once, or by itself."""

from datetime import timedelta

import pytest

from harness.positions import position
from pbem.inbound.transport import intake
from pbem.services.mailroom import claims, delivery
from pbem.services.play import computers
from pbem.store.players import Notify
from tests.mail.helpers import BLOCKED, refusing, returned, start, trouble


def asked(world, *rivals, **settings):
    """Anna's first turn mail."""
    world.player("anna", **settings)
    start(world, "anna", *rivals)
    return world.last("anna", "turn")


def own(mails):
    """The kinds of Anna's mails, with a + for one that carries a receipt."""
    hers = (mail for mail in mails if mail.to == "anna@example.org")
    return [mail.kind + "+" * bool(mail["X-PBEM-Receipt"]) for mail in hers]


def only_read(world, reply):
    """No computer has thought yet, and no mail has been sent."""
    intake.accept(world.site, reply.as_bytes(), reply["From"], [reply["To"]])
    assert intake.handle_next(world.site)


def only_sent(world):
    before = len(world.sent)
    while delivery.send_next(world.site, world):
        pass
    return world.sent[before:]


def test_the_next_turn_begins_with_the_receipt_and_threads_under_the_reply(world):
    first = asked(world, "bot:easy", "bot:easy")
    reply = first.reply("S-310\nsay: Here I come")
    (turn,) = world.receive(reply)
    assert (turn.kind, turn["X-PBEM-Receipt"]) == ("turn", first["X-PBEM-Decision"])
    assert turn["In-Reply-To"] == reply["Message-ID"] and turn["Auto-Submitted"] == "auto-replied"
    assert turn["References"].split() == [first["Message-ID"], reply["Message-ID"]]
    assert turn.text.splitlines()[2] == "Your move is played: S-310"
    for part in turn.words, turn.part("html"):
        assert part.index("is played") < part.index("Here I come") < part.index("Open the board")
    assert world.after(minutes=5) == [] and trouble(world) == ""

    (later,) = world.reply(turn, "pass")
    assert "Your move is played: pass" in later.text


def test_a_clearing_and_the_closing_mail_carry_it_too(world):
    world.start("anna", "ben", position=position([305, 336]), then=(5, 5, 3))
    assert own(world.reply(world.last("anna", "turn"), "pass")) == ["clear+"]
    world.start("anna", "ben", position=position([336], cards=["ROL", "SAM"]))
    assert own(world.reply(world.last("anna", "turn"), "T3")) == ["over+"]
    assert own(world.after(minutes=5)) == []


def test_it_waits_with_a_closing_mail_that_waits_for_the_review(world):
    world.with_settings(review_every_game=True)
    world.start("anna", "ben", position=position([336], cards=["ROL", "SAM"]))
    only_read(world, world.last("anna", "turn").reply("T3"))
    world.wait(seconds=59)
    assert only_sent(world) == []
    world.wait(seconds=1)
    assert own(only_sent(world)) == ["over+"]


def test_it_is_carried_after_a_standing_order(world):
    first = asked(world, "ben")
    world.reply(first, "pass")
    mails = world.reply(world.last("ben", "turn"), "pass\nhold 2")
    assert own(mails) == ["turn"]
    assert own(world.reply(world.last("anna", "turn"), "pass")) == ["turn+"]


@pytest.mark.parametrize("rivals", [["ben"], ["bot:easy", "ben"]])
def test_it_does_not_wait_for_a_person(world, rivals):
    assert own(world.reply(asked(world, *rivals), "pass")) == ["receipt"]


@pytest.mark.parametrize(
    "setting",
    [
        {"quiet_from": 11, "quiet_until": 14},
        {"notify": Notify.DIGEST},
        {"notify": Notify.NEVER},
        {"mail_stop": "unsubscribed", "confirmed": True},
    ],
)
def test_it_goes_at_once_where_no_turn_mail_does(world, setting):
    first = asked(world, "bot:easy")
    world.player("anna", **setting)
    assert own(world.reply(first, "pass")) == ["receipt"]
    assert not any("+" in kind for kind in own(world.after(days=1)))


def test_it_goes_by_itself_if_the_computer_never_answers(world):
    only_read(world, asked(world, "bot:easy").reply("pass"))
    world.wait(seconds=29)
    assert only_sent(world) == []
    world.wait(seconds=1)
    assert own(only_sent(world)) == ["receipt"]
    assert own(world.work()) == ["turn"]


def test_it_goes_by_itself_if_the_turn_is_played_before_it_is_mailed(world):
    only_read(world, asked(world, "bot:easy").reply("pass"))
    assert computers.think_next(world.site)
    world.play(1, "pass")
    assert only_sent(world) == []
    world.wait(seconds=30)
    assert own(only_sent(world)) == ["receipt"]


def test_it_outlasts_a_sender_that_dies_with_the_turn_in_hand(world):
    only_read(world, asked(world, "bot:easy").reply("pass"))
    assert computers.think_next(world.site) and claims.take(world.site)
    world.now += claims.lease(world.site.settings) + timedelta(seconds=1)
    assert own(world.work()) == ["receipt", "turn"]


@pytest.mark.parametrize(("seconds", "mails"), [(5, ["turn+"]), (30, ["receipt", "turn"])])
def test_it_outlasts_a_turn_mail_that_is_refused(world, seconds, mails):
    first = asked(world, "bot:easy")
    refusing(world, "451 4.3.0 Try again later")
    assert world.reply(first, "pass") == []
    refusing(world, None)
    assert own(world.after(seconds=seconds)) == mails
    assert world.after(minutes=5) == []


def test_it_is_owed_again_if_the_turn_mail_comes_back(world):
    (turn,) = world.reply(asked(world, "bot:easy"), "pass")
    assert own(world.receive(returned(turn, BLOCKED))) == ["receipt"]
    assert own(world.after(minutes=15)) == ["turn"]


def test_a_refusal_a_held_move_and_a_question_are_answered_at_once(world):
    first = asked(world, "bot:easy")
    answers = [own(world.reply(first, typed)) for typed in ("S-999", "S-310?", "S-310\nIt rains.")]
    assert answers == [["refusal"], ["asked"], ["held"]]
    assert own(world.after(minutes=61)) == ["turn+"]


def test_the_settings_are_changed_by_reply(world):
    first = asked(world, "bot:easy")
    assert "“fewer mails”" in world.reply(first, "all mails")[0].words
    assert own(world.reply(first, "pass")) == ["receipt", "turn"]
    assert "“all mails”" in world.reply(world.last("anna", "turn"), "fewer mails")[0].words
    assert own(world.reply(world.last("anna", "turn"), "pass")) == ["turn+"]
    world.reply(world.last("anna", "turn"), "receipts off")
    assert own(world.reply(world.last("anna", "turn"), "pass")) == ["turn"]
