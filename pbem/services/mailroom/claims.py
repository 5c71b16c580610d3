"""Which mail goes next, and a worker's hold on it while it is being sent."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, exists, select, update
from sqlalchemy.orm import aliased

from pbem.services.base import remembered
from pbem.services.base.site import Site, Transaction
from pbem.services.mailroom import daily_limit
from pbem.settings import Settings
from pbem.store import locks
from pbem.store.mails import IN_HAND, Outgoing, Rank

_LONGEST_LEASE = timedelta(seconds=40)


@dataclass(frozen=True, slots=True)
class Claim:
    mail_id: int
    player_id: int
    ask_id: int | None
    attempt: int
    tried_before: datetime | None


def lease(settings: Settings) -> timedelta:
    """Its holder renews it, so it runs out only for a process that is gone or cut off."""
    return min(timedelta(seconds=20 * settings.timeout_seconds), _LONGEST_LEASE)


def take(site: Site, but: Collection[int] = ()) -> Claim | None:
    """`but` are this process's own claims, whose leases may lapse while the database is away."""
    if remembered.holds(site):
        return None
    with site.writing() as tx:
        # Claims take turns, since each depends on those before it.
        locks.take(tx.db.connection(), locks.Lock.OUTBOX)
        mail = _next(tx, daily_limit.affordable(tx) & Outgoing.id.not_in(but))
        if mail is None:
            return None
        claim = Claim(mail.id, mail.player_id, mail.ask_id, mail.attempts + 1, mail.tried_at)
        mail.attempts, mail.tried_at = claim.attempt, None
        mail.due_at = tx.now + lease(site.settings)
        return claim


def renew(site: Site, mail_ids: Collection[int]) -> None:
    with site.writing() as tx:
        held = select(Outgoing.id).where(IN_HAND, Outgoing.id.in_(mail_ids))
        renewed = update(Outgoing).values(due_at=tx.now + lease(site.settings))
        tx.db.execute(renewed.where(Outgoing.id.in_(held.with_for_update(skip_locked=True))))


def release_all(site: Site) -> None:
    """For a process that starts, and knows that it is the only one to send."""
    with site.writing() as tx:
        tx.db.execute(update(Outgoing).where(IN_HAND).values(due_at=tx.now))


def _next(tx: Transaction, allowed: ColumnElement[bool]) -> Outgoing | None:
    # A seat gets its mails one after another: in their order, and each remark in only one.
    other = aliased(Outgoing)
    busy = exists().where(
        other.player_id == Outgoing.player_id,
        other.game_id == Outgoing.game_id,
        other.due_at > tx.now,
        other.tried_at.is_(None),
        other.attempts > 0,
    )
    due = select(Outgoing).where(Outgoing.due_at <= tx.now, allowed, ~busy)
    first = due.order_by(Outgoing.due_at, Outgoing.id).limit(1).with_for_update(skip_locked=True)
    # A query for each rank, which the index answers without sorting all that is due.
    found = (tx.db.scalar(first.where(Outgoing.rank == rank.value)) for rank in Rank)
    return next(filter(None, found), None)
