import random

from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import select

from harness.positions import random_choice
from pbem.engine.dice import seeded
from pbem.services.accounts import players
from pbem.services.base import user_input
from pbem.services.base.site import Queue
from pbem.services.games import log
from pbem.services.operating import sweep
from pbem.services.play import seating
from pbem.store.columns import Base
from pbem.store.games import Entry, Game
from tests.replaying import replay


def test_the_migrations_give_the_tables_of_the_models(database):
    database.migrate()
    with database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def test_replaying_the_stored_log_gives_the_stored_state(world):
    game_id, rng = world.start("anna", "ben", "cleo"), random.Random(1)
    for number in range(40):
        with world.site.writing() as tx:
            game = log.lock(tx, game_id)
            if number == 10:
                seating.sit(
                    tx, game, players.known_or_new(tx, user_input.contact("dan@example.org"))
                )
            if number == 20:
                seating.resign(tx, game, game.seats[1].player)
        seat = game.state.waiting_for[0]
        assert world.play(game_id, str(random_choice(game.state, seat, rng))).status_code == 303
    with world.site.reading() as tx:
        game = tx.db.get(Game, game_id)
        stored = tx.db.scalars(select(Entry.event).order_by(Entry.number)).all()
        replayed = list(replay(stored, seeded(game.seed)))
        assert replayed[-1].state == game.state
        assert [event for progress in replayed for event in progress.events] == stored


def test_the_sweep_finds_work_whose_wake_up_was_lost(world):
    world.start("anna", "ben")
    world.woken.clear()
    sweep.sweep(world.site)
    assert world.woken == [Queue.MAIL]
    world.work()
    world.woken.clear()
    sweep.sweep(world.site)
    assert world.woken == []
