from datetime import timedelta

from sqlalchemy import select

from pbem.services import sweep
from pbem.services.timing import outages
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
