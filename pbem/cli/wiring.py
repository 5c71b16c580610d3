"""The one place that puts settings, data folder, database and Celery together."""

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

from pbem import logs
from pbem import settings as environment
from pbem.services.site import Site
from pbem.settings import Settings, SetupError
from pbem.store.database import Database, cause
from pbem_worker import app as celery_app
from pbem_worker.waking import Waker

PORT = click.IntRange(0, 65535)

_SHORTEST_KEY = 32
_SECRET_KEY = "secret-key"
_BASE_URL = "base-url"
_DATABASE = "pbem.sqlite"


def open_site(
    settings: Settings | None = None,
    *,
    served_at: str | None = None,
    service: bool = False,
    migrate: bool = True,
) -> tuple[Site, Celery]:
    """`served_at` is the base URL unless one is set, and is remembered for other commands.

    A `service` is one of production's long-running processes, which log more, and in JSON.
    """
    settings = _completed(settings or environment.load(), served_at)
    log_format = settings.log_format or ("json" if service else "text")
    logs.start(json=log_format == "json", verbose=service)
    celery = celery_app.create(settings)
    return Site(settings, _database(settings, migrate), Waker(celery)), celery


def production_settings() -> Settings:
    """Processes that may be on several hosts must not each fall back on a default of their own."""
    settings = environment.load()
    key = settings.secret_key.get_secret_value() if settings.secret_key else ""
    given = {
        f"PBEM_SECRET_KEY ({_SHORTEST_KEY} or more random characters)": len(key) >= _SHORTEST_KEY,
        "PBEM_BASE_URL": "base_url" in settings.model_fields_set,
        "PBEM_DATABASE_URL": settings.database_url,
        "PBEM_BROKER_URL (redis://)": settings.redis_url,
        "PBEM_SMTP_URL": settings.smtp_url,
    }
    if missing := [name for name, value in given.items() if not value]:
        raise SetupError(f"Production needs {', '.join(missing)}; `pbem serve` does not.")
    return settings


def listening(host: str, port: int, option: str) -> socket.socket:
    try:
        family = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0][0]
        return socket.create_server((host, port), family=family, backlog=1024)
    except (socket.gaierror, UnicodeError):
        why = "unknown host"
    except OSError as error:
        why = os.strerror(error.errno or 0).lower()
    raise SetupError(f"Cannot listen on {host}:{port} ({why}): choose another with {option}.")


def stop_on_signals() -> None:
    """A service manager's SIGTERM then ends a command as cleanly as Ctrl-C."""
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)


def _completed(settings: Settings, served_at: str | None) -> Settings:
    """Writes to the data folder only what is needed, so production's may be absent."""
    folder = settings.data_dir
    found: dict[str, object] = {}
    with _writable(folder):
        if served_at or settings.database_url is None:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if settings.database_url is None and not (folder / _DATABASE).exists():
            (folder / _DATABASE).touch(mode=0o600)  # It holds everybody's keys.
        if served_at and settings.secret_key is None:
            found["secret_key"] = SecretStr(_secret_key(folder / _SECRET_KEY))
        if served_at or "base_url" not in settings.model_fields_set:
            found["base_url"] = _base_url(folder / _BASE_URL, settings, served_at)
    return settings.model_copy(update=found)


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


def _database(settings: Settings, migrate: bool) -> Database:
    where = "PBEM_DATABASE_URL" if settings.database_url else str(settings.data_dir)
    try:
        database = Database(settings.database_url or settings.data_dir / _DATABASE)
        if migrate:
            database.migrate()
    except (ArgumentError, ValueError):
        raise SetupError("PBEM_DATABASE_URL is not a valid database URL.") from None
    except DBAPIError as error:
        raise SetupError(f"The database in {where} cannot be used ({cause(error)}).") from None
    except CommandError:
        raise SetupError(f"The database in {where} is from a newer version: upgrade.") from None
    return database


@contextmanager
def _writable(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SetupError(f"PBEM_DATA_DIR {folder} cannot be used ({error.strerror}).") from None
