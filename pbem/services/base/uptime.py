"""Which time counts against players. Whatever acts on their silence asks here, not the clock.

An outage is a time in which the service did not run, or could not read its mailbox. It lasts until
both work again, and `play/outages.py` then gives it back.
"""

from datetime import UTC, datetime, timedelta

from sqlalchemy import func, select

from pbem.services.base.site import Transaction
from pbem.store.heartbeat import Heartbeat
from pbem.store.mails import Bookmark, Incoming

# A longer silence means that the service was down.
OUTAGE = timedelta(minutes=2)

_NEVER = datetime.fromtimestamp(0, UTC)


def outage_since(tx: Transaction) -> datetime | None:
    """When the present one began, even if no sweep has noticed it yet."""
    heartbeat = tx.db.get(Heartbeat, 1)
    if heartbeat is None:
        return None
    if heartbeat.cut_off_since:
        return heartbeat.cut_off_since
    if is_mailbox_overdue(tx):
        # A bookmark from further back is one of a mailbox that was out of use.
        return min(max(_mailbox_read_at(tx), heartbeat.at - _usual_lag(tx)), heartbeat.at)
    return heartbeat.at if tx.now - heartbeat.at > OUTAGE else None


def clock(tx: Transaction) -> datetime:
    """It stands still in an outage. For what must be judged at once, such as a reply."""
    return outage_since(tx) or tx.now


def is_mailbox_overdue(tx: Transaction) -> bool:
    return tx.now - _mailbox_read_at(tx) > _usual_lag(tx)


def counted_until(tx: Transaction) -> datetime:
    """A time that is up by then is really up: no outage is owed, and every reply was acted on."""
    read_until = _mailbox_read_at(tx)  # First, since a poll fills the queue before it moves on.
    unread = select(func.min(Incoming.received_at)).where(Incoming.due_at.is_not(None))
    if queued := tx.db.scalar(unread):
        # A fetched mail reached its mailbox at some earlier time.
        read_until = _NEVER if tx.site.settings.imap_url else queued
    heartbeat = tx.db.get(Heartbeat, 1)
    owed_since = heartbeat.down_since if heartbeat else None
    return min(filter(None, (read_until, outage_since(tx), owed_since)))


def has_caught_up(tx: Transaction) -> bool:
    """Whether we know who has answered, as well as we ever do."""
    return not outage_since(tx) and tx.now - counted_until(tx) <= _usual_lag(tx)


def _mailbox_read_at(tx: Transaction) -> datetime:
    if tx.site.settings.imap_url is None:
        return tx.now
    return tx.db.scalar(select(func.min(Bookmark.read_at))) or _NEVER


def _usual_lag(tx: Transaction) -> timedelta:
    return OUTAGE + timedelta(seconds=tx.site.settings.imap_seconds)
