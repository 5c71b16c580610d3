"""Which mail goes next, and a worker's hold on it while it is being sent."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Select, bindparam, exists, select, update
from sqlalchemy.orm import aliased

from pbem.services.base import remembered, uptime
from pbem.services.base.site import Site, Transaction
from pbem.services.mailroom import daily_limit
from pbem.settings import Settings
from pbem.store import locks
from pbem.store.mails import IN_HAND, MailKind, Outgoing, Rank

_LONGEST_LEASE = timedelta(seconds=40)
# After an outage these wait until the replies are read, as their readers may have answered.
_URGING = (MailKind.REMINDER, MailKind.DIGEST)

# A seat gets its mails one after another: in their order, and each remark in only one.
_OTHER = aliased(Outgoing)
_SEAT_IS_BUSY = exists().where(
    _OTHER.player_id == Outgoing.player_id,
    _OTHER.game_id == Outgoing.game_id,
    _OTHER.due_at > bindparam("now"),
    _OTHER.tried_at.is_(None),
    _OTHER.attempts > 0,
)
_NEXT = (
    select(Outgoing)
    .where(Outgoing.rank == bindparam("rank"), Outgoing.due_at <= bindparam("now"), ~_SEAT_IS_BUSY)
    .where(Outgoing.id.not_in(bindparam("but", expanding=True)))
    .order_by(Outgoing.due_at, Outgoing.id)
    .limit(1)
    .with_for_update(skip_locked=True)
)


@dataclass(frozen=True, slots=True)
class Claim:
    mail_id: int
    player_id: int
    ask_id: int | None
    rank: Rank
    attempt: int
    tried_before: datetime | None


def lease(settings: Settings) -> timedelta:
    """Its holder renews it, so it runs out only for a process that is gone or cut off."""
    return min(timedelta(seconds=20 * settings.timeout_seconds), _LONGEST_LEASE)


def take(site: Site, but: Collection[int] = ()) -> Claim | None:
    """`but` are this process's own claims, whose leases may lapse while the database is away."""
    with site.writing() as tx:
        if remembered.disagreement(tx) is None:
            return _take(tx, but)
    remembered.holds(site)
    return None


def _take(tx: Transaction, but: Collection[int]) -> Claim | None:
    locks.take(tx.db.connection(), locks.Lock.OUTBOX)  # Each claim depends on those before it.
    allowed = daily_limit.affordable(tx)
    query = _NEXT if allowed is None else _NEXT.where(allowed)
    mail = _first(tx, query, but)
    if mail and mail.kind in _URGING and not uptime.has_caught_up(tx):
        mail = _first(tx, query.where(Outgoing.kind.not_in(_URGING)), but)
    if mail is None:
        return None
    rank, attempt = Rank(mail.rank), mail.attempts + 1
    claim = Claim(mail.id, mail.player_id, mail.ask_id, rank, attempt, mail.tried_at)
    mail.attempts, mail.tried_at = claim.attempt, None
    mail.due_at = tx.now + lease(tx.site.settings)
    return claim


def _first(tx: Transaction, query: Select[Outgoing], but: Collection[int]) -> Outgoing | None:
    """A query for each rank, which the index answers without sorting all that is due."""
    values = {"now": tx.now, "but": list(but)}
    found = (tx.db.scalar(query, {**values, "rank": rank.value}) for rank in Rank)
    return next(filter(None, found), None)


def renew(site: Site, mail_ids: Collection[int]) -> None:
    with site.writing() as tx:
        held = select(Outgoing.id).where(IN_HAND, Outgoing.id.in_(mail_ids))
        renewed = update(Outgoing).values(due_at=tx.now + lease(site.settings))
        tx.db.execute(renewed.where(Outgoing.id.in_(held.with_for_update(skip_locked=True))))


def release_all(site: Site) -> None:
    """For a process that starts, and knows that it is the only one to send."""
    with site.writing() as tx:
        tx.db.execute(update(Outgoing).where(IN_HAND).values(due_at=tx.now))
