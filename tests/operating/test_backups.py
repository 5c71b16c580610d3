import errno
import gzip
import json
import os
import shutil
import stat
from datetime import timedelta

import pytest
from click.testing import CliRunner
from sqlalchemy import NullPool, create_engine, delete, inspect, make_url, select, text

from pbem.cli import main, wiring
from pbem.services import sweep
from pbem.services.operating import restoring
from pbem.services.play import log
from pbem.services.tables import hosting, remarks
from pbem.store.backups import dumping, schema
from pbem.store.backups.errors import BackupError
from pbem.store.columns import Base
from pbem.store.database import Database
from pbem.store.games import Ask, Game, Remark
from pbem.store.mails import Incoming
from tests.archive.playing import player, won
from tests.operating.helpers import api_key, path, status
from tests.positions import position
from tests.world import World


@pytest.fixture
def file(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups" / "site.backup"


@pytest.fixture
def blank(postgresql_url, tmp_path):
    """Makes a world on a database without tables, of the given kind."""
    made = []

    def make(kind):
        where = tmp_path / f"blank{len(made)}.sqlite"
        if kind == "postgresql":
            with create_engine(postgresql_url, poolclass=NullPool).begin() as connection:
                connection.execute(text("DROP SCHEMA IF EXISTS blank CASCADE; CREATE SCHEMA blank"))
            url = make_url(postgresql_url).update_query_dict({"options": "-csearch_path=blank"})
            where = url.render_as_string(hide_password=False)
        made.append(Database(where))
        return World(made[-1], tmp_path)

    yield make
    for database in made:
        if database.engine.name == "postgresql":
            with database.engine.begin() as connection:
                connection.execute(text("DROP SCHEMA blank CASCADE"))
        database.engine.dispose()


def other_kind(world):
    return "sqlite" if world.site.database.engine.name == "postgresql" else "postgresql"


def contents(world):
    with world.site.reading() as tx:
        return {
            name: tx.db.execute(select(table).order_by(*table.primary_key)).all()
            for name, table in Base.metadata.tables.items()
        }


def say(world, game_id, words):
    with world.site.writing() as tx:
        remarks.say(tx, log.lock(tx, game_id).seats[0], words)


def test_a_site_moves_to_the_other_database_with_all_its_links(world, pbem, file, blank):
    finished = won(world, "anna", "ben", title="Grüße 🎲")
    with world.site.writing() as tx:
        hosting.rematch(tx, log.lock(tx, finished), player(tx, "anna"))
    games = [world.start("anna", "ben", position=position()) for _ in range(2)]
    first, second = (m for m in world.work() if m.kind == "turn" and m.to.startswith("anna"))
    world.reply(first, "say hello")
    say(world, games[0], "soon deleted")
    with world.site.writing() as tx:
        tx.db.execute(delete(Remark).filter_by(id=2))
    key = api_key(world, "anna")
    pbem("backup", file)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600 and list(file.parent.iterdir()) == [file]

    new = blank(other_kind(world))
    new.now = world.now
    restoring.restore(new.site, file, moving=True)
    assert contents(new) == contents(world)
    assert new.work() == []
    assert len(new.guest.get("/api/v1/decisions", headers=key).json["decisions"]) == 2
    assert new.guest.post(path(first.board), data={"move": "pass"}).status_code == 303
    assert "receipt" in [mail.kind for mail in new.reply(second, "pass")]
    assert new.start("cleo", "dan") == games[-1] + 1
    say(new, games[0], "after the move")
    assert [row.id for row in contents(new)["remarks"]] == [1, 3]


def test_after_a_loss_open_decisions_are_mailed_again_with_their_full_time(
    world, pbem, file, blank
):
    game = world.start("anna", "ben", position=position())
    world.after(days=1)
    pbem("backup", file)
    world.reply(world.last("anna", "turn"), "pass")

    new = blank(other_kind(world))
    new.now = world.now + timedelta(days=10)
    assert restoring.restore(new.site, file, moving=False).asked_again == 1
    sweep.sweep(new.site)
    (again,) = new.work()
    assert again.board == world.last("anna", "turn").board
    assert again["Message-ID"] not in {mail["Message-ID"] for mail in world.sent}
    assert new.game(game)["waiting_for"] == [0]
    with new.site.reading() as tx:
        assert tx.db.scalar(select(Ask.deadline).where(Ask.open)) == new.now + timedelta(days=3)


def test_a_backup_is_one_snapshot_and_holds_up_no_writer(world, pbem, file, blank, monkeypatch):
    game = world.start("anna", "ben", position=position())
    before, rows = contents(world), dumping._rows

    def meanwhile(connection, table):
        if table.name == "games":
            assert world.play(game, "pass").status_code == 303
            world.start("cleo", "dan")
            assert status(pbem, exits=1)["players"] == 4
        return rows(connection, table)

    monkeypatch.setattr(dumping, "_rows", meanwhile)
    pbem("backup", file)
    new = blank("sqlite")
    restoring.restore(new.site, file, moving=True)
    assert contents(new) == before


def test_a_backup_never_overwrites_and_leaves_no_half_file(pbem, file, monkeypatch):
    def fail(number):
        def call(*_arguments):
            raise OSError(number, os.strerror(number))

        return call

    assert "No such file or directory" in pbem("backup", file / "within", exits=1)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail(errno.ENOSPC))
        assert "cannot be written (No space left on device)" in pbem("backup", file, exits=1)
    assert list(file.parent.iterdir()) == []
    monkeypatch.setattr(os, "link", fail(errno.EPERM))
    pbem("backup", file)
    written = file.read_bytes()
    assert "exists already" in pbem("backup", file, exits=1)
    assert file.read_bytes() == written


