"""The one place that puts settings, data folder, database and Celery together."""

import logging
import os
import secrets
import signal
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click
from alembic.util import CommandError
from celery import Celery
from pydantic import SecretStr
from sqlalchemy.exc import ArgumentError, DBAPIError

from pbem import settings as environment
from pbem.services.site import Site
from pbem.settings import Settings, SetupError
from pbem.store.database import Database
from pbem_worker import app as celery_app

PORT = click.IntRange(0, 65535)

_SECRET_KEY = "secret-key"
_BASE_URL = "base-url"
_DATABASE = "pbem.sqlite"


def open_site(
    settings: Settings | None = None, *, served_at: str | None = None
) -> tuple[Site, Celery]:
    """`served_at` is the base URL unless one is set, and is remembered for other commands."""
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    settings = _completed(settings or environment.load(), served_at)
    celery = celery_app.create(settings)
    return Site(settings, _database(settings), celery_app.waker(celery)), celery


def listening(host: str, port: int, option: str) -> socket.socket:
    try:
        family = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0][0]
        return socket.create_server((host, port), family=family, backlog=1024)
    except (socket.gaierror, UnicodeError):
        cause = "unknown host"
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
    raise SetupError(f"Cannot listen on {host}:{port} ({cause}): choose another with {option}.")


def stop_on_signals() -> None:
    """A service manager's SIGTERM then ends a command as cleanly as Ctrl-C."""
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)


def _completed(settings: Settings, served_at: str | None) -> Settings:
    folder = settings.data_dir
    found: dict[str, object] = {}
    with _writable(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if settings.database_url is None and not (folder / _DATABASE).exists():
            (folder / _DATABASE).touch(mode=0o600)  # It holds everybody's keys.
        if settings.secret_key is None:
            found["secret_key"] = SecretStr(_secret_key(folder / _SECRET_KEY))
        base_url = settings.base_url if "base_url" in settings.model_fields_set else served_at
        if served_at and base_url:
            (folder / _BASE_URL).write_text(base_url)
        if base_url or (folder / _BASE_URL).is_file():
            found["base_url"] = base_url or (folder / _BASE_URL).read_text().strip()
    return settings.model_copy(update=found)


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


def _database(settings: Settings) -> Database:
    where = "PBEM_DATABASE_URL" if settings.database_url else str(settings.data_dir)
    try:
        database = Database(settings.database_url or settings.data_dir / _DATABASE)
        database.migrate()
    except (ArgumentError, ValueError):
        raise SetupError("PBEM_DATABASE_URL is not a valid database URL.") from None
    except DBAPIError as error:
        cause = str(error.orig).strip().splitlines()[0]
        raise SetupError(f"The database in {where} cannot be used ({cause}).") from None
    except CommandError:
        raise SetupError(f"The database in {where} is from a newer version: upgrade.") from None
    return database


@contextmanager
def _writable(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SetupError(f"PBEM_DATA_DIR {folder} cannot be used ({error.strerror}).") from None
