"""Backups that make themselves: one a day, checked, the last few kept."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from harness.positions import position
from pbem.services.operating import daily_backups, restoring
from pbem.settings import Settings
from pbem.store.backups import dumping, register
from pbem.store.database import Database
from pbem_worker import schedule
from tests.mail.helpers import trouble


@pytest.fixture
def folder(world, tmp_path):
    world.with_settings(backup_dir=tmp_path / "safe", keep_backup_days=2)
    world.start("anna", "ben", position=position())
    return tmp_path / "safe"


def later(world, **duration):
    world.wait(**duration)
    daily_backups.make_if_due(world.site)
    return [each.path.name for each in daily_backups.kept(world.site.settings)]


def test_the_timer_makes_one_that_restores(world, folder, tmp_path):
    schedule.timers(world.site.settings)["tidy"].job(world.site)
    (made,) = daily_backups.kept(world.site.settings)
    assert {path.name for path in folder.iterdir()} == {".register", made.path.name}
    assert made.path.stat().st_mode & 0o777 == 0o600 and folder.stat().st_mode & 0o777 == 0o700
    game, world.site = world.game(1), replace(world.site, database=Database(tmp_path / "new"))
    restoring.restore(world.site, made.path, moving=True)
    world.with_settings()
    assert world.game(1) == game


class TestOnSqlite:
    @pytest.fixture
    def database(self, sqlite):
        return sqlite

    def test_each_day_has_one_and_only_our_own_old_ones_go(self, world, folder):
        (first,) = later(world, hours=9)
        assert later(world, hours=2) == [first] == ["daily-2027-03-01-210000.backup"]
        second, _ = later(world, hours=20)  # The laptop is on a little earlier than yesterday.
        theirs = [folder / name for name in ("daily-2020-01-01-000000.backup", "mine.backup")]
        for path in theirs:
            shutil.copy(folder / first, path)
        third, kept = later(world, days=40)
        assert kept == second and not (folder / first).exists()
        (folder / second).write_bytes(bytes((folder / second).stat().st_size))
        assert later(world, days=1)[1:] == [third]
        assert all(path.exists() for path in [*theirs, folder / second])

    def test_one_that_does_not_open_is_not_kept_and_costs_none(self, world, folder, monkeypatch):
        world.with_settings(keep_backup_days=1)
        good, whole = later(world), dumping.lines
        with monkeypatch.context() as broken:
            broken.setattr(dumping, "lines", lambda *given: (x for x in list(whole(*given))[:-1]))
            assert later(world, days=1) == good
        assert "The daily backup failed. The backup is cut short" in trouble(world)
        assert {path.name for path in folder.iterdir()} == {".register", *good}
        assert later(world, minutes=10) == good
        assert later(world, hours=1) != good and "backup" not in trouble(world)

    def test_a_fault_that_nobody_foresaw_is_shown_too(self, world, folder, monkeypatch):
        monkeypatch.setattr(dumping, "lines", None)
        with pytest.raises(TypeError):
            later(world)
        assert "The daily backup failed. The log says why (TypeError)" in trouble(world)

    def test_it_does_not_fill_the_disk(self, world, folder, monkeypatch):
        monkeypatch.setattr(daily_backups, "SPARE_BYTES", shutil.disk_usage(folder.parent).total)
        assert later(world) == [] and "MB are free" in trouble(world)

    def test_a_folder_that_is_away_is_named(self, world, folder):
        world.with_settings(backup_dir=folder / "stick/backups")
        assert later(world) == [] and "stick/backups cannot be used" in trouble(world)
        world.with_settings(keep_backup_days=0)
        assert "backup" not in trouble(world)

    def test_what_a_killed_process_left_is_cleared_away(self, world, folder):
        (folder / ".pbem-unfinished").mkdir(parents=True)
        (folder / ".pbem-unfinished/backup").write_text("half")
        (made,) = later(world)
        assert {path.name for path in folder.iterdir()} == {".register", made}
        assert "backup" not in trouble(world)

    def test_of_two_workers_one_makes_it(self, world, folder):
        folder.mkdir()
        with register.locked(folder):
            assert later(world) == [] and "backup" not in trouble(world)

    def test_the_command_adds_one_and_status_shows_it(self, world, folder, pbem):
        assert f"The backup is in {folder}/daily-" in pbem("backup")
        assert "Daily backup   0 s ago" in pbem("status", exits=1)


@pytest.mark.parametrize(
    ("settings", "place"),
    [
        ({}, "data/backups"),
        ({"keep_backup_days": 0}, None),
        ({"database_url": "sqlite:///games/pbem.db"}, "games/pbem.db-backups"),
        ({"database_url": "postgresql:///pbem"}, None),
        ({"database_url": "postgresql:///pbem", "backup_dir": "safe"}, "safe"),
    ],
)
def test_where_they_go(settings, place):
    assert daily_backups.folder(Settings(data_dir="data", **settings)) == (place and Path(place))
