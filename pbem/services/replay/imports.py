"""Records from elsewhere, kept for a while so that they can be replayed here."""

from dataclasses import replace
from datetime import timedelta

from sqlalchemy import delete, select

from pbem.i18n import _
from pbem.records.entries import seat_name
from pbem.records.record import Record
from pbem.services.accounts import admission
from pbem.services.base import limits, user_input
from pbem.services.base.errors import NotFoundError, RefusedError, TooOftenError
from pbem.services.base.site import Transaction
from pbem.store.records import Import

LIFETIME = timedelta(days=30)
MOST_KEPT = 1000
MOST_EVENTS = 5000
FROM_CLIENT = limits.Limit("imports-from", 10, limits.HOUR)


def keep(tx: Transaction, record: Record, *, client: str, player_id: int | None) -> str:
    """The token under which a verified record can be viewed. The oldest makes room for it."""
    if player_id is None:
        admission.require(tx, None)
    if len(record.log) > MOST_EVENTS:
        raise RefusedError(
            _("This game is too long to import: the limit is %(limit)s events.", limit=MOST_EVENTS)
        )
    if not FROM_CLIENT.allows(tx, client):
        raise TooOftenError(_("You have imported too many records. Please try again in an hour."))
    kept = Import(record=_presentable(record), player_id=player_id, expires_at=tx.now + LIFETIME)
    tx.db.add(kept)
    tx.db.flush()
    tidy(tx)
    return kept.token


def require(tx: Transaction, token: str) -> None:
    query = select(Import.id).where(Import.token == token, Import.expires_at > tx.now)
    if tx.db.scalar(query) is None:
        raise NotFoundError(_("This imported game is not known, or no longer kept."))


def load(tx: Transaction, token: str) -> Record:
    require(tx, token)
    return tx.db.scalars(select(Import.record).where(Import.token == token)).one()


def tidy(tx: Transaction) -> None:
    surplus = select(Import.id).order_by(Import.id.desc()).offset(MOST_KEPT)
    tx.db.execute(delete(Import).where(Import.id.in_(surplus) | (Import.expires_at <= tx.now)))


def _presentable(record: Record) -> Record:
    """Pages and pictures count on names and titles like those that can be typed here."""
    names = (user_input.one_line(name)[: user_input.MAX_NAME] for name in record.names)
    return replace(
        record,
        title=user_input.one_line(record.title)[: user_input.MAX_TITLE],
        names=tuple(name or seat_name(seat) for seat, name in enumerate(names)),
    )
