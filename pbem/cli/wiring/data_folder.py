"""The data folder: it holds the SQLite database, and the settings that were left to us."""

import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from pydantic import SecretStr
from sqlalchemy import make_url

from pbem.settings import Settings, SetupError

DATABASE = "pbem.sqlite"
_SECRET_KEY = "secret-key"
_BASE_URL = "base-url"
_SERVING = "serving"


class _ServedError(SetupError):
    pass


def sqlite_file(settings: Settings) -> Path | None:
    if settings.database_url is None:
        return settings.data_dir / DATABASE
    is_file = settings.database_url.startswith("sqlite:")
    return Path(make_url(settings.database_url).database or "") if is_file else None


def require_site(settings: Settings, *, even_if_named: bool) -> None:
    """In the wrong folder, a command would act on a new and empty site, and report success."""
    named = settings.database_url or "data_dir" in settings.model_fields_set
    file = sqlite_file(settings)
    with _writable(settings.data_dir):
        if file and not (named and not even_if_named) and not file.exists():
            raise SetupError(
                f"There is no site in {file.parent.resolve()}: go to the folder in which"
                " `pbem serve` runs, or set PBEM_DATA_DIR or PBEM_DATABASE_URL."
            )


@contextmanager
def served_alone(folder: Path) -> Iterator[None]:
    """SQLite's lock works on every system, and ends with the process however that does."""
    with _writable(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / _SERVING).touch(mode=0o600)
    with closing(sqlite3.connect(folder / _SERVING, timeout=1)) as lock:
        try:
            lock.execute("PRAGMA journal_mode=OFF")  # So that it needs no room on the disk.
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise _ServedError(
                f"`pbem serve` is running on {folder.resolve()} already: stop that one first,"
                " or set PBEM_DATA_DIR for another site."
            ) from None
        yield


def is_served(folder: Path) -> bool:
    with suppress(_ServedError), served_alone(folder):
        return False
    return True


def completed(settings: Settings, served_at: str | None) -> Settings:
    """Writes to the data folder only what is needed, so production's may be absent."""
    folder = settings.data_dir
    found: dict[str, Any] = {}
    with _writable(folder):
        if served_at or settings.database_url is None:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if served_at and settings.secret_key is None:
            found["secret_key"] = SecretStr(_secret_key(folder / _SECRET_KEY))
        if served_at or "base_url" not in settings.model_fields_set:
            found["base_url"] = _base_url(folder / _BASE_URL, settings, served_at)
    # What was found was still not given, which is what a site remembers.
    return Settings.model_construct(settings.model_fields_set, **dict(settings) | found)


def _base_url(path: Path, settings: Settings, served_at: str | None) -> str:
    remembered = path.read_text().strip() if path.is_file() else None
    if served_at is None:
        return remembered or settings.base_url
    url = settings.base_url if "base_url" in settings.model_fields_set else served_at
    if url != remembered:
        path.write_text(url)
    return url


def _secret_key(path: Path) -> str:
    if not path.exists():
        draft = path.with_suffix(f".{os.getpid()}")
        draft.touch(mode=0o600)
        draft.write_text(secrets.token_hex(32))
        # A link is whole or absent, and of two processes that start together the first wins.
        with suppress(FileExistsError):
            os.link(draft, path)
        draft.unlink()
    if key := path.read_text().strip():
        return key
    raise SetupError(f"{path} is empty: delete it, and a new key is made.")


@contextmanager
def _writable(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SetupError(f"PBEM_DATA_DIR {folder} cannot be used ({error.strerror}).") from None
