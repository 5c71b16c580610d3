"""Has a worker look at a tournament. A game can order this without knowing what follows."""

from datetime import datetime

from pbem.services.base.site import Queue, Transaction
from pbem.store.tournaments import Checkup


def order(tx: Transaction, tournament_id: int, at: datetime | None = None) -> None:
    tx.db.add(Checkup(tournament_id=tournament_id, due_at=at or tx.now, owed_since=at or tx.now))
    if at is None:
        tx.to_wake.add(Queue.THINK)
