"""Restores a backup, and mends what the time since it was made has left behind."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from sqlalchemy import select
from sqlalchemy.exc import DBAPIError

from pbem.services.base.site import Site, Transaction
from pbem.services.notify import notifications
from pbem.services.tournaments import lost_time
from pbem.store.backups import lines, loading, schema
from pbem.store.backups.errors import BackupError
from pbem.store.columns import Base
from pbem.store.database import cause
from pbem.store.games import Ask
from pbem.store.mails import Outgoing

# Mails since the backup have used up ids, and mailboxes hide a Message-ID that they know.
# The gap grows with the backup's age, since it may have been restored before.
_SKIPPED_IDS, _SKIPPED_IDS_A_SECOND = 10_000_000, 1000
_BATCH = 500


@dataclass(frozen=True, slots=True)
class Restored:
    made_at: datetime
    rows: int
    asked_again: int


def restore(site: Site, path: Path, *, moving: bool) -> Restored:
    """All in one transaction. `moving` says that nothing has happened since the backup."""
    try:
        # Not `site.writing`, which would wake workers that are not to run yet.
        with path.open("rb") as file, site.database.altering() as db:
            backup, tx = lines.Reader(file), Transaction(db, site.clock(), site)
            rows = loading.load(db.connection(), backup)
            if moving:
                return Restored(backup.made_at, rows, 0)
            _skip_mail_ids(tx, tx.now - backup.made_at)
            lost_time.after_restore(tx, tx.now - backup.made_at)
            return Restored(backup.made_at, rows, _ask_again(tx))
    except OSError as error:
        raise BackupError(f"{path} cannot be restored ({error.strerror}).") from None
    except DBAPIError as error:
        raise BackupError(
            f"The database failed ({cause(error)}), so nothing was restored."
        ) from None


def _skip_mail_ids(tx: Transaction, age: timedelta) -> None:
    connection, outbox = tx.db.connection(), Base.metadata.tables[Outgoing.__tablename__]
    skipped = _SKIPPED_IDS + max(round(age.total_seconds()), 0) * _SKIPPED_IDS_A_SECOND
    schema.continue_after(connection, outbox, schema.last_id(connection, outbox) + skipped)


def _ask_again(tx: Transaction) -> int:
    """Whoever has moved since cannot know that the game waits for them once more."""
    told = select(Ask).where(Ask.open, Ask.told).order_by(Ask.id).limit(_BATCH)
    count = last = 0
    while batch := tx.db.scalars(told.where(Ask.id > last)).all():
        for ask in batch:
            notifications.announce(tx, ask)
        count, last = count + len(batch), batch[-1].id
        tx.db.flush()
        tx.db.expunge_all()
    return count
