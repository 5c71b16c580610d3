"""What commands do when the settings lead them to no site, or to one that cannot work."""

import sqlite3
import stat
from contextlib import closing

import pytest
from click.testing import CliRunner

from harness import stores
from harness.world import written
from pbem.cli import main, wiring
from pbem.cli.wiring import process


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(process, "stop_on_signals", lambda: None)
    monkeypatch.setattr(wiring.logs, "start", lambda **_options: None)

    def run(command, **env):
        mail = written("pass", From="anna@example.org").as_bytes()
        return CliRunner().invoke(main, command, mail, env, catch_exceptions=False)

    return run


@pytest.mark.parametrize(
    ("command", "exits"),
    [
        ("receive", 75),
        ("block eve@example.org", 1),
        ("backup site.backup", 1),
        ("new-game --start anna@example.org bot:easy", 1),
    ],
)
def test_in_the_wrong_folder_nothing_is_made_and_mail_stays_with_its_server(
    run, tmp_path, command, exits
):
    refused = run(command)
    assert refused.exit_code == exits
    assert f"There is no site in {tmp_path / 'pbem-data'}" in refused.output
    assert list(tmp_path.iterdir()) == []
    run("doctor")
    assert run(command).exit_code == 0


@pytest.mark.parametrize(
    ("settings", "file"),
    [
        ({"PBEM_DATA_DIR": "data"}, "data/pbem.sqlite"),
        ({"PBEM_DATABASE_URL": "sqlite:///games.db"}, "games.db"),
    ],
)
def test_a_new_sqlite_file_is_its_owners_alone(run, tmp_path, settings, file):
    assert run("block eve@example.org", **settings).exit_code == 0
    assert stat.S_IMODE((tmp_path / file).stat().st_mode) == 0o600


def test_an_sqlite_file_that_cannot_be_made_gets_one_sentence(run):
    refused = run("status", PBEM_DATABASE_URL="sqlite:///no/such/folder.db")
    assert "PBEM_DATABASE_URL cannot be used (No such file or directory)" in refused.output


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_database_that_cannot_hold_every_name_is_refused(run, encoding):
    with stores.postgresql(f"TEMPLATE template0 LOCALE 'C' ENCODING '{encoding}'") as url:
        refused = run("status", PBEM_DATABASE_URL=url)
    assert refused.output.startswith(f"Error: The database's encoding is {encoding}: make one")


def test_a_database_that_fails_during_a_command_gets_one_sentence(run, tmp_path):
    run("doctor")
    with closing(sqlite3.connect(tmp_path / "pbem-data/pbem.sqlite")) as connection:
        connection.execute("DROP TABLE outbox")
    assert run("mail list").output == "Error: The database failed (no such table: outbox).\n"


@pytest.mark.parametrize(("command", "exits"), [("receive", 75), ("backup site.backup", 1)])
@pytest.mark.parametrize(
    "settings", [{"PBEM_DATA_DIR": "moved"}, {"PBEM_DATABASE_URL": "sqlite:///moved.db"}], ids=str
)
def test_receive_and_backup_make_no_site_and_take_no_empty_one(
    run, tmp_path, command, exits, settings
):
    assert run(command, **settings).exit_code == exits
    assert list(tmp_path.iterdir()) == []
    run("status", **settings)
    refused = run(command, **settings)
    assert refused.exit_code == exits and "only an empty database" in refused.output


def test_receive_makes_no_tables_in_postgresql(run):
    with stores.postgresql() as url:
        assert "only an empty database" in run("receive", PBEM_DATABASE_URL=url).output


@pytest.mark.parametrize(
    ("command", "settings"), [("receive --from x", {}), ("receive", {"PBEM_PROXIES": "many"})]
)
def test_an_operators_slip_bounces_no_mail(run, command, settings):
    run("doctor")
    assert run(command, **settings).exit_code == 75
