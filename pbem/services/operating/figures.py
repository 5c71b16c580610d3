"""The site's state in figures. All but a backup's age come from the database, alike for all."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Select, func, select, true, union_all

from pbem.engine.state import Phase
from pbem.services.base import remembered
from pbem.services.base.site import Queue, Transaction
from pbem.services.mailroom import daily_limit
from pbem.services.notify import unreachable
from pbem.services.operating import daily_backups, failures, sweep
from pbem.store import database
from pbem.store.archive import Profile
from pbem.store.games import Ask, Game
from pbem.store.heartbeat import Heartbeat
from pbem.store.mails import Bookmark, Incoming, Outgoing
from pbem.store.players import Player
from pbem.store.reviews import Review
from pbem.store.setup import Setup
from pbem.store.tournaments import Checkup

# Mail that was given up is listed until it is purged, but must not raise an alarm for that long.
LATELY = timedelta(days=3)

# Counted from here, work that fails again and again grows old too. In the order of `sweep.DUE`.
_ARRIVED = {
    Queue.INBOUND: (Incoming.received_at,),
    Queue.THINK: (Ask.asked_at, Checkup.owed_since),
}


@dataclass(frozen=True, slots=True)
class Backlog:
    due: int
    oldest_seconds: int


@dataclass(frozen=True, slots=True)
class Figures:
    """The names are those of `pbem status --json`. An age is None if the thing never happened."""

    games: dict[Phase, int]
    players: int
    blocked: int
    queues: dict[Queue, Backlog]
    failing_mail: int
    failed_mail: int
    failed_incoming_mail: int
    failed_lately: int
    failed_reviews: int
    unreachable_players: int
    sent_today: int
    hold: str | None
    timers_age_seconds: int | None
    imap_age_seconds: int | None
    database_bytes: int
    backup_age_seconds: int | None
    backup_trouble: str | None


def collect(tx: Transaction) -> Figures:
    imap_read = tx.db.scalar(select(func.min(Bookmark.read_at)))
    lately, backups = tx.now - LATELY, daily_backups.kept(tx.site.settings)
    return Figures(
        games=_games(tx),
        players=tx.db.execute(select(func.count()).select_from(Profile)).scalar_one(),
        blocked=_count(tx, Player.blocked == true()),
        queues={queue: _backlog(tx, queue) for queue in Queue},
        failing_mail=_count(tx, failures.FAILING),
        failed_mail=_count(tx, failures.FAILED),
        failed_incoming_mail=_count(tx, failures.FAILED_INCOMING),
        failed_lately=_count(tx, failures.FAILED & (Outgoing.tried_at > lately))
        + _count(tx, failures.FAILED_INCOMING & (Incoming.received_at > lately)),
        failed_reviews=_count(tx, Review.judge.is_(None) & Review.due_at.is_(None)),
        unreachable_players=len({seat.player_id for seat in unreachable.seats(tx)}),
        sent_today=daily_limit.used(tx),
        hold=remembered.hold(tx),
        timers_age_seconds=_age(tx, tx.db.scalar(select(Heartbeat.at))),
        imap_age_seconds=_age(tx, imap_read) if tx.site.settings.imap_url else None,
        database_bytes=database.size(tx.db),
        backup_age_seconds=_age(tx, backups[0].made_at if backups else None),
        backup_trouble=tx.db.scalar(select(Setup.backup_trouble)),
    )


def _games(tx: Transaction) -> dict[Phase, int]:
    counts = dict.fromkeys(Phase, 0)
    # By access too, since that is the order of the index.
    grouped = select(Game.phase, func.count()).group_by(Game.access, Game.phase)
    for phase, count in tx.db.execute(grouped):
        counts[phase] += count
    return counts


def _backlog(tx: Transaction, queue: Queue) -> Backlog:
    """Mail counts from when it should have gone out, whatever leases and retries do meanwhile."""
    query: Select[int, Any]
    if queue is Queue.MAIL:
        since = Outgoing.owed_since
        query = select(func.count(), func.min(since)).where(
            Outgoing.fate.is_(None), since <= tx.now, ~daily_limit.spared(tx)
        )
    elif queue in _ARRIVED:
        pending = (
            select(arrived.label("since")).where(at.is_not(None), arrived <= tx.now)
            for at, arrived in zip(sweep.DUE[queue], _ARRIVED[queue], strict=True)
        )
        query = select(func.count(), func.min(union_all(*pending).subquery().c.since))
    else:
        due = union_all(*(select(at).where(at <= tx.now) for at in sweep.DUE[queue])).subquery()
        query = select(func.count(), func.min(due.c.due_at))
    count, oldest = tx.db.execute(query).one()
    return Backlog(count, _age(tx, oldest) or 0)


def _count(tx: Transaction, which: ColumnElement[bool]) -> int:
    return tx.db.execute(select(func.count()).where(which)).scalar_one()


def _age(tx: Transaction, moment: datetime | None) -> int | None:
    """Never negative, though another host's clock may be ahead."""
    return max(round((tx.now - moment).total_seconds()), 0) if moment else None
