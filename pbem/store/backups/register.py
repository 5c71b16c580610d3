"""Which files in a folder are our daily backups. Any other is a person's, whatever its name.

The register is an SQLite file in that folder, so it moves with it, and its lock ends with a process
however that does.
"""

import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from pbem.store.backups.errors import BackupError

_FILE = ".register"


class BusyError(BackupError):
    pass


@dataclass(frozen=True, slots=True)
class Kept:
    path: Path
    made_at: datetime
    size: int
    digest: str


class Register:
    def __init__(self, folder: Path, connection: sqlite3.Connection) -> None:
        self._folder, self._connection = folder, connection

    def kept(self) -> list[Kept]:
        """The newest first, whatever the clock said. One that is gone or has changed is none."""
        rows = self._connection.execute("SELECT * FROM kept ORDER BY rowid DESC").fetchall()
        return [
            Kept(self._folder / name, datetime.fromisoformat(made_at), size, digest)
            for name, made_at, size, digest in rows
            if (self._folder / name).is_file() and (self._folder / name).stat().st_size == size
        ]

    def add(self, path: Path, made_at: datetime) -> Kept:
        new = Kept(path, made_at, path.stat().st_size, _digest(path))
        row = path.name, made_at.isoformat(), new.size, new.digest
        self._connection.execute("INSERT OR REPLACE INTO kept VALUES (?, ?, ?, ?)", row)
        return new

    def remove(self, old: Kept) -> None:
        if _digest(old.path) == old.digest:
            old.path.unlink()
        self._connection.execute("DELETE FROM kept WHERE name = ?", [old.path.name])


def kept_in(folder: Path) -> list[Kept]:
    """For any process, also one that may not write there, or sees no such folder."""
    read_only = f"{(folder / _FILE).absolute().as_uri()}?mode=ro"
    with suppress(sqlite3.Error, OSError), closing(sqlite3.connect(read_only, uri=True)) as db:
        return Register(folder, db).kept()
    return []


@contextmanager
def locked(folder: Path) -> Iterator[Register]:
    """What was done to it holds even if an error follows, as the files are there or gone."""
    with closing(sqlite3.connect(folder / _FILE, timeout=1, isolation_level=None)) as connection:
        try:
            connection.execute("CREATE TABLE IF NOT EXISTS kept (name UNIQUE, at, size, digest)")
            connection.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise BusyError("Another process is making a backup just now.") from None
        try:
            yield Register(folder, connection)
        finally:
            connection.commit()


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
