"""Takes up pending work. A lease that runs out makes the row due again, so a crash loses none."""

from datetime import timedelta
from typing import TypeVar

from sqlalchemy import select

from pbem.services.site import Transaction
from pbem.settings import Settings
from pbem.store.animations import Animation
from pbem.store.games import Ask
from pbem.store.mails import Call, Incoming, Outgoing

Work = TypeVar("Work", Outgoing, Incoming, Call, Ask, Animation)


def brief(settings: Settings) -> timedelta:
    """For work that waits for no other server."""
    return timedelta(seconds=3 * settings.timeout_seconds)


def claim(tx: Transaction, table: type[Work], lease: timedelta) -> Work | None:
    """The row that has been due longest, now hidden from other workers for `lease`."""
    due = select(table).where(table.due_at <= tx.now).order_by(table.due_at, table.id).limit(1)
    row = tx.db.scalar(due.with_for_update(skip_locked=True))
    if row:
        row.due_at = tx.now + lease
    return row
