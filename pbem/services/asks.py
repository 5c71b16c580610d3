"""What the game asks of a seat: finding it, and telling whoever has to answer."""

from sqlalchemy import select

from pbem.i18n import _
from pbem.services import outbox
from pbem.services.errors import NotFoundError
from pbem.services.site import Queue, Transaction
from pbem.store.games import Ask, Seat
from pbem.store.mails import Kind
from pbem.store.players import Player


def by_token(tx: Transaction, token: str) -> Ask:
    ask = tx.db.scalar(select(Ask).where(Ask.token == token.lower()))
    if ask is None:
        raise NotFoundError(_("This link is not known. It may have been cut short, or revoked."))
    return ask


def open_for(tx: Transaction, seat: Seat) -> Ask | None:
    return tx.db.scalar(select(Ask).where(Ask.seat_id == seat.id, Ask.open))


def waiting_for(tx: Transaction, player: Player) -> list[Ask]:
    """In all of a player's games, the longest wait first."""
    query = select(Ask).join(Seat).where(Seat.player_id == player.id, Ask.open)
    return list(tx.db.scalars(query.where(Seat.computer.is_(None)).order_by(Ask.id)))


def announce(tx: Transaction, ask: Ask) -> None:
    seat = ask.seat
    if seat.computer:
        ask.due_at = tx.now
        tx.to_wake.add(Queue.THINK)
    else:
        assert seat.player
        ask.due_at = None
        outbox.post(tx, Kind.CLEAR if ask.clearing else Kind.TURN, seat.player, ask=ask)
