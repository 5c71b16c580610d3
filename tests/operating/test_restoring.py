import gzip
import json
import shutil
import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta

import pytest
from sqlalchemy import delete, event, inspect, select, text

from harness.positions import position
from pbem.services.games import log, remarks
from pbem.services.lobby import rematches
from pbem.services.operating import people, restoring, sweep
from pbem.store import revisions
from pbem.store.backups.errors import BackupError
from pbem.store.database import Database
from pbem.store.games import Ask, Game, Remark
from pbem.store.mails import Incoming
from tests.archive.playing import player, won
from tests.operating.helpers import api_key, contents, other_kind, path


def say(world, game_id, words):
    with world.site.writing() as tx:
        remarks.say(tx, log.lock(tx, game_id).seats[0], words)


def test_a_site_moves_to_the_other_database_with_all_its_links(world, pbem, file, blank):
    finished = won(world, "anna", "ben", title="Grüße 🎲")
    with world.site.writing() as tx:
        rematches.ask(tx, log.lock(tx, finished), player(tx, "anna"))
    games = [world.start("anna", "ben", position=position()) for _ in range(2)]
    first, second = (m for m in world.work() if m.kind == "turn" and m.to.startswith("anna"))
    world.reply(first, "say hello")
    say(world, games[0], "soon deleted")
    with world.site.writing() as tx:
        tx.db.execute(delete(Remark).filter_by(id=2))
    world.player("robo", program=True)
    games.append(world.start("ben", "robo"))
    world.work()
    key = api_key(world, "anna")
    pbem("backup", file)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600 and list(file.parent.iterdir()) == [file]

    new = blank(other_kind(world))
    new.now = world.now
    restoring.restore(new.site, file, moving=True)
    assert contents(new) == contents(world)
    assert contents(new)["consents"] and new.work() == []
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


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_a_second_restore_has_its_own_message_ids_and_no_clock_gains_the_backups_age(
    world, pbem, file, blank
):
    world.start("anna", "ben", position=position())
    world.after(days=1)
    pbem("backup", file)
    message_ids = set()
    for minutes in (0, 1):
        new = blank("sqlite")
        new.now = world.now + timedelta(days=10, minutes=minutes)
        restoring.restore(new.site, file, moving=False)
        message_ids |= {mail["Message-ID"] for mail in new.work()}
        sweep.sweep(new.site)
        with new.site.reading() as tx:
            assert tx.db.scalar(select(Ask.deadline).where(Ask.open)) == new.now + timedelta(days=3)
    assert len(message_ids) == 2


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


def test_a_restore_does_not_drop_what_another_process_is_just_writing(world, pbem, file, blank):
    pbem("backup", file)
    new = blank(world.site.database.engine.name)
    new.site.database.migrate()
    second = Database(new.site.database.engine.url.render_as_string(hide_password=False))
    about_to_wait = threading.Event()

    @event.listens_for(second.engine, "before_cursor_execute")
    def notice(_connection, _cursor, statement, *_rest):
        if statement.startswith(("BEGIN IMMEDIATE", 'LOCK TABLE "players"')):
            about_to_wait.set()

    with ThreadPoolExecutor() as pool:
        with new.site.writing() as tx:
            people.block(tx, "eve@example.org")
            site = replace(new.site, database=second)
            restore = pool.submit(restoring.restore, site, file, moving=True)
            assert about_to_wait.wait(30)
        with pytest.raises(BackupError, match="not empty"):
            restore.result()
    second.engine.dispose()
    assert len(contents(new)["players"]) == 1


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
    later = shutil.copytree(revisions.MIGRATIONS, tmp_path / "migrations")
    (later / "versions" / "later.py").write_text(_LATER.format(head=head))
    monkeypatch.setattr(revisions, "MIGRATIONS", later)

    new = blank(other_kind(world))
    new.site.database.migrate()  # As if that release had been started once.
    new.wait(seconds=1)
    restoring.restore(new.site, file, moving=False)
    with new.site.reading() as tx:
        assert tx.db.scalar(text("SELECT nickname FROM players")) == "ANNA"
