"""Migrations that are still to be written, run on what release 0.1.0 stored."""

import gzip
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from textwrap import indent

import pytest
from sqlalchemy import inspect, text
from sqlalchemy.exc import IntegrityError

from pbem.services.operating import restoring
from pbem.settings import SetupError
from pbem.store import revisions
from pbem.store.database import Database
from tests.store.tables import everything

RELEASE = Path(__file__).parents[1] / "releases" / "0.1.0"

REBUILD_ALL = """
for name in sa.inspect(op.get_bind()).get_table_names():
    with op.batch_alter_table(name, recreate="always"):
        pass
"""
CONSTRAIN = """
with op.batch_alter_table("games") as games:
    games.add_column(sa.Column("patron_id", sa.BigInteger()))
    games.create_foreign_key("fk_games_patron_id", "players", ["patron_id"], ["id"])
    games.create_unique_constraint("uq_games_patron_id", ["patron_id"])
"""
BREAK = CONSTRAIN + 'op.execute("UPDATE games SET patron_id = 999 WHERE id = 1")'


@pytest.fixture
def next_migration(tmp_path, monkeypatch):
    """Makes the given code the only migration after those of the release."""
    folder = tmp_path / "migrations"
    (folder / "versions").mkdir(parents=True)
    shutil.copy(revisions.MIGRATIONS / "env.py", folder)
    shutil.copy(revisions.MIGRATIONS / "versions" / "0001_first_tables.py", folder / "versions")
    monkeypatch.setattr(revisions, "MIGRATIONS", folder)

    def write(code):
        (folder / "versions" / "next.py").write_text(
            "import sqlalchemy as sa\nfrom alembic import op\n"
            f"revision, down_revision = 'next', '0001'\ndef upgrade():{indent(code, '    ')}"
        )

    return write


@pytest.fixture
def file(tmp_path):
    """With a row that is deleted with its game, and counters above the highest ids."""
    path = tmp_path / "old.sqlite"
    path.write_bytes(gzip.decompress((RELEASE / "pbem.sqlite.gz").read_bytes()))
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript("""
            INSERT INTO animations (game_id, language, attempts, "cast", events, size)
                VALUES (1, 'en', 0, '', 0, 0);
            DELETE FROM remarks;
            UPDATE sqlite_sequence SET seq = seq + 100;
        """)
    return path


@pytest.fixture
def old(file):
    database = Database(file)
    yield database
    database.engine.dispose()


def revision(database):
    with database.engine.connect() as connection:
        return revisions.current(connection)


def assert_constrained(database):
    for change in ("patron_id = 999 WHERE id = 1", "patron_id = 1"):
        with pytest.raises(IntegrityError), database.writing() as db:
            db.execute(text(f"UPDATE games SET {change}"))
    with database.writing() as db:
        assert db.execute(text("UPDATE games SET patron_id = 1 WHERE id = 1")).rowcount == 1


def test_rebuilding_every_table_loses_nothing(old, next_migration):
    before = everything(old)
    assert before["animations"]["rows"] and before["profiles"]["rows"]
    assert before["tags"]["options"] == {"sqlite_with_rowid": False}
    assert before["remarks"]["last id"] > 100 and before["outbox"]["last id"] > 100
    next_migration(REBUILD_ALL)
    old.migrate()
    assert revision(old) == "next"
    assert everything(old) == before


def test_a_migration_adds_a_foreign_key_and_a_unique_constraint(old, next_migration):
    next_migration(CONSTRAIN)
    old.migrate()
    assert_constrained(old)


def test_a_migration_that_breaks_a_foreign_key_changes_nothing(old, next_migration):
    before = everything(old)
    next_migration(BREAK)
    with pytest.raises(SetupError, match="`games` would refer to a row of `players`"):
        old.migrate()
    assert revision(old) == "0001" and everything(old) == before
    with pytest.raises(IntegrityError), old.writing() as db:
        db.execute(text("DELETE FROM players"))


_MIGRATE = """
import sys
from pathlib import Path
from pbem.store import database, revisions
revisions.MIGRATIONS = Path(sys.argv[1])
database.Database(Path(sys.argv[2])).migrate()
"""
# It stops when the old `games` is dropped and its copy not yet renamed. With so small a cache,
# the changes so far are on the disk.
_STALL = """
op.execute("PRAGMA cache_size=1")
@sa.event.listens_for(sa.Table, "after_drop")
def stall(table, *_arguments, **_options):
    if table.name == "games":
        input("half-way\\n")
"""


def test_a_process_killed_half_way_changes_nothing_and_the_next_one_migrates(
    old, file, next_migration
):
    before = everything(old)
    old.engine.dispose()
    next_migration(_STALL + REBUILD_ALL)
    command, pipe = [sys.executable, "-c", _MIGRATE, revisions.MIGRATIONS, file], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:
        assert process.stdout.readline() == "half-way\n"
        process.kill()
    assert Path(f"{file}-wal").stat().st_size > 0
    assert revision(old) == "0001" and everything(old) == before

    next_migration(REBUILD_ALL)
    old.migrate()
    assert revision(old) == "next" and everything(old) == before


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_a_backup_is_restored_through_such_a_migration(kind, blank, next_migration):
    site = blank(kind).site
    next_migration(CONSTRAIN)
    restoring.restore(site, RELEASE / "site.backup", moving=True)
    assert_constrained(site.database)
    with site.database.reading() as db:
        assert db.scalar(text("SELECT count(*) FROM games")) == 4


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_nothing_is_restored_through_a_migration_that_breaks_a_foreign_key(
    kind, blank, next_migration
):
    site = blank(kind).site
    next_migration(BREAK)
    with pytest.raises(SetupError, match="games"):
        restoring.restore(site, RELEASE / "site.backup", moving=True)
    assert inspect(site.database.engine).get_table_names() == []
