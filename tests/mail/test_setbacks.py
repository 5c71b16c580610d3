"""No clock runs on a mail that did not arrive, and whoever can mend the cause hears of it."""

import re
from datetime import timedelta

import pytest

from harness.world import written
from pbem.inbound.transport import intake
from pbem.services.mailroom import delivery
from pbem.store.games import Absence
from pbem.store.players import Notify
from tests.mail.helpers import (
    BLOCKED,
    EXCHANGE,
    FULL,
    GMX,
    UNKNOWN,
    days_pass,
    deadline,
    refusing,
    returned,
    start,
    trouble,
)


def kinds(mails):
    return [(mail.to.partition("@")[0], mail.kind) for mail in mails]


@pytest.mark.parametrize("answer", [GMX, EXCHANGE, "550 Computer says no"])
def test_a_throttle_stops_no_address_and_costs_no_time(world, answer):
    start(world, "anna", "ben")
    refusing(world, answer)
    assert days_pass(world, 4) == [] and deadline(world) is None
    assert "could not be sent so far: 3" in trouble(world)
    refusing(world, None)
    assert kinds(world.after(hours=1)) == [("anna", "start"), ("ben", "start"), ("anna", "turn")]
    assert deadline(world) == world.now + timedelta(days=3) and trouble(world) == ""


@pytest.mark.parametrize("answer", [UNKNOWN, FULL])
def test_many_recipients_refused_in_a_row_are_our_trouble(world, answer):
    refusing(world, answer)
    for tables in (("anna", "bot:easy"), ("ben", "cleo"), ("dan", "eve")):
        start(world, *tables)
        world.work()
    assert days_pass(world, 2) == [] and "does not reach" not in trouble(world)
    refusing(world, None)
    sent = sorted(kinds(world.after(hours=1)))
    assert [name for name, kind in sent if kind == "turn"] == ["anna", "ben", "dan"]
    assert {kind for _, kind in sent} == {"start", "turn"} and trouble(world) == ""


def test_several_typos_are_believed_once_other_mail_has_gone_out_between_two_tries(world):
    refusing(world, UNKNOWN, "b", "c", "d")
    start(world, "anna", "b", "c", "d")
    world.work()
    assert kinds(world.after(minutes=1)) == [("anna", "trouble")] * 3


def test_a_mistyped_address_stops_its_clock_and_host_and_operator_hear_of_it(world):
    refusing(world, UNKNOWN, "bne")
    start(world, "anna", "bne")
    told = world.last("anna", "trouble")
    assert "bne@example.org" in told.words and "does not reach Bne" in told.subject
    assert "whom mail does not reach, and whose games wait: 1" in trouble(world)
    world.play(1, "pass")
    assert days_pass(world, 6) == [] and deadline(world) is None
    assert world.game(1)["waiting_for"] == [1]


def test_if_it_is_the_host_the_others_are_told_but_not_the_address(world):
    refusing(world, FULL, "anna")
    start(world, "anna", "ben", "cleo")
    told = [mail for mail in world.work() if mail.kind == "trouble"]
    assert kinds(told) == [("ben", "trouble"), ("cleo", "trouble")]
    assert "anna@" not in told[0].text


def test_one_bounce_may_be_a_hiccup_so_the_turn_is_mailed_once_more(world):
    start(world, "anna", "bot:easy")
    world.receive(returned(world.last("anna", "turn"), UNKNOWN))
    assert deadline(world) is None
    assert kinds(world.after(hours=1)) == [("anna", "turn")]
    assert deadline(world) and trouble(world) == ""


@pytest.mark.parametrize("answer", [UNKNOWN, FULL, "550 Computer says no"])
def test_in_the_end_the_computer_stands_in_and_nobody_is_resigned(world, answer):
    refusing(world, answer, "anna")
    start(world, "anna", "ben", absence=Absence.RESIGN)
    start(world, "cleo", "dan", move_hours=None)
    for _ in range(14):
        world.play(2, "pass")  # So other mail goes out.
        days_pass(world, 2)
    assert world.game(1)["waiting_for"] == [0]
    days_pass(world, 3)
    assert world.game(1)["waiting_for"] == [1]
    assert not world.game(1)["position"]["players"][0].get("out")


def test_while_no_mail_at_all_goes_out_nobody_is_replaced(world):
    refusing(world, GMX)
    start(world, "anna", "ben")
    days_pass(world, 32)
    assert world.game(1)["waiting_for"] == [0]


def test_a_mail_that_comes_back_through_our_fault_counts_as_unsent(world):
    start(world, "anna", "ben")
    turn = world.last("anna", "turn")
    world.after(hours=40)
    for _repeat in range(2):
        assert world.receive(returned(turn, BLOCKED)) == []
    assert deadline(world) is None and "could not be sent so far: 1" in trouble(world)
    (again,) = world.after(minutes=15)
    assert (again["Message-ID"], again.board) == (turn["Message-ID"], turn.board)
    assert deadline(world) == world.now + timedelta(days=3) and trouble(world) == ""

    world.receive(returned(again, BLOCKED))
    assert world.after(minutes=29) == [] and len(world.after(minutes=1)) == 1


