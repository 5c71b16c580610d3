"""What became of the mail that asks a player, and having it sent again."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from pbem.i18n import _
from pbem.services.base import limits
from pbem.services.base.errors import RefusedError, TooOftenError
from pbem.services.base.site import Queue, Transaction
from pbem.services.mailroom import setbacks
from pbem.services.notify import by_mail, subscriptions
from pbem.store.games import Ask, Seat
from pbem.store.mails import Fate, Outgoing
from pbem.store.players import MailStop


class Stage(StrEnum):
    PLANNED = "planned"
    """It waits for the digest's hour or the end of quiet hours, or was put off."""
    QUEUED = "queued"
    SENT = "sent"
    DELAYED = "delayed"
    """Through the site's own trouble."""
    REFUSED = "refused"
    """By the player's mail server."""


@dataclass(frozen=True, slots=True)
class Tracking:
    stage: Stage
    at: datetime | None
    """When it was sent, or will be tried."""
    clock_stands: bool


def of(tx: Transaction, ask: Ask) -> Tracking | None:
    """None for a player who wants no mail."""
    player = ask.seat.player
    if player is None or player.mail_stop not in (None, MailStop.BOUNCED):
        return None
    stands = not ask.told and ask.seat.game.move_hours is not None
    mail = next((each for each in setbacks.carriers(tx, ask) if _tells(each, ask)), None)
    if mail and mail.fate is Fate.SENT:
        return Tracking(Stage.SENT, mail.tried_at, stands)
    if mail and mail.due_at and mail.owed_since <= tx.now and not (mail.reason and mail.tried_at):
        return Tracking(Stage.QUEUED, None, stands)
    if player.unreachable_since:
        return Tracking(Stage.REFUSED, mail.due_at if mail else None, stands)
    if mail and mail.due_at:
        return Tracking(Stage.DELAYED if mail.reason else Stage.PLANNED, mail.due_at, stands)
    return None


def send_again(tx: Transaction, seat: Seat) -> None:
    """The player and the game are locked."""
    ask, player = seat.open_ask, seat.player
    if ask is None or player is None or seat.computer:
        raise RefusedError(_("The game is not waiting for you, so there is no mail to send."))
    if not limits.LINKS_FOR_SEAT.allows(tx, seat.id):
        raise TooOftenError(_("The link was sent several times just now. Please check your mail."))
    unsent = [mail for mail in setbacks.carriers(tx, ask) if mail.due_at and mail.ask]
    if player.mail_stop:
        subscriptions.resume(tx, player)
    elif not unsent:
        by_mail.send_now(tx, ask)
    for mail in unsent:
        tx.db.refresh(mail, with_for_update=True)
        if mail.due_at and (mail.tried_at or not mail.attempts):  # No worker is at it.
            mail.due_at, mail.owed_since = tx.now, min(mail.owed_since, tx.now)
            mail.not_before = None
            tx.to_wake.add(Queue.MAIL)


def _tells(mail: Outgoing, ask: Ask) -> bool:
    """Once the player has been told, tomorrow's digest is not the mail that asks them."""
    return mail.fate is not Fate.DROPPED and bool(mail.ask or mail.fate or not ask.told)
