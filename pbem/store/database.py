"""Connections and transactions, alike on SQLite and PostgreSQL."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event, make_url, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

from pbem.settings import SetupError
from pbem.store import locks, revisions, sqlite

_SIZE = {
    "sqlite": "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()",
    "postgresql": "SELECT pg_database_size(current_database())",
}


class Database:
    def __init__(self, where: str | Path) -> None:
        """`where` is a database URL, or the path of an SQLite file."""
        url = (
            URL.create("sqlite", database=str(where))
            if isinstance(where, Path)
            else make_url(where)
        )
        self._reader: Engine
        self._writer: Engine
        self._write_lock: AbstractContextManager[Any] = nullcontext()
        # Parameters stay out of error messages, since they hold tokens and addresses.
        if url.get_backend_name() == "sqlite":
            self.engine = create_engine(url, connect_args={"timeout": 30}, hide_parameters=True)
            event.listen(self.engine, "connect", sqlite.tune)
            event.listen(self.engine, "begin", sqlite.begin)
            # SQLite's busy handler polls; threads that queue here get their turn at once.
            self._write_lock = threading.Lock()
            self._reader = self.engine
            self._writer = self.engine.execution_options(begin="BEGIN IMMEDIATE")
        else:
            url = url.set(query={"connect_timeout": "10", **url.query})
            # Behind PgBouncer, the next transaction may get a server without what was prepared.
            options = {"prepare_threshold": None}
            self.engine = create_engine(
                url, connect_args=options, pool_size=8, pool_pre_ping=True, hide_parameters=True
            )
            # Before SQLAlchemy's own first query, which fails on some encodings.
            event.listen(self.engine, "connect", _require_utf8, insert=True)
            self._reader = self.engine.execution_options(isolation_level="REPEATABLE READ")
            self._writer = self.engine

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """One consistent snapshot. Nothing done in it is committed."""
        with Session(self._reader, autoflush=False) as session:
            yield session

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """Commits at the end, and rolls back on any exception."""
        with (
            self._write_lock,
            Session(self._writer, expire_on_commit=False) as session,
            session.begin(),
        ):
            yield session

    @contextmanager
    def altering(self) -> Iterator[Session]:
        """Like `writing`, but it may change the tables. A process that starts meanwhile waits."""
        begin = sqlite.altering if self.engine.name == "sqlite" else Engine.begin
        with begin(self._writer) as connection, Session(connection) as session, session.begin():
            locks.take(connection, locks.Lock.MIGRATION)
            yield session

    def migrate(self) -> None:
        with self.altering() as session:
            revisions.migrate(session.connection(), "head")


def size(session: Session) -> int:
    """In bytes."""
    return int(session.execute(text(_SIZE[session.get_bind().dialect.name])).scalar_one())


def cause(error: DBAPIError) -> str:
    """What the driver says, in one line and without the statement."""
    return str(error.orig).strip().partition("\n")[0]


def _require_utf8(connection: Any, _record: object) -> None:
    encoding = connection.info.parameter_status("server_encoding")
    if encoding != "UTF8":
        connection.close()
        raise SetupError(
            f"The database's encoding is {encoding}:"
            " make one with `createdb --encoding UTF8 --template template0`."
        )
