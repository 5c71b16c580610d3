"""Turns the tables into the lines of a backup."""

from base64 import b64encode
from collections.abc import Callable, Generator, Iterator
from datetime import datetime
from typing import Any

from sqlalchemy import (
    JSON,
    Column,
    ColumnElement,
    Connection,
    DateTime,
    LargeBinary,
    String,
    Table,
    Text,
    cast,
    select,
)

from pbem.store.backups import schema

_BATCH = 500


def lines(connection: Connection, revision: str) -> Generator[object, None, None]:
    """The connection's transaction must see one snapshot."""
    rows = 0
    for table in schema.tables(connection, revision):
        last_id = schema.last_id(connection, table)
        yield {"table": table.name, "columns": table.c.keys(), "last_id": last_id}
        for row in _rows(connection, table):
            rows += 1
            yield row
    yield {"rows": rows}


def _rows(connection: Connection, table: Table) -> Iterator[list[object]]:
    selected, writers = zip(*(_way_out(connection, column) for column in table.c), strict=True)
    # A single mail can have 25 MB.
    bulky = any(isinstance(column.type, LargeBinary) for column in table.c)
    query = select(*selected).execution_options(yield_per=1 if bulky else _BATCH)
    with connection.execute(query) as result:
        for row in result:
            pairs = zip(writers, row, strict=True)
            yield [write(value) if write and value is not None else value for write, value in pairs]


def _way_out(
    connection: Connection, column: Column[Any]
) -> tuple[ColumnElement[Any], Callable[[Any], str] | None]:
    """What to select, and what makes JSON of it. JSON stays text, since its null is not SQL's."""
    if isinstance(column.type, DateTime):
        return column, datetime.isoformat
    if isinstance(column.type, LargeBinary):
        return column, lambda data: b64encode(data).decode()
    if not isinstance(column.type, String | JSON):
        return column, None
    if connection.dialect.name == "sqlite":
        # SQLite keeps text that is no UTF-8, such as half a surrogate pair; its driver reads none.
        return cast(column, LargeBinary), lambda data: data.decode(errors="replace")
    return cast(column, Text), None
