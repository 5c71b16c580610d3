"""Orders mail. The order is stored with the change that caused it; `delivery` sends it."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, and_, exists, insert, select, update

from pbem.services.base import calendars
from pbem.services.base.site import Queue, Transaction
from pbem.store.games import Ask, Game, Seat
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


def put_off(tx: Transaction, mail: Outgoing, until: datetime) -> None:
    """For a locked mail that has not been tried. It is not owed until then, so it is not late."""
    mail.not_before = until
    mail.due_at = mail.owed_since = calendars.after_quiet(mail.player, max(until, tx.now))


def hold(tx: Transaction, kind: MailKind, game_id: int, longest: timedelta) -> None:
    """Lets mails that were just ordered wait for their `release`, but for no longer than this."""
    until = tx.now + longest
    sooner = update(Outgoing).where(_untried(kind, game_id), Outgoing.due_at < until)
    tx.db.execute(sooner.values(due_at=until))


def release(tx: Transaction, kind: MailKind, game_id: int) -> None:
    held = select(Outgoing.id).where(_untried(kind, game_id)).with_for_update(skip_locked=True)
    tx.db.execute(update(Outgoing).where(Outgoing.id.in_(held)).values(due_at=Outgoing.owed_since))
    tx.to_wake.add(Queue.MAIL)


def is_going_out(tx: Transaction, kind: MailKind, player: Player, game: Game) -> bool:
    """Whether such a mail is ordered, and neither quiet hours nor a stop hold it back."""
    due = exists().where(
        Outgoing.kind == kind,
        Outgoing.player_id == player.id,
        Outgoing.game_id == game.id,
        (Outgoing.due_at <= tx.now) | _untried(kind, game.id) & (Outgoing.owed_since <= tx.now),
    )
    return not player.mail_stop and bool(tx.db.scalar(select(due)))


def _untried(kind: MailKind, game_id: int) -> ColumnElement[bool]:
    # By their players, for whom there is an index.
    seated = select(Seat.player_id).where(Seat.game_id == game_id)
    return and_(
        Outgoing.player_id.in_(seated),
        Outgoing.due_at.is_not(None),
        Outgoing.game_id == game_id,
        Outgoing.kind == kind,
        Outgoing.attempts == 0,
    )
