"""Keeps to the number of mails that the operator allows in any 24 hours."""

from datetime import timedelta

from sqlalchemy import ColumnElement, false, func, select, update

from pbem.services.base.site import Transaction
from pbem.store.mails import IN_HAND, Fate, MailKind, Outgoing, Rank

_DAY = timedelta(days=1)
_UNASKED_RULES = (Outgoing.kind == MailKind.RULES) & (Outgoing.rank == Rank.OTHER.value)
# No game waits for these.
_COURTESY = Outgoing.kind.in_((MailKind.RECEIPT, MailKind.OVER)) | _UNASKED_RULES
_SHARE_FOR_COURTESY = 0.8
_SHARE_FOR_LINKS_ALONE = 0.05


def used(tx: Transaction) -> int:
    gone = Outgoing.fate.in_((Fate.SENT, Fate.BOUNCED)) & (Outgoing.tried_at > tx.now - _DAY)
    return _count(tx, gone) + _count(tx, IN_HAND & (Outgoing.due_at > tx.now))


def is_reached(used: int, limit: int) -> bool:
    """For all but the links by which people sign in, and so can still play."""
    return used >= limit - int(limit * _SHARE_FOR_LINKS_ALONE)


def affordable(tx: Transaction) -> ColumnElement[bool] | None:
    """Which of the due mails may go now, if not all. The others wait."""
    limit = tx.site.settings.daily_mail_limit
    if limit is None:
        return None
    spent = used(tx)
    if is_reached(spent, limit):
        return Outgoing.rank == Rank.LINK.value if spent < limit else false()
    if spent + _count(tx, (Outgoing.due_at <= tx.now) & ~_COURTESY) < limit * _SHARE_FOR_COURTESY:
        return None
    _drop_stale_receipts(tx)
    return ~_COURTESY


def spared(tx: Transaction) -> ColumnElement[bool]:
    """Mail whose waiting is no trouble, since the limit may be holding it back."""
    return _COURTESY if tx.site.settings.daily_mail_limit else false()


def _drop_stale_receipts(tx: Transaction) -> None:
    """Or a site that is always near its limit would pile them up."""
    stale = (Outgoing.kind == MailKind.RECEIPT) & (Outgoing.due_at < tx.now - _DAY)
    dropped = update(Outgoing).values(fate=Fate.DROPPED, due_at=None, reason="daily limit")
    tx.db.execute(dropped.where(stale))


def _count(tx: Transaction, which: ColumnElement[bool]) -> int:
    return tx.db.execute(select(func.count()).select_from(Outgoing).where(which)).scalar_one()
