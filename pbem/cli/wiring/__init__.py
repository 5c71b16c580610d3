"""The one place that puts settings, data folder, database and Celery together."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click
from alembic.util import CommandError
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError

from pbem import logs
from pbem import settings as environment
from pbem.cli.wiring import data_folder
from pbem.services.base.site import Site
from pbem.settings import Settings, SetupError
from pbem.store.database import Database, cause
from pbem_worker import app as celery_app
from pbem_worker.waking import Waker

_SHORTEST_KEY = 32


def open_site(
    settings: Settings | None = None,
    *,
    served_at: str | None = None,
    service: bool = False,
    migrate: bool = True,
    may_be_new: bool = False,
) -> Site:
    """`served_at` is the base URL unless one is set, and is remembered for other commands.

    A `service` is one of production's long-running processes, which log more, and in JSON.
    Unless it `may_be_new`, a site is made only where a setting says.
    """
    if command := click.get_current_context(silent=True):
        command.with_resource(_outage_in_one_line())
    settings = settings or environment.load()
    if not may_be_new:
        data_folder.require_site(settings)
    settings = data_folder.completed(settings, served_at)
    log_format = settings.log_format or ("json" if service else "text")
    logs.start(json=log_format == "json", verbose=service)
    return Site(settings, _database(settings, migrate), Waker(celery_app.create(settings)))


def production_settings() -> Settings:
    """Processes that may be on several hosts must not each fall back on a default of their own."""
    settings = environment.load()
    key = settings.secret_key.get_secret_value() if settings.secret_key else ""
    given = {
        f"PBEM_SECRET_KEY ({_SHORTEST_KEY} or more random characters)": len(key) >= _SHORTEST_KEY,
        "PBEM_BASE_URL": "base_url" in settings.model_fields_set,
        "PBEM_DATABASE_URL": settings.database_url,
        "PBEM_BROKER_URL (redis://)": settings.broker_url,
        "PBEM_SMTP_URL": settings.smtp_url,
    }
    if missing := [name for name, value in given.items() if not value]:
        raise SetupError(f"Production needs {', '.join(missing)}; `pbem serve` does not.")
    return settings


@contextmanager
def _outage_in_one_line() -> Iterator[None]:
    try:
        yield
    except OperationalError as error:
        raise SetupError(f"The database failed ({cause(error)}).") from None


def _database(settings: Settings, migrate: bool) -> Database:
    where = "PBEM_DATABASE_URL" if settings.database_url else str(settings.data_dir)
    try:
        database = Database(settings.database_url or settings.data_dir / data_folder.DATABASE)
    except (ArgumentError, ValueError):
        raise SetupError("PBEM_DATABASE_URL is not a valid database URL.") from None
    try:
        if database.engine.name == "sqlite":
            with suppress(FileExistsError):  # It will hold everybody's keys.
                Path(database.engine.url.database or "").touch(mode=0o600, exist_ok=False)
        if migrate:
            database.migrate()
    except OSError as error:
        raise SetupError(f"The database in {where} cannot be used ({error.strerror}).") from None
    except DBAPIError as error:
        raise SetupError(f"The database in {where} cannot be used ({cause(error)}).") from None
    except CommandError:
        raise SetupError(f"The database in {where} is from a newer version: upgrade.") from None
    return database
