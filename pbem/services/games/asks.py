"""Finding what a game asks of a seat."""

from sqlalchemy import exists, select

from pbem.i18n import _
from pbem.services.accounts import players
from pbem.services.base.errors import RefusedError, UnknownLinkError
from pbem.services.base.site import Transaction
from pbem.services.games import log
from pbem.store.games import Ask, Seat
from pbem.store.players import Player


def by_token(tx: Transaction, token: str) -> Ask:
    ask = tx.db.scalar(select(Ask).where(Ask.token == token.lower()))
    if ask is None:
        raise UnknownLinkError
    players.require_unblocked(ask.seat.player)
    return ask


def waiting_for(tx: Transaction, player: Player) -> list[Ask]:
    """In all of a player's games, the longest wait first."""
    query = select(Ask).join(Seat).where(Seat.player_id == player.id, Ask.open)
    return list(tx.db.scalars(query.where(Seat.computer.is_(None)).order_by(Ask.id)))


def locked_for(tx: Transaction, player: Player) -> list[Ask]:
    """The same, with their games locked."""
    log.lock_all(tx, [ask.seat.game_id for ask in waiting_for(tx, player)])
    return waiting_for(tx, player)


def is_newest(tx: Transaction, ask: Ask) -> bool:
    later = exists().where(Ask.seat_id == ask.seat_id, Ask.decision > ask.decision)
    return not tx.db.scalar(select(later))


def seat_for_orders(tx: Transaction, token: str) -> Seat:
    """A seat's newest token also serves for its standing orders and table talk."""
    ask = by_token(tx, token)
    if not is_newest(tx, ask):
        raise RefusedError(_("A newer mail has replaced this link. Use that one, or sign in."))
    return ask.seat
