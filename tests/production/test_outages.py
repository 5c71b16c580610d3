from datetime import timedelta
from functools import partial
from types import SimpleNamespace

import pytest
from sqlalchemy import select
from sqlalchemy.exc import OperationalError

from harness.positions import position
from pbem.services.base import leases
from pbem.services.operating import sweep
from pbem.services.play import outages
from pbem.store.games import Ask


def deadlines(world):
    with world.site.reading() as tx:
        return tx.db.scalars(select(Ask.deadline).where(Ask.open).order_by(Ask.id)).all()


def test_time_is_given_back_a_few_games_at_a_time_and_no_clock_runs_out_meanwhile(
    world, monkeypatch
):
    monkeypatch.setattr(outages, "GAMES_AT_ONCE", 2)
    for _ in range(3):
        world.start("anna", "ben")
    world.after(hours=1)
    before, outage = deadlines(world), timedelta(days=10)
    world.now += outage

    sweep.sweep(world.site)
    assert deadlines(world) == [before[0] + outage, before[1] + outage, before[2]]
    for _ in range(2):
        sweep.sweep(world.site)
        assert deadlines(world) == [each + outage for each in before]
    assert world.work() == []


@pytest.mark.parametrize("move_hours", [24, None])
def test_a_clock_that_started_after_an_outage_gains_nothing_from_it(world, move_hours):
    def alarms():
        with world.site.reading() as tx:
            return tx.db.execute(select(Ask.deadline, Ask.remind_at).where(Ask.open)).one()

    world.start("anna", "ben", position=position(), move_hours=move_hours)
    world.after(hours=1)
    world.play(1, "pass")
    world.now += timedelta(days=2)
    world.work()
    as_mailed = alarms()
    sweep.sweep(world.site)
    assert alarms() == as_mailed


def test_a_sender_waits_until_it_can_record_a_mail_and_so_repeats_none(world, monkeypatch):
    world.start("anna", "ben")
    sent_at_each_pause, record = [], leases.record

    def on_a_full_disk(outcome, tx):
        outcome(tx)
        if len(sent_at_each_pause) < 3:
            raise OperationalError("COMMIT", {}, Exception("database or disk is full"))

    pausing = SimpleNamespace(sleep=lambda _seconds: sent_at_each_pause.append(len(world.sent)))
    monkeypatch.setattr(leases, "time", pausing)
    monkeypatch.setattr(
        leases, "record", lambda site, outcome: record(site, partial(on_a_full_disk, outcome))
    )
    assert [mail.kind for mail in world.work()] == ["start", "start", "turn"]
    assert sent_at_each_pause == [1, 1, 1]
    assert world.after(hours=1) == []
