"""Somebody who vanishes loses rating for one of their games, and not for all."""

from datetime import timedelta

from sqlalchemy import func, select

from pbem.services.base.site import Transaction
from pbem.store.archive import Filing, Rating
from pbem.store.games import Game, Seat

# Whoever has really gone was silent from a game's first timeout to its third. Without this, a
# player could let lost games run out together while playing on in the others.
_SILENT_CLOCKS = 2
_UNTIMED_SILENCE = timedelta(days=28)


def note(tx: Transaction, seat: Seat) -> None:
    """The seat is taken from a player who has stopped moving, and not by their wish."""
    assert seat.player
    moved = select(func.max(Seat.moved_at)).filter_by(player_id=seat.player_id)
    seat.abandoned_at, seat.absent_since = tx.now, tx.db.scalar(moved) or seat.player.created_at


def excused(tx: Transaction, game: Game) -> list[int]:
    """Seats that changed hands, and absences that are paid for. Needs the archive's lock."""
    return [
        seat.number
        for seat in game.seats
        if seat.unseated or seat.inherited or (_was_gone(seat) and _has_paid(tx, seat))
    ]


def silence(move_hours: int | None) -> timedelta:
    """How long somebody has moved nowhere, if they have gone."""
    return timedelta(hours=_SILENT_CLOCKS * move_hours) if move_hours else _UNTIMED_SILENCE


def _was_gone(seat: Seat) -> bool:
    if not (seat.abandoned_at and seat.absent_since):
        return False
    return seat.abandoned_at - seat.absent_since >= silence(seat.game.move_hours)


def _has_paid(tx: Transaction, seat: Seat) -> bool:
    """In a rated game, or a private one could be given up first to make the others free."""
    paid = (
        select(Seat.id)
        .filter_by(player_id=seat.player_id, absent_since=seat.absent_since)
        .join(Filing, Filing.game_id == Seat.game_id)
        .join(Rating, (Rating.filing_id == Filing.id) & (Rating.player_id == Seat.player_id))
    )
    return tx.db.scalar(paid.limit(1)) is not None
