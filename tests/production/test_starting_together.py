import sqlite3
import subprocess
import sys
import threading

import pytest
from sqlalchemy import func, select

from harness import stores
from pbem.store.database import Database
from pbem.store.games import Game

# Each is loaded before any begins, so that they really meet.
_PROGRAM = """
import sys
from pbem.store.database import Database
print(flush=True)
sys.stdin.read()
Database(sys.argv[1]).migrate()
"""


@pytest.fixture(params=["sqlite", "postgresql"])
def empty(request, tmp_path):
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path}/new.sqlite"
    else:
        with stores.postgresql() as url:
            yield url


def test_processes_that_start_together_on_an_empty_database_all_come_up(empty):
    command, pipe = [sys.executable, "-c", _PROGRAM, empty], subprocess.PIPE
    processes = [subprocess.Popen(command, stdin=pipe, stdout=pipe) for _ in range(4)]
    for process in processes:
        with process.stdout:
            process.stdout.readline()
    for process in processes:
        process.stdin.close()
    assert [process.wait() for process in processes] == [0] * 4
    database = Database(empty)
    with database.reading() as db:
        assert db.scalar(select(func.count(Game.id))) == 0
    database.engine.dispose()


def test_a_new_sqlite_file_that_another_process_is_setting_up_is_waited_for(tmp_path):
    other = sqlite3.connect(tmp_path / "new.sqlite", isolation_level=None, check_same_thread=False)
    other.execute("BEGIN IMMEDIATE")
    threading.Timer(0.3, other.close).start()
    database = Database(tmp_path / "new.sqlite")
    with database.engine.connect() as connection:
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
    database.engine.dispose()
