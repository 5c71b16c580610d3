"""Which of a player's games to see to first."""

from datetime import UTC, datetime

from sqlalchemy import select
from sqlalchemy.orm import contains_eager

from pbem.services.base.site import Transaction
from pbem.services.games import clocks
from pbem.store.games import Ask, Seat
from pbem.store.players import Player

_NEVER = datetime.max.replace(tzinfo=UTC)


def waiting(tx: Transaction, player: Player) -> list[Ask]:
    """One ask for each game that waits for them, by deadline, and then the longest wait first.

    Without a clock a seat is kept for months, so such a game comes late, and a paused one last.
    """
    own = select(Ask).join(Seat).where(Seat.player_id == player.id, Seat.computer.is_(None))
    found = tx.db.scalars(
        own.where(Ask.open).options(contains_eager(Ask.seat).joinedload(Seat.game))
    )
    return sorted(found, key=lambda ask: (clocks.expected_deadline(ask, tx.now) or _NEVER, ask.id))
