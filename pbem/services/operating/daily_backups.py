"""A checked backup on each day on which the site runs, at whatever hour that is."""

import logging
import shutil
import sqlite3
from contextlib import suppress
from datetime import date, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from sqlalchemy import exists, make_url, select

from pbem.services.base import remembered
from pbem.services.base.site import Site
from pbem.services.operating import backing_up
from pbem.settings import Settings
from pbem.store import database
from pbem.store.backups import checking, register
from pbem.store.backups.errors import BackupError
from pbem.store.backups.register import BusyError, Kept, Register
from pbem.store.players import Player
from pbem.store.setup import Setup

logger = logging.getLogger(__name__)

RETRY = timedelta(hours=1)
# Left free, since the site itself may write to the same disk.
SPARE_BYTES = 50 * 10**6

_UNFINISHED = ".pbem-unfinished"


def folder(settings: Settings) -> Path | None:
    """None if none are made."""
    return (settings.backup_dir or _beside(settings)) if settings.keep_backup_days else None


def kept(settings: Settings) -> list[Kept]:
    """The newest first. Each has been restored on trial."""
    place = folder(settings)
    return register.kept_in(place) if place else []


def make_if_due(site: Site) -> None:
    with site.reading() as tx:
        setup = tx.db.get(Setup, 1)
        failed_at = setup.backup_failed_at if setup else None
        has_players = tx.db.scalar(select(exists().select_from(Player)))
    if folder(site.settings) is None or not has_players:
        return
    if failed_at and abs(tx.now - failed_at) < RETRY:
        return
    days = {_day(site.settings, each.made_at) for each in kept(site.settings)}
    if failed_at or _day(site.settings, tx.now) not in days:
        with suppress(BackupError):  # It is logged, and `pbem status` has it.
            make(site)


def make(site: Site) -> Kept:
    """Raises `BackupError`, and then has removed no earlier one."""
    place = folder(site.settings)
    if place is None:
        raise BackupError(
            "This site keeps no daily backups: name a file, or set PBEM_BACKUP_DIR"
            " and a PBEM_KEEP_BACKUP_DAYS above 0."
        )
    try:
        new = _make_in(site, place)
    except BusyError:
        raise
    except BackupError as error:
        logger.error("The daily backup failed. %s", error)
        _note(site, str(error))
        raise
    except Exception as error:
        _note(site, f"The log says why ({type(error).__name__}).")
        raise
    _note(site, None)
    logger.info("The backup %s was made and checked.", new.path.name)
    return new


def _beside(settings: Settings) -> Path | None:
    """A site on a database server may have no folder that lasts."""
    if settings.database_url is None:
        return settings.data_dir / "backups"
    url = make_url(settings.database_url)
    return Path(f"{url.database}-backups") if url.get_backend_name() == "sqlite" else None


def _make_in(site: Site, place: Path) -> Kept:
    try:
        # Without its parents, or a disk that is unplugged would be stood in for by a folder.
        place.mkdir(mode=0o700, exist_ok=True)
        with register.locked(place) as known:
            new = known.add(*_checked_file(site, place))
            _remove_old(site.settings, known)
            return new
    except OSError as error:
        raise BackupError(f"{place} cannot be used ({error.strerror}).") from None
    except sqlite3.Error as error:
        raise BackupError(f"The file .register in {place} cannot be used ({error}).") from None


def _checked_file(site: Site, place: Path) -> tuple[Path, datetime]:
    work = place / _UNFINISHED
    if work.exists():  # If that happens each time, nothing else would tell.
        shutil.rmtree(work)
        _note(site, "It was cut off. If that happens again, look for a lack of memory.")
    _require_room(site, place)
    work.mkdir(mode=0o700)
    try:
        now, draft = site.clock(), work / "backup"
        backing_up.back_up(site, draft)
        checking.restore_on_trial(draft, work / "scratch")
        local = now.astimezone(ZoneInfo(site.settings.time_zone))
        path = place / f"daily-{local:%Y-%m-%d-%H%M%S}.backup"
        backing_up.put_in_place(draft, path)
        return path, now
    finally:
        shutil.rmtree(work)


def _require_room(site: Site, place: Path) -> None:
    """For the backup and its trial, of which neither is larger than the database."""
    with site.reading() as tx:
        needed = 2 * database.size(tx.db) + SPARE_BYTES
    if (free := shutil.disk_usage(place).free) < needed:
        raise BackupError(
            f"It needs {needed / 10**6:,.0f} MB in {place}, where {free / 10**6:,.0f} MB are free."
        )


def _remove_old(settings: Settings, known: Register) -> None:
    """Only days with a backup count, so a month switched off does not cost all earlier ones."""
    found = known.kept()
    days = list(dict.fromkeys(_day(settings, each.made_at) for each in found))
    for each in found:
        if _day(settings, each.made_at) not in days[: settings.keep_backup_days]:
            known.remove(each)


def _note(site: Site, trouble: str | None) -> None:
    with site.writing() as tx:
        setup = remembered.establish(tx)
        setup.backup_trouble, setup.backup_failed_at = trouble, tx.now if trouble else None


def _day(settings: Settings, moment: datetime) -> date:
    return moment.astimezone(ZoneInfo(settings.time_zone)).date()