def test_a_report_that_overtakes_the_record_of_the_sending_is_not_lost(world):
    start(world, "anna", "bot:easy")

    class Quick:
        def send(self, parcel):
            world.send(parcel)
            intake.accept(world.site, returned(world.sent[-1], BLOCKED).as_bytes())
            intake.handle_next(world.site)

    while delivery.send_next(world.site, Quick()):
        pass
    assert deadline(world) is None
    assert kinds(world.after(minutes=15)) == [("anna", "start"), ("anna", "turn")]


def test_a_reminder_that_comes_back_gives_no_time_to_one_who_has_the_turn_mail(world):
    start(world, "anna", "ben")
    (reminder,) = world.after(hours=48)
    before = deadline(world)
    world.receive(returned(reminder, BLOCKED))
    assert deadline(world) == before


def test_if_only_the_reminder_has_arrived_the_time_begins_anew(world):
    start(world, "anna", "ben")
    world.after(hours=48)
    world.receive(returned(world.last("anna", "turn"), BLOCKED))
    assert deadline(world) == world.now + timedelta(days=3)


def test_a_digest_that_comes_back_gives_its_clocks_back(world):
    world.player("anna", notify=Notify.DIGEST)
    start(world, "anna", "ben")
    (digest,) = world.after(days=1)
    world.receive(returned(digest, BLOCKED))
    assert deadline(world) is None
    assert kinds(world.after(minutes=15)) == [("anna", "digest")] and deadline(world)


def test_any_mail_that_comes_back_is_written_again_with_all_that_it_said(world):
    start(world, "anna", "ben")
    world.browser("ben").press("/games/1", "Send", say="Good luck")
    receipt, _turn = world.reply(world.last("anna", "turn"), "pass")
    world.receive(returned(receipt, BLOCKED))
    (again,) = world.after(minutes=15)
    assert "Good luck" in again.words and again.words == receipt.words


def test_the_game_page_tells_what_became_of_the_mail_and_sends_it_again(world):
    anna, ben = world.browser("anna"), world.browser("ben")
    start(world, "anna", "ben")

    def page():
        return " ".join(anna.get("/games/1").text.split())

    assert "It is waiting to be sent." in page()
    refusing(world, GMX)
    world.work()
    assert "on our side" in page() and "Your clock stands still" in page()
    refusing(world, None)
    anna.press("/games/1", "Send it again")
    assert kinds(world.work()) == [("anna", "turn")]
    assert "Sent to anna@example.org on Monday 1 March, 12:00" in page()

    before = deadline(world)
    world.after(hours=1)
    tabs = [anna.get("/games/1") for _ in range(4)]
    answers = [anna.press(tab, "Send it again").status_code for tab in tabs]
    assert answers == [200, 200, 200, 429] and kinds(world.work()) == [("anna", "turn")]
    assert deadline(world) == before
    assert "Your mail" not in ben.get("/games/1").text + world.guest.get("/games/1").text
    assert ben.submit("/games/1/mail").status_code == 422


def test_sending_again_lifts_a_stop_and_a_digest_reader_need_not_wait(world):
    anna = world.browser("anna")
    world.player("anna", mail_stop="bounced")
    start(world, "anna", "ben")
    world.work()
    assert "does not take it" in anna.get("/games/1").text
    anna.press("/games/1", "Send it again")
    assert kinds(world.work()) == [("anna", "turn")]

    world.player("anna", notify=Notify.DIGEST)
    start(world, "anna", "ben")
    world.work()
    assert "will be sent on Tuesday 2 March, 08:00" in anna.get("/games/2").text
    anna.press("/games/2", "Send it now")
    assert kinds(world.work()) == [("anna", "turn")]


def test_the_table_may_call_the_computer_once_it_has_waited_a_moves_time(world):
    ben = world.browser("ben")
    refusing(world, UNKNOWN, "anna")
    start(world, "anna", "ben")
    world.work()
    assert "From Thursday 4 March, 12:00 UTC on" in ben.get("/games/1").text
    assert ben.submit("/games/1/stand-in", seat="0").status_code == 422
    world.after(days=3)
    assert "Let the computer play for Anna" in ben.get("/games/1").text
    for other in ("1", "7", ""):
        assert ben.submit("/games/1/stand-in", seat=other).status_code == 422
    ben.press("/games/1", "Let the computer play for Anna")
    assert kinds(world.work()) == [("ben", "table"), ("ben", "turn")]


def test_apple_mails_unsubscribe_stops_mail_without_an_answer(world):
    world.with_settings(mail_only=True)
    start(world, "anna", "ben")
    mailto = world.last("anna", "turn")["List-Unsubscribe"]
    pressed = {"X_Apple_Unsubscribe": "true", "Auto_Submitted": "auto-replied"}

    def press(to):
        text = "Apple Mail sent this email to unsubscribe from the message “Your move”."
        return world.receive(written(text, From="anna@example.org", To=to, **pressed))

    assert press("stein@games.example.org") == []
    assert "switched mail off" not in world.browser("anna").get("/").text
    assert press(re.search("mailto:([^?]+)", mailto)[1]) == []
    assert "switched mail off" in world.browser("anna").get("/").text
