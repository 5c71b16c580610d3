"""The tables of a given revision, and the counters behind their ids."""

from functools import cache

from sqlalchemy import (
    Connection,
    MetaData,
    NullPool,
    Table,
    create_engine,
    func,
    inspect,
    select,
    text,
)

from pbem.store import revisions, sqlite

VERSION_TABLE = "alembic_version"


def tables(connection: Connection, revision: str) -> list[Table]:
    """Each after those that it refers to. Tables that other programs have added are left out."""
    reflected = MetaData()
    reflected.reflect(connection, only=_table_names(revision))
    return reflected.sorted_tables


def last_id(connection: Connection, table: Table) -> int:
    """The highest that was ever given out, as far as the database knows; 0 if it keeps no count."""
    counter = _counter(connection, table)
    if counter is None:
        return 0
    if connection.dialect.name == "sqlite":
        query = "SELECT seq FROM sqlite_sequence WHERE name = :counter"
    else:
        query = "SELECT pg_sequence_last_value(CAST(:counter AS regclass))"
    return connection.scalar(text(query), {"counter": counter}) or 0


def continue_after(connection: Connection, table: Table, last: int) -> None:
    """New rows get ids above `last`, and above all that are there."""
    counter = _counter(connection, table)
    if counter is None:
        return
    last = max(last, connection.scalar(select(func.max(table.autoincrement_column))) or 0)
    values = {"counter": counter, "last": last}
    if connection.dialect.name == "sqlite":
        connection.execute(text("DELETE FROM sqlite_sequence WHERE name = :counter"), values)
        connection.execute(text("INSERT INTO sqlite_sequence VALUES (:counter, :last)"), values)
    elif last:
        connection.execute(text("SELECT setval(CAST(:counter AS regclass), :last)"), values)


@cache
def _table_names(revision: str) -> tuple[str, ...]:
    with create_engine("sqlite://", poolclass=NullPool).begin() as scratch:
        revisions.migrate(scratch, revision)
        return tuple(name for name in inspect(scratch).get_table_names() if name != VERSION_TABLE)


def _counter(connection: Connection, table: Table) -> str | None:
    column = table.autoincrement_column
    if column is None:
        return None
    if connection.dialect.name == "sqlite":
        return table.name if sqlite.counts_ids(connection, table.name) else None
    query = "SELECT pg_get_serial_sequence(:table, :column)"
    name: str | None = connection.scalar(text(query), {"table": table.name, "column": column.name})
    return name
