"""PostgreSQL behind PgBouncer in transaction mode, where clients share the server's sessions."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import chain
from pathlib import Path

import pytest
from sqlalchemy import NullPool, create_engine, text

from harness import stores
from harness.world import World
from pbem.services.operating import backing_up, restoring
from pbem.store.database import Database
from tests.operating.helpers import contents

OLD_BACKUP = Path(__file__).parents[1] / "releases" / "0.1.0" / "site.backup"
# The driver would prepare a statement that it runs six times with no rollback in between.
CLIENTS, SERVER_CONNECTIONS, GAMES = 4, 2, 8


@pytest.fixture
def pooled(tmp_path):
    """Makes worlds with connections of their own, as processes have, on one new database."""
    with ExitStack() as stack:

        def make(clients):
            server = stack.enter_context(stores.postgresql())
            url = stack.enter_context(stores.pgbouncer(server, SERVER_CONNECTIONS))
            databases = [Database(url) for _ in range(clients)]
            for database in databases:
                stack.callback(database.engine.dispose)
            return [World(database, tmp_path) for database in databases]

        yield make


def test_processes_migrate_and_play_together_and_the_site_moves_by_a_backup(pooled, tmp_path):
    def play(world, number):
        world.site.database.migrate()
        games = [world.start(f"anna{number}", f"ben{number}") for _ in range(GAMES)]
        for board in [world.board(game) for game in games]:
            assert world.guest.post(board, data={"move": "pass"}).status_code == 303
        return games

    worlds = pooled(CLIENTS)
    with ThreadPoolExecutor(CLIENTS) as pool:
        games = set(chain(*pool.map(play, worlds, range(CLIENTS))))
    asked = {int(mail["X-PBEM-Game"]) for mail in worlds[0].work() if mail.kind == "turn"}
    assert asked == games and len(games) == CLIENTS * GAMES

    backing_up.back_up(worlds[0].site, tmp_path / "site.backup")
    (new,) = pooled(1)
    restoring.restore(new.site, tmp_path / "site.backup", moving=True)
    assert contents(new) == contents(worlds[0])


def test_an_old_backup_is_migrated_and_leaves_nothing_in_the_servers_session(pooled):
    (world,) = pooled(1)
    restoring.restore(world.site, OLD_BACKUP, moving=False)
    with create_engine(world.site.database.engine.url, poolclass=NullPool).connect() as other:
        for view in ("pg_prepared_statements", "pg_locks WHERE locktype = 'advisory'"):
            assert other.scalar(text(f"SELECT count(*) FROM {view}")) == 0
    assert world.play(2, "pass").status_code == 303
