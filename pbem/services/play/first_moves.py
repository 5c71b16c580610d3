"""Strangers from the waiting room play on only if each of them makes a first move."""

from sqlalchemy import select, update

from pbem.engine import events
from pbem.services.base.site import Transaction
from pbem.services.play import advancing
from pbem.store.games import Agent, CallOff, Entry, Seat
from pbem.store.waiting_room import RoomEntry


def is_owed(tx: Transaction, seat: Seat) -> bool:
    """Never in a game that came about in another way."""
    entry = select(RoomEntry.id).filter_by(game_id=seat.game_id, player_id=seat.player_id)
    return bool(not seat.game.ended_at and tx.db.scalar(entry) and not is_made(tx, seat))


def is_made(tx: Transaction, seat: Seat) -> bool:
    """A hold counts, since its player has come to order it."""
    if seat.news_after:  # Only a move sets it here. This spares reading the log.
        return True
    by_player = Entry.agent.is_(None) | (Entry.agent == Agent.ORDER)
    log = tx.db.scalars(select(Entry.event).where(Entry.game_id == seat.game_id, by_player))
    return any(isinstance(event, events.Moved) and event.seat == seat.number for event in log)


def calls_off(tx: Transaction, seat: Seat) -> bool:
    """For a seat whose time is up, or that is given up. The room then tells the players."""
    if not is_owed(tx, seat):
        return False
    entries = update(RoomEntry).filter_by(game_id=seat.game_id)
    tx.db.execute(entries.values(due_at=tx.now, absent=RoomEntry.player_id == seat.player_id))
    seat.game.called_off = CallOff.NO_FIRST_MOVE
    advancing.close(tx, seat.game, CallOff.NO_FIRST_MOVE)
    return True
