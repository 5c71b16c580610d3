import errno
import os

import pytest
from click.testing import CliRunner
from sqlalchemy import text

from harness.positions import position
from pbem.cli import main, wiring
from pbem.cli.wiring import process
from pbem.services.operating import backing_up, restoring
from pbem.store.backups import dumping
from pbem.store.backups.errors import BackupError
from tests.operating.helpers import contents, status


def before_the_games_are_dumped(monkeypatch, act):
    lines = dumping.lines

    def interrupted(*arguments):
        for line in lines(*arguments):
            if isinstance(line, dict) and line.get("table") == "games":
                act()
            yield line

    monkeypatch.setattr(dumping, "lines", interrupted)


def test_a_backup_is_one_snapshot_and_holds_up_no_writer(world, pbem, file, blank, monkeypatch):
    game = world.start("anna", "ben", position=position())
    before = contents(world)

    def play():
        assert world.play(game, "pass").status_code == 303
        world.start("cleo", "dan")
        assert status(pbem, exits=1)["players"] == 4

    before_the_games_are_dumped(monkeypatch, play)
    pbem("backup", file)
    new = blank("sqlite")
    restoring.restore(new.site, file, moving=True)
    before["operator_acts"] = contents(world)["operator_acts"]  # The backup's own entry.
    assert contents(new) == before != contents(world)


def test_a_backup_that_a_migration_overtakes_is_refused(file, blank, monkeypatch):
    site = blank("postgresql").site
    site.database.migrate()

    def migrate():
        with site.writing() as tx:
            tx.db.execute(text("UPDATE alembic_version SET version_num = 'later'"))

    before_the_games_are_dumped(monkeypatch, migrate)
    with pytest.raises(BackupError, match="migrated meanwhile"):
        backing_up.back_up(site, file)
    assert list(file.parent.iterdir()) == []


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


def test_the_commands_go_by_the_data_folder_and_back_up_no_empty_one(tmp_path, file, monkeypatch):
    def run(folder, *arguments):
        env = {"PBEM_DATA_DIR": str(tmp_path / folder)}
        return CliRunner().invoke(main, list(map(str, arguments)), env=env).output

    monkeypatch.setattr(process, "stop_on_signals", lambda: None)
    monkeypatch.setattr(wiring.logs, "start", lambda **_options: None)
    assert "There is no site in" in run("old", "backup", file)
    run("old", "block", "eve@example.org")
    assert run("old", "backup", file).startswith("The backup is in")
    assert run("new", "restore", file, "--moving").startswith("Restored 3 rows")
    assert "no longer blocked" in run("new", "unblock", "eve@example.org")
