"""Orders mail. The order is stored with the change that caused it; `delivery` sends it."""

from collections.abc import Sequence

from pbem.services.site import Queue, Transaction
from pbem.store.games import Ask, Game
from pbem.store.mails import Kind, Outgoing
from pbem.store.players import Player


def post(
    tx: Transaction,
    kind: Kind,
    player: Player,
    *,
    game: Game | None = None,
    ask: Ask | None = None,
    thread: Sequence[str] | None = None,
    **details: str | int | bool,
) -> None:
    mail = Outgoing(
        kind=kind,
        player=player,
        game=game or (ask.seat.game if ask else None),
        ask=ask,
        details=details,
        thread=None if thread is None else list(thread),
        created_at=tx.now,
        due_at=tx.now,
    )
    tx.db.add(mail)
    tx.to_wake.add(Queue.MAIL)
