"""A backup that an operator asks for. It is logged first, so the file holds its own entry."""

import logging
from pathlib import Path
from typing import IO

from sqlalchemy.exc import DBAPIError

from pbem.services.base.site import Site
from pbem.services.operating import backing_up, daily_backups, journal
from pbem.services.operating.journal import Actor
from pbem.store import revisions
from pbem.store.backups.register import Kept
from pbem.store.database import cause
from pbem.store.operating import Deed

logger = logging.getLogger(__name__)


def to_download(site: Site, by: Actor) -> IO[bytes]:
    _note(site, by)
    return backing_up.unnamed(site)


def to_keep(site: Site, by: Actor) -> Kept:
    _note_if_possible(site, by)
    return daily_backups.make(site)


def to_file(site: Site, by: Actor, path: Path) -> int:
    _note_if_possible(site, by)
    return backing_up.back_up(site, path)


def _note(site: Site, by: Actor) -> None:
    with site.writing() as tx:
        journal.note(tx, by, Deed.BACKUP)


def _note_if_possible(site: Site, by: Actor) -> None:
    """A backup is needed most when the disk is full, or before the tables are migrated."""
    try:
        with site.reading() as tx:
            is_current = revisions.is_newest(revisions.current(tx.db.connection()))
        if is_current:
            _note(site, by)
    except DBAPIError as error:
        logger.warning("The backup is not in the operators' log (%s).", cause(error))
