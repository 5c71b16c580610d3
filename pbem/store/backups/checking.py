"""Proves that a backup can be restored, by restoring it."""

from pathlib import Path

from sqlalchemy import URL, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from pbem.store.backups import lines, loading
from pbem.store.backups.errors import BackupError
from pbem.store.database import cause


def restore_on_trial(backup: Path, scratch: Path) -> None:
    """Into a new SQLite file, whichever database it came from. The caller removes that."""
    engine = create_engine(URL.create("sqlite", database=str(scratch)), poolclass=NullPool)
    try:
        with backup.open("rb") as file, engine.begin() as connection:
            # Nothing here need survive a crash, and a journal would take as much room again.
            for pragma in ("journal_mode=OFF", "synchronous=OFF"):
                connection.exec_driver_sql(f"PRAGMA {pragma}")
            loading.load(connection, lines.Reader(file))
    except DBAPIError as error:
        raise BackupError(f"The backup could not be checked ({cause(error)}).") from None
