"""Orders mail. The order is stored with the change that caused it; `delivery` sends it."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import exists, insert, select

from pbem.services.base import calendars
from pbem.services.base.site import Queue, Transaction
from pbem.store.games import Ask, Game
from pbem.store.mails import MailKind, Outgoing, Rank
from pbem.store.players import Player

# Nobody reads the row back, and making an object of it would slow each move by a tenth.
_INSERT = insert(Outgoing)


def post(
    tx: Transaction,
    kind: MailKind,
    player: Player,
    *,
    game: Game | None = None,
    ask: Ask | None = None,
    thread: Sequence[str] | None = None,
    at: datetime | None = None,
    **details: str | int | bool,
) -> None:
    """Without `at` it waits out the player's quiet hours, unless they are waiting for it."""
    rank = Rank.OTHER if thread is None else Rank.ANSWER
    rank = Rank.LINK if kind in (MailKind.SIGN_IN, MailKind.ADDRESS) else rank
    due_at = at or (calendars.after_quiet(player, tx.now) if rank is Rank.OTHER else tx.now)
    game = game or (ask.seat.game if ask else None)
    tx.db.flush()  # What the mail refers to may be new.
    mail = {
        "kind": kind,
        "rank": rank.value,
        "player_id": player.id,
        "game_id": game and game.id,
        "ask_id": ask and ask.id,
        "details": details,
        "thread": None if thread is None else list(thread),
        "created_at": tx.now,
        "owed_since": due_at,
        "due_at": due_at,
    }
    tx.db.connection().execute(_INSERT, mail)
    tx.to_wake.add(Queue.MAIL)


def is_going_out(tx: Transaction, kind: MailKind, player: Player, game: Game) -> bool:
    """Whether such a mail is ordered, and neither quiet hours nor a stop hold it back."""
    due = exists().where(
        Outgoing.kind == kind,
        Outgoing.player_id == player.id,
        Outgoing.game_id == game.id,
        Outgoing.due_at <= tx.now,
    )
    return not player.mail_stop and bool(tx.db.scalar(select(due)))
