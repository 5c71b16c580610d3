"""What SQLite needs in order to lock and to migrate as PostgreSQL does."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection, Engine, Table, event, text

from pbem.settings import SetupError

# To alter a table, Alembic fills a copy of this name, drops the table and renames the copy.
_COPY = "_alembic_tmp_"


class ForeignKeyError(SetupError):
    pass


def tune(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # The driver would begin too late to lock.
    _write_ahead(connection)
    for pragma in ("synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def begin(connection: Connection) -> None:
    connection.exec_driver_sql(connection.get_execution_options().get("begin", "BEGIN"))


@contextmanager
def altering(engine: Engine) -> Iterator[Connection]:
    """A transaction that may rebuild tables, by https://sqlite.org/lang_altertable.html.

    Enforced foreign keys would refuse to drop the old table, or pass that on as deletions.
    """
    with engine.connect() as connection:
        connection.detach()  # So it is closed afterwards, and the pool holds none that is lax.
        # Past SQLAlchemy, which would begin a transaction, where this has no effect.
        connection.connection.cursor().execute("PRAGMA foreign_keys=OFF")
        changes = text("SELECT total_changes()")
        with connection.begin():
            before = connection.scalar(changes)
            yield connection
            if connection.scalar(changes) != before:  # Spares an ordinary start reading every row.
                check_foreign_keys(connection)


def check_foreign_keys(connection: Connection) -> None:
    if broken := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise ForeignKeyError(
            f"The database is left as it was, since a row of `{broken.table}` would refer to"
            f" a row of `{broken.parent}` that does not exist."
        )


def counts_ids(connection: Connection, table: str) -> bool:
    """Whether it has AUTOINCREMENT, which SQLAlchemy does not reflect."""
    query = "SELECT 1 FROM sqlite_master WHERE name = :table AND sql LIKE '%AUTOINCREMENT%'"
    return bool(connection.scalar(text(query), {"table": table}))


@event.listens_for(Table, "before_create")
def _keep_counting_ids(copy: Table, connection: Connection, **_options: Any) -> None:
    """Or a rebuilt table would give out the ids of deleted rows again."""
    original = copy.name.removeprefix(_COPY)
    if connection.dialect.name == "sqlite" and counts_ids(connection, original):
        copy.dialect_kwargs["sqlite_autoincrement"] = True
        query = "INSERT INTO sqlite_sequence SELECT :to, seq FROM sqlite_sequence WHERE name = :of"
        connection.execute(text(query), {"to": copy.name, "of": original})


def _write_ahead(connection: sqlite3.Connection, tries: int = 100) -> None:
    """Of two processes that switch a new file at once, SQLite fails one without any waiting."""
    try:
        connection.execute("PRAGMA journal_mode=WAL")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or not tries:
            raise
        time.sleep(0.05)
        _write_ahead(connection, tries - 1)
