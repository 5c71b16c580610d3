"""Empty databases without a migration for each test.

All tests share one engine of each kind, because SQLAlchemy compiles statements anew for each.
A test that changes PostgreSQL's tables takes a database of its own, from `stores.postgresql`.
"""

import shutil

from sqlalchemy import event

from pbem.store.columns import Base
from pbem.store.database import Database


class Sqlite:
    """Each test gets a copy of one migrated file."""

    def __init__(self, template):
        self._template = template
        self._database = Database(template)
        self._database.migrate()
        self.close()
        event.listen(self._database.engine, "do_connect", self._open_the_copy)
        event.listen(self._database.engine, "connect", _do_not_wait_for_the_disk)

    def empty(self, path):
        shutil.copyfile(self._template, path)
        engine = self._database.engine
        engine.url = engine.url.set(database=str(path))
        return self._database

    def close(self):
        self._database.engine.dispose()

    def _open_the_copy(self, _dialect, _record, arguments, _options):
        arguments[0] = self._database.engine.url.database


class Postgresql:
    """Each test gets the same tables, emptied."""

    def __init__(self, url):
        self._database = Database(url)
        self._database.migrate()

    def empty(self):
        # Far quicker than TRUNCATE. Within one statement, foreign keys impose no order.
        deletions = ", ".join(
            f'"{name}_" AS (DELETE FROM "{name}")' for name in Base.metadata.tables
        )
        rewind = "SELECT setval(seqrelid, seqstart, false) FROM pg_sequence"
        with self._database.engine.begin() as connection:
            connection.exec_driver_sql(f"WITH {deletions} {rewind}")
        return self._database

    def close(self):
        self._database.engine.dispose()


def _do_not_wait_for_the_disk(connection, _record):
    connection.execute("PRAGMA synchronous=OFF")
