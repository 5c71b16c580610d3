"""The drill is only as good as its audit, so each check is shown a breach."""

import time
from dataclasses import replace

import pytest
from sqlalchemy import update

from harness.moody_office import Delivery
from harness.playing import good_move
from pbem.search.standing_orders import StandingOrders
from pbem.store.games import Ask, Game, Seat
from tests.drill import audit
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