def test_a_bad_file_restores_nothing(world, pbem, file, blank):
    world.start("anna", "ben")
    pbem("backup", file)
    assert "not empty" in pbem("restore", file, exits=1)
    assert "No such file" in pbem("restore", file.with_name("missing"), exits=1)
    good = file.read_bytes()
    plain = gzip.decompress(good)

    def changed(old, new):
        assert old in plain
        return gzip.compress(plain.replace(old, new, 1))

    new = blank(world.site.database.engine.name)
    for data, complaint in [
        (b"", "not made by"),
        (b"SQLite format 3\0", "not made by"),
        (gzip.compress(b"[1]\n"), "not made by"),
        (changed(b'"version":1', b'"version":2'), "newer version"),
        (changed(b'"revision":"', b'"revision":"9'), "newer version"),
        (good[:-4], "cut short"),
        (gzip.compress(plain.rpartition(b'{"rows"')[0]), "cut short"),
        (good[:-8] + bytes(4) + good[-4:], "damaged"),
        (changed(b'[1,"anna@', b'[7,"anna@'), "damaged"),
    ]:
        file.write_bytes(data)
        with pytest.raises(BackupError, match=complaint):
            restoring.restore(new.site, file, moving=False)
        assert inspect(new.site.database.engine).get_table_names() == []


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_text_that_only_sqlite_takes_is_not_fatal(world, pbem, file, blank):
    world.start("anna", "ben")
    odd = {"fingerprint": "", "raw": b"\0\xff", "recipients": ["\0\ud800"], "sender": "a\0b"}
    with world.site.writing() as tx:
        tx.db.add(Incoming(received_at=tx.now, **odd))
        tx.db.execute(text("UPDATE games SET title = CAST(x'41eda080' AS TEXT)"))
        tx.db.execute(text("CREATE TABLE _of_another_program (id)"))
    pbem("backup", file)
    new = blank("postgresql")
    restoring.restore(new.site, file, moving=True)
    with new.site.reading() as tx:
        mail, title = tx.db.get(Incoming, 1), tx.db.get(Game, 1).title
        assert (mail.raw, mail.recipients, mail.sender) == (b"\0\xff", ["\0\ud800"], "a\ufffdb")
    assert title.rstrip("\ufffd") == "A"


_LATER = """
from alembic import op

revision, down_revision = "later", "{head}"


def upgrade():
    op.execute("ALTER TABLE players RENAME COLUMN name TO nickname")
    op.execute("UPDATE players SET nickname = upper(nickname)")
"""


def test_a_later_release_loads_by_the_old_tables_and_then_migrates(
    world, pbem, file, blank, tmp_path, monkeypatch
):
    world.player("anna")
    pbem("backup", file)
    head = json.loads(gzip.decompress(file.read_bytes()).splitlines()[0])["revision"]
    later = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
    (later / "versions" / "later.py").write_text(_LATER.format(head=head))
    monkeypatch.setattr(schema, "MIGRATIONS", later)

    new = blank(other_kind(world))
    with new.site.writing() as tx:  # As if that release had been started once.
        schema.migrate(tx.db.connection(), "head")
    new.wait(seconds=1)
    restoring.restore(new.site, file, moving=False)
    with new.site.reading() as tx:
        assert tx.db.scalar(text("SELECT nickname FROM players")) == "ANNA"


def test_the_commands_go_by_the_data_folder_and_back_up_no_empty_one(tmp_path, file, monkeypatch):
    def run(folder, *arguments):
        env = {"PBEM_DATA_DIR": str(tmp_path / folder)}
        return CliRunner().invoke(main, list(map(str, arguments)), env=env).output

    monkeypatch.setattr(wiring, "stop_on_signals", lambda: None)
    monkeypatch.setattr(wiring.logs, "start", lambda **_options: None)
    assert "There is no site here" in run("old", "backup", file)
    run("old", "block", "eve@example.org")
    assert run("old", "backup", file).startswith("The backup is in")
    assert run("new", "restore", file, "--moving").startswith("Restored 1 rows")
    assert "no longer blocked" in run("new", "unblock", "eve@example.org")
