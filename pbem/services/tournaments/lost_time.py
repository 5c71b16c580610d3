"""Gives a tournament back the time in which the site was down. Its days only move by whole days."""

from datetime import datetime, timedelta
from math import ceil

from sqlalchemy import select

from pbem.services.base import checkups
from pbem.services.base.site import Transaction
from pbem.services.tournaments import days, finding, games, telling
from pbem.store.mails import MailKind
from pbem.store.tournaments import Act, Stage, Status, Tournament

# Short outages add up, and are given back this long before a round's end: in one mail, not many.
NOTICE = timedelta(days=2)

_DAY = 86_400
# Less than this, such as a restart, is not worth a day and a mail to everybody.
_TRIFLE = 3600
_UNFINISHED = Tournament.stage.in_((Stage.ENTERING, Stage.RUNNING))


def after_restore(tx: Transaction, lost: timedelta) -> None:
    """Nobody could know that this time would not count. The first sweep finds it paid for."""
    whole_days = max(ceil(lost / timedelta(days=1)), 1)
    for tournament in tx.db.scalars(select(Tournament).where(_UNFINISHED)).all():
        if _next_day(tournament):
            _put_off(tx, tournament, whole_days, Act.RESTORED)


def after_outage(tx: Transaction, since: datetime) -> None:
    ids = tx.db.scalars(select(Tournament.id).where(_UNFINISHED).order_by(Tournament.id)).all()
    for tournament in [finding.lock(tx, each) for each in ids]:
        day = _next_day(tournament)
        if day and day > since and days.is_turn(tournament, day):
            _count(tx, tournament, day, tx.now - since)


def pay_what_is_owed(tx: Transaction) -> None:
    ending = Tournament.round_ends_at.between(tx.now, tx.now + NOTICE)
    owed = select(Tournament.id).where(_UNFINISHED, ending, Tournament.seconds_lost >= _TRIFLE)
    for each in tx.db.scalars(owed.order_by(Tournament.id)).all():
        tournament = finding.lock(tx, each)
        if tournament.round_ends_at and (whole_days := _days_owed(tournament)):
            _put_off(tx, tournament, whole_days, Act.DELAYED)


def _count(tx: Transaction, tournament: Tournament, day: datetime, lost: timedelta) -> None:
    tournament.seconds_lost += round(lost.total_seconds())
    # Days given earlier may cover it. Else the day would never come on a laptop that is off then.
    if day + timedelta(seconds=tournament.seconds_lost) <= tx.now:
        return
    whole_days = _days_owed(tournament) if lost.days or day <= tx.now + NOTICE else 0
    if days.after(tournament, day, whole_days) <= tx.now:
        whole_days += 1
    if whole_days:
        _put_off(tx, tournament, whole_days, Act.DELAYED)
    if tournament.stage is Stage.ENTERING:
        tournament.seconds_lost = min(tournament.seconds_lost, 0)


def _days_owed(tournament: Tournament) -> int:
    """A round's are rounded up. A start is a date that people count on, and no night moves it."""
    rounding = _DAY - _TRIFLE if tournament.stage is Stage.RUNNING else 0
    return max((tournament.seconds_lost + rounding) // _DAY, 0)


def _next_day(tournament: Tournament) -> datetime | None:
    return tournament.starts_at if tournament.stage is Stage.ENTERING else tournament.round_ends_at


def _put_off(tx: Transaction, tournament: Tournament, whole_days: int, why: Act) -> None:
    day = _next_day(tournament)
    assert day
    until = days.after(tournament, day, whole_days)
    tournament.seconds_lost -= whole_days * _DAY
    if tournament.stage is Stage.RUNNING:
        games.move_end(tx, tournament, until)
        telling.publish(tx, tournament, why, to=telling.everybody(tx, tournament), until=until)
        return
    tournament.starts_at = until
    checkups.order(tx, tournament.id, until)
    told = finding.participants(tx, tournament, Status.PLAYING, Status.INVITED, Status.ORGANISING)
    telling.mail(tx, MailKind.BULLETIN, told, what="moved")
