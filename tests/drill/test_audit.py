"""The drill is only as good as its audit, so each check is shown a breach."""

import time
from dataclasses import replace

import pytest
from sqlalchemy import update

from harness import club
from harness.moody_office import Delivery
from harness.playing import good_move
from harness.positions import position
from pbem.search.standing_orders import StandingOrders
from pbem.store.games import Ask, Game, Seat
from pbem.store.tournaments import Format, Line, Pairing, Participant
from tests.drill import audit, tournament_audit
from tests.drill.faults import Blackout
from tests.drill.players import LINK, REPLY, Submission


@pytest.fixture
def database(sqlite):
    return sqlite


@pytest.fixture
def asked(world):
    world.start("anna", "ben")
    (turn,) = (mail for mail in world.work() if mail.kind == "turn")
    return replace(Delivery.of(turn.data, time.monotonic()), confirmed=True)


def breaches(world, check, *seen):
    with world.site.reading() as tx:
        return " ".join(check(tx.db, list(seen)))


def test_a_decision_without_its_mail_and_an_unfinished_game_are_found(world, asked):
    assert breaches(world, audit.unmailed, asked) == ""
    assert "had no mail" in breaches(world, audit.unmailed, replace(asked, confirmed=False))
    assert "was not won" in breaches(world, audit.endings, asked)
    assert "did not arrive" in breaches(world, audit.endings)


@pytest.mark.parametrize("rival", ["ben", "bot:easy"])
def test_a_reply_without_its_receipt_is_found(world, rival):
    world.start("anna", rival, position=position())
    answers = [
        Delivery.of(mail.data, 0) for mail in world.reply(world.last("anna", "turn"), "pass")
    ]
    assert breaches(world, audit.receipts, *answers) == ""
    without = [replace(mail, receipt=None) for mail in answers if mail.kind != "receipt"]
    assert "had no receipt" in breaches(world, audit.receipts, *without)


def test_a_clock_that_ran_out_and_a_blamed_address_are_found(world, asked):
    def found():
        with world.site.reading() as tx:
            return " ".join(audit.clocks(tx.db))

    assert found() == ""
    world.after(days=4)
    world.player("anna", bounces=1)
    assert "a clock ran out" in found() and "held against anna@" in found()


def test_a_lost_an_invented_and_a_wrongly_acknowledged_move_are_found(world, asked):
    passed = Submission(asked.question, LINK, "pass", 303)
    assert "not in the log" in breaches(world, audit.logs, replace(passed, way=REPLY, status=250))
    world.play(1, "pass")
    assert breaches(world, audit.logs, passed) == ""
    assert "nobody sent" in breaches(world, audit.logs)
    rival = replace(passed, move=asked.suggested[0])
    assert "should have had 409" in breaches(world, audit.logs, passed, rival)

    with world.site.writing() as tx:
        tx.db.execute(update(Game).values(state=replace(tx.db.get(Game, 1).state, turn=9)))
    assert "differs from its replay" in breaches(world, audit.logs, passed)


def test_an_answer_that_nobody_sent_must_be_that_of_the_seats_order(world):
    world.start("anna", "ben", clearings="sensible")
    sent = []
    for _ in range(12):
        with world.site.reading() as tx:
            ask_id, question = next(iter(audit.questions(tx.db).items()))
            ask = tx.db.get(Ask, ask_id)
            move, seat = good_move(ask), ask.seat.number
        world.play(1, move, seat)
        sent.append(Submission(question, LINK, move, 303))
    assert breaches(world, audit.logs, *sent) == ""

    with world.site.writing() as tx:
        tx.db.execute(update(Seat).values(orders=StandingOrders()))
    assert "nobody sent" in breaches(world, audit.logs, *sent)


def test_a_repeat_needs_a_reason_and_the_same_message_id(asked):
    def found(*copies, blackouts=()):
        return " ".join(audit.repeats(copies, blackouts))

    killed = [Blackout(asked.at, asked.at + 1, mails=1)]
    assert found(replace(asked, confirmed=False), asked) == ""
    assert found(asked, asked, blackouts=killed) == ""
    assert "without a reason" in found(asked, asked)
    assert "without a reason" in found(asked, asked, asked, blackouts=killed)
    assert "another Message-ID" in found(asked, replace(asked, message_id="<x>"), blackouts=killed)


@pytest.fixture
def cup(world):
    """The mails of three rounds, of which the first is called."""
    club.organise(world, ["anna", "ben", "cleo"], format=Format.ROUND_ROBIN, at_once=1)
    world.after(days=22)
    club.play_out(world, 1)
    return [replace(Delivery.of(mail.data, 0), confirmed=True) for mail in world.sent]


def after(world, change, check):
    with world.site.writing() as tx:
        assert list(check(tx.db)) == []
        tx.db.execute(change)
        found = " ".join(check(tx.db))
        tx.db.rollback()
    return found


def test_a_pairing_without_its_game_and_a_game_without_its_pairing_are_found(world, cup):
    first, check = update(Pairing).filter_by(id=1), tournament_audit.pairings
    parted = after(world, first.values(game_id=None), check)
    assert parted == "Pairing 1 has no game. Game 1 has no pairing."
    assert "does not seat" in after(world, first.values(entrants=[1, 2]), check)


def test_a_missing_and_a_second_mail_of_a_round_or_of_the_end_are_found(world, cup):
    assert breaches(world, tournament_audit.mails, *cup) == ""
    assert list(audit.repeats(cup, [])) == []
    for kind in "round", "ranking":
        mail = next(each for each in cup if each.kind == kind)
        others = [each for each in cup if each is not mail]
        assert "0 times" in breaches(world, tournament_audit.mails, *others)
        assert "2 times" in breaches(world, tournament_audit.mails, *cup, replace(mail, key="x"))
        assert breaches(world, tournament_audit.mails, *cup, mail) == ""
        assert "without a reason" in " ".join(audit.repeats([*cup, mail], []))


def test_wrong_standings_and_a_wrong_winner_are_found(world, cup):
    check = tournament_audit.outcome
    assert "the logs give" in after(world, update(Line).values(points=Line.points + 1), check)
    assert "the logs give" in after(world, update(Line).values(rank=4 - Line.rank), check)
    swapped = update(Participant).values(place=4 - Participant.place)
    assert "not named its leader" in after(world, swapped, check)


def test_a_tournament_that_stands_still_and_a_move_lost_to_a_call_are_found(world):
    club.organise(world, ["anna", "ben", "cleo"], format=Format.ROUND_ROBIN, at_once=1)
    world.work()
    with world.site.reading() as tx:
        (question,) = audit.questions(tx.db).values()
        found = " ".join(tournament_audit.outcome(tx.db))
    assert "still running" in found and "not named its leader" in found

    world.after(days=22)

    late = Submission(question, LINK, "pass", 409)
    assert breaches(world, audit.logs, late) == ""
    assert "called without it" in breaches(world, audit.logs, replace(late, status=303))
    with world.site.reading() as tx:
        excused = set(audit.endings(tx.db, [])) - set(audit.endings(tx.db, [], cut_short={1}))
    assert len(excused) == 1
