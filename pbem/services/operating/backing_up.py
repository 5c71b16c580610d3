"""Writes a backup of the running site, as a file that is either whole or absent."""

import errno
import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import IO

from sqlalchemy.exc import DBAPIError

from pbem.services.base.site import Site
from pbem.store import revisions
from pbem.store.backups import dumping, lines
from pbem.store.backups.errors import BackupError
from pbem.store.database import cause


def back_up(site: Site, path: Path) -> int:
    """Returns the file's size. The tables may be of an earlier revision, and stay so."""
    with _explained(path), _new_file(path) as file:
        _write(site, file)
        return file.tell()


def unnamed(site: Site) -> IO[bytes]:
    """A file to read from its beginning, which is gone once it is closed."""
    with _explained("A temporary file"), ExitStack() as on_failure:
        file = on_failure.enter_context(tempfile.TemporaryFile())
        _write(site, file)
        file.seek(0)
        on_failure.pop_all()
        return file


@contextmanager
def _explained(path: Path | str) -> Iterator[None]:
    try:
        yield
    except FileExistsError:
        raise BackupError(f"{path} exists already: choose another name.") from None
    except OSError as error:
        raise BackupError(f"{path} cannot be written ({error.strerror}).") from None
    except DBAPIError as error:
        raise BackupError(f"The database cannot be read ({cause(error)}).") from None


def _write(site: Site, file: IO[bytes]) -> None:
    with site.reading() as tx:
        connection = tx.db.connection()
        revision = revisions.current(connection)
        if revision is None:
            raise BackupError("There is no site here: check PBEM_DATA_DIR or PBEM_DATABASE_URL.")
        if not revisions.is_known(revision):
            raise BackupError("The database is from a newer version: upgrade.")
        with closing(dumping.lines(connection, revision)) as content:
            lines.write(file, revision, tx.now, content)
    with site.reading() as tx:
        # To PostgreSQL's older snapshots, a table that was rewritten looks empty.
        if revisions.current(tx.db.connection()) != revision:
            raise BackupError("The database was migrated meanwhile: back up again.")


@contextmanager
def _new_file(path: Path) -> Iterator[IO[bytes]]:
    _require_absent(path)
    handle, name = tempfile.mkstemp(".part", ".pbem-", path.parent)  # With mode 0600.
    draft = Path(name)
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(handle)
        put_in_place(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def put_in_place(draft: Path, path: Path) -> None:
    """Raises `FileExistsError`. The draft may stay behind."""
    try:
        os.link(draft, path)  # Unlike renaming, it never replaces a file.
    except OSError:  # Memory sticks and many network shares have no links.
        _require_absent(path)
        draft.rename(path)
    with suppress(OSError):  # Nor can every system sync a folder.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _require_absent(path: Path) -> None:
    if os.path.lexists(path):
        raise FileExistsError(errno.EEXIST, f"{path.name} exists already")
