"""The receipt for a move by mail: what it says, and whether another mail says it instead.

It is always ordered as a mail of its own, and only waits a little. So whatever becomes of the mail
that was to carry it, the reply has its answer.
"""

from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Select, func, select

from pbem.render.sentences import narration
from pbem.render.sentences.orders import describe_orders
from pbem.services.base.site import Queue, Transaction
from pbem.services.games import log, views
from pbem.store.games import Ask, Game, Proposal
from pbem.store.mails import Fate, MailKind, Outgoing

WAIT, LONGEST_WAIT = timedelta(seconds=30), timedelta(minutes=2)
CARRIERS = (MailKind.TURN, MailKind.CLEAR, MailKind.OVER)

_CARRIED = "carried_receipt"


def details(tx: Transaction, ask: Ask, played: Proposal) -> dict[str, Any]:
    seat = ask.seat
    own_move = [] if ask.clearing else log.read(tx, seat.game, after=seat.news_after - 1)[:1]
    story = narration.tell(own_move, views.table(seat.game), reader=seat.number)
    return {
        "move": played.move,
        "told": "".join(line.text for line in story),
        "said": played.say,
        "ordered": "" if played.hold is None else describe_orders(seat.orders),
        "clearing": ask.clearing,
    }


def plan(tx: Transaction, game: Game) -> None:
    """Once a receipt is ordered, and after each computer's turn. The game is locked."""
    people = [seat.player_id for seat in game.people if seat.player and seat.player.combined_mail]
    unsent = _unsent(game.id, people).with_for_update(skip_locked=True)
    for receipt in tx.db.scalars(unsent).all():
        follows = _next_mail_at(tx, game, receipt)
        since = receipt.owed_since
        receipt.due_at = min(max(follows, since) + WAIT, since + LONGEST_WAIT) if follows else since
        tx.to_wake.add(Queue.MAIL)


def to_carry(tx: Transaction, mail: Outgoing) -> Outgoing | None:
    """For a claimed mail. Meanwhile no other of its seat is claimed, so the receipt stays put."""
    if mail.kind not in CARRIERS or not mail.game_id or not mail.player.combined_mail:
        return None
    return tx.db.scalar(_unsent(mail.game_id, [mail.player_id]).order_by(Outgoing.id.desc()))


def carried(tx: Transaction, mail: Outgoing, receipt_id: int) -> None:
    receipt = tx.db.get(Outgoing, receipt_id, with_for_update=True)
    if receipt and not receipt.fate and not receipt.attempts:
        receipt.fate, receipt.due_at = Fate.DROPPED, None
        receipt.reason = f"said in mail {mail.id}"
        mail.details = {**mail.details, _CARRIED: receipt_id}


def take_back(tx: Transaction, mail: Outgoing) -> None:
    """The mail has come back, so the receipt in it is owed again."""
    if receipt_id := mail.details.get(_CARRIED):
        mail.details = {key: value for key, value in mail.details.items() if key != _CARRIED}
        if receipt := tx.db.get(Outgoing, receipt_id, with_for_update=True):
            receipt.fate, receipt.due_at, receipt.reason = None, tx.now, None
            tx.to_wake.add(Queue.MAIL)


def _next_mail_at(tx: Transaction, game: Game, receipt: Outgoing) -> datetime | None:
    """None if it waits for a person, for the morning or for a digest, or if there will be none."""
    if receipt.player.mail_stop:
        return None
    carrier = select(func.min(Outgoing.due_at)).where(
        Outgoing.player_id == receipt.player_id,
        Outgoing.game_id == game.id,
        Outgoing.kind.in_(CARRIERS),
        Outgoing.due_at.is_not(None),
        Outgoing.attempts == 0,
        Outgoing.created_at >= receipt.created_at,
        Outgoing.owed_since <= max(tx.now, receipt.owed_since),
    )
    is_thinking = game.open_asks and all(ask.seat.computer for ask in game.open_asks)
    return tx.db.scalar(carrier) or (tx.now if is_thinking else None)


def _unsent(game_id: int, player_ids: list[int | None]) -> Select[Outgoing]:
    own = select(Outgoing).where(Outgoing.player_id.in_(player_ids), Outgoing.due_at.is_not(None))
    return own.filter_by(game_id=game_id, kind=MailKind.RECEIPT, attempts=0)
