"""The one place that puts settings, data folder, database and Celery together."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click
from alembic.util import CommandError
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError

from pbem import logs
from pbem import settings as environment
from pbem.cli.wiring import data_folder
from pbem.services.base.site import Site
from pbem.services.operating import health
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
    must_be_in_use: bool = False,
) -> Site:
    """`served_at` is the base URL unless one is set, and is remembered for other commands.

    A `service` is one of production's long-running processes, which log more, and in JSON.
    Unless it `may_be_new`, a site is made only where a setting says, and if it
    `must_be_in_use` not even there.
    """
    if command := click.get_current_context(silent=True):
        command.with_resource(_outage_in_one_line())
    settings = settings or environment.load()
    if not may_be_new:
        data_folder.require_site(settings, even_if_named=must_be_in_use)
    settings = data_folder.completed(settings, served_at)
    log_format = settings.log_format or ("json" if service else "text")
    logs.start(json=log_format == "json", verbose=service)
    with _usable(settings):
        site = Site(settings, _database(settings), Waker(celery_app.create(settings)))
        if must_be_in_use and not health.is_in_use(site):
            raise SetupError(
                f"There is no site in {_place(settings)}, only an empty database: if it has moved,"
                " set PBEM_DATA_DIR or PBEM_DATABASE_URL."
            )
        if migrate:
            site.database.migrate()
    return site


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


def _place(settings: Settings) -> str:
    return "PBEM_DATABASE_URL" if settings.database_url else str(settings.data_dir)


def _database(settings: Settings) -> Database:
    try:
        database = Database(settings.database_url or settings.data_dir / data_folder.DATABASE)
    except (ArgumentError, ValueError):
        raise SetupError("PBEM_DATABASE_URL is not a valid database URL.") from None
    if file := data_folder.sqlite_file(settings):
        with suppress(FileExistsError):  # It will hold everybody's keys.
            file.touch(mode=0o600, exist_ok=False)
    return database


@contextmanager
def _usable(settings: Settings) -> Iterator[None]:
    where = _place(settings)
    try:
        yield
    except OSError as error:
        raise SetupError(f"The database in {where} cannot be used ({error.strerror}).") from None
    except DBAPIError as error:
        raise SetupError(f"The database in {where} cannot be used ({cause(error)}).") from None
    except CommandError:
        raise SetupError(f"The database in {where} is from a newer version: upgrade.") from None
