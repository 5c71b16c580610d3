"""Fills an empty database from the lines of a backup, within `Database.altering`."""

import json
import re
import tempfile
from base64 import b64decode
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from typing import IO, Any

from sqlalchemy import (
    JSON,
    Column,
    Connection,
    DateTime,
    LargeBinary,
    String,
    Table,
    column,
    exists,
    insert,
    inspect,
    table,
    text,
    update,
)
from sqlalchemy.exc import OperationalError, StatementError

from pbem.store import revisions, sqlite
from pbem.store.backups import schema
from pbem.store.backups.errors import BackupError, DamagedError
from pbem.store.backups.lines import Reader

_BATCH_BYTES = 256 * 1024
# A service that has merely been started has written to these.
_IDLE_TABLES = ("heartbeat", "bookmarks", "setup")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def load(connection: Connection, backup: Reader) -> int:
    """Returns the number of rows. Afterwards the tables are up to date."""
    _clear(connection)
    revisions.migrate(connection, backup.revision)
    tables = {each.name: each for each in schema.tables(connection, backup.revision)}
    try:
        rows = _fill(connection, tables, iter(backup))
        if connection.dialect.name == "sqlite":
            sqlite.check_foreign_keys(connection)
    except OperationalError:
        raise
    except (StatementError, sqlite.ForeignKeyError, KeyError, TypeError, ValueError, OverflowError):
        raise DamagedError from None
    revisions.migrate(connection, "head")
    if connection.dialect.name == "postgresql":  # Or the first queries are planned blindly.
        connection.execute(text("ANALYZE"))
    return rows


def _clear(connection: Connection) -> None:
    """Any other command leaves empty tables behind, maybe of a later revision than the backup's."""
    revision = revisions.current(connection)
    ours = schema.tables(connection, revision) if revision and revisions.is_known(revision) else []
    not_empty = BackupError(
        "The database is not empty: restore into a new database or data folder."
    )
    if not ours and inspect(connection).get_table_names():
        raise not_empty
    for each in ours:
        if connection.dialect.name == "postgresql":  # Nothing may come between look and drop.
            connection.execute(text(f'LOCK TABLE "{each.name}" IN EXCLUSIVE MODE'))
        if each.name not in _IDLE_TABLES and connection.scalar(exists().select_from(each).select()):
            raise not_empty
    for each in reversed(ours):
        each.drop(connection)
    connection.execute(text(f"DROP TABLE IF EXISTS {schema.VERSION_TABLE}"))


def _fill(
    connection: Connection, tables: dict[str, Table], lines: Iterator[tuple[Any, int]]
) -> int:
    rows, (heading, _size) = 0, next(lines, (None, 0))
    while heading and "table" in heading:
        with tempfile.TemporaryFile("w+") as links:
            filler = _Filler(connection, tables.pop(heading["table"]), heading["columns"], links)
            following = filler.take(lines)
            filler.finish(heading["last_id"])
        rows, heading = rows + filler.rows, following
    if heading is None:
        raise DamagedError("is cut short")
    # Only by reading on to the end is the checksum compared.
    if tables or heading != {"rows": rows} or next(lines, None):
        raise DamagedError
    return rows


class _Filler:
    """Of one table. A row may refer to a later one, so such `links` are set last, from a file."""

    def __init__(
        self, connection: Connection, target: Table, names: list[str], links: IO[str]
    ) -> None:
        if sorted(names) != sorted(target.c.keys()):
            raise DamagedError
        self.rows = 0
        self._connection, self._target, self._links = connection, target, links
        self._readers = {name: _way_in(target.c[name]) for name in names}
        self._own = [key.parent.name for key in target.foreign_keys if key.column.table is target]
        # Without its type, a JSON column takes the text as it is.
        columns = (column(c.name, None if isinstance(c.type, JSON) else c.type) for c in target.c)
        self._insert = insert(table(target.name, *columns))

    def take(self, lines: Iterable[tuple[Any, int]]) -> Any:
        """Stores rows, and returns the first line that is none."""
        batch, filled, following = [], 0, None
        for line, size in lines:
            if not isinstance(line, list):
                following = line
                break
            batch.append(self._row(line))
            filled += size
            if filled >= _BATCH_BYTES:
                self._connection.execute(self._insert, batch)
                batch, filled = [], 0
        if batch:
            self._connection.execute(self._insert, batch)
        return following

    def finish(self, last_id: int) -> None:
        self._links.seek(0)
        for key, links in map(json.loads, self._links):
            self._connection.execute(update(self._target).filter_by(**key).values(links))
        schema.continue_after(self._connection, self._target, last_id)

    def _row(self, line: list[Any]) -> dict[str, Any]:
        self.rows += 1
        row = {
            name: read(value) if read and value is not None else value
            for (name, read), value in zip(self._readers.items(), line, strict=True)
        }
        if links := {name: row[name] for name in self._own if row[name] is not None}:
            key = {each.name: row[each.name] for each in self._target.primary_key}
            print(json.dumps([key, links]), file=self._links)
        return row | dict.fromkeys(links)


def _way_in(target: Column[Any]) -> Callable[[Any], object] | None:
    if isinstance(target.type, DateTime):
        return datetime.fromisoformat
    if isinstance(target.type, LargeBinary):
        return b64decode
    if isinstance(target.type, String | JSON):  # PostgreSQL takes no NUL, and UTF-8 no surrogate.
        return lambda value: _UNSTORABLE.sub("\ufffd", value)
    return None
