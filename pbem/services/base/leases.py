"""Takes up pending work. A lease that runs out makes the row due again, so a crash loses none."""

import logging
import time
from collections.abc import Callable
from datetime import timedelta
from typing import TypeVar

from sqlalchemy import select
from sqlalchemy.exc import OperationalError

from pbem.services.base.site import Site, Transaction
from pbem.settings import Settings
from pbem.store.animations import Animation
from pbem.store.games import Ask
from pbem.store.mails import Call, Incoming, Outgoing
from pbem.store.reviews import Review
from pbem.store.tournaments import Checkup

logger = logging.getLogger(__name__)

Work = TypeVar("Work", Outgoing, Incoming, Call, Ask, Animation, Review, Checkup)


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


def record(site: Site, outcome: Callable[[Transaction], None]) -> None:
    """For work that another server has seen. It waits for a database that is away or full.

    Going on would have that work done twice, and so might the next row's: a claim can fit on a
    disk on which an outcome does not.
    """
    while True:
        try:
            with site.writing() as tx:
                return outcome(tx)
        except OperationalError:
            logger.exception("An outcome cannot be recorded yet.")
            time.sleep(1)
