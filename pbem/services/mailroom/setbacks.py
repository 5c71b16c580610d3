"""What follows when a mail is refused, or comes back after a server has taken it.

Whatever the cause, it counts as unsent, and no clock runs on it. The cause decides only whether it
is tried again, and who is told.
"""

import logging
from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import exists, func, select

from pbem.mail.status import Fault, Refusal
from pbem.services.accounts import players
from pbem.services.base import digests, outbox, uptime
from pbem.services.base.site import Transaction
from pbem.services.games import asks, clocks, log, lookup
from pbem.services.notify import by_push, subscriptions, unreachable
from pbem.services.play import receipts
from pbem.store.games import Ask, Seat
from pbem.store.mails import Fate, MailKind, Outgoing
from pbem.store.players import MailStop

logger = logging.getLogger(__name__)

FIRST_RETRY, LONGEST_RETRY = timedelta(seconds=5), timedelta(hours=1)
# Each mail that comes back harms the sender's name, so these are tried far less often.
FIRST_RESEND, LONGEST_RESEND = timedelta(minutes=15), timedelta(hours=12)
GIVE_UP_AFTER = timedelta(days=5)
MANY_RECIPIENTS = 3

_HEARD_BEFORE = "heard_before"
_OVERVIEWS = (MailKind.DIGEST, MailKind.GAMES)


def asks_in(tx: Transaction, mail: Outgoing) -> list[Ask]:
    """The open decisions that a mail tells of. It is never given up while they wait for it."""
    if mail.kind in _OVERVIEWS:
        return asks.waiting_for(tx, mail.player)
    return [mail.ask] if mail.ask and mail.ask.open and not mail.is_for_former_holder else []


def refused(
    tx: Transaction, mail: Outgoing, refusal: Refusal, tried_before: datetime | None
) -> None:
    """The mail and its player are locked."""
    pause = min(FIRST_RETRY * 3 ** min(mail.attempts - 1, 10), LONGEST_RETRY)
    _not_arrived(tx, mail, refusal, pause, tried_before)


def returned(tx: Transaction, mail: Outgoing, refusal: Refusal) -> None:
    """A report can overtake the record of the sending. A repeated one changes nothing."""
    players.lock(tx, mail.player)
    log.lock_all(tx, [ask.seat.game_id for ask in asks_in(tx, mail)] + [*_heard_before(mail)])
    tx.db.refresh(mail, with_for_update=True)
    in_hand = mail.fate is None and mail.tried_at is None and mail.attempts > 0
    if not (mail.fate is Fate.SENT or in_hand):
        return
    if mail.fate is Fate.SENT:
        _take_back(tx, mail)
    pause = min(FIRST_RESEND * 2 ** min(mail.attempts - 1, 10), LONGEST_RESEND)
    _not_arrived(tx, mail, replace(refusal, reason=f"it came back: {refusal.reason}"), pause, None)


def carriers(tx: Transaction, ask: Ask) -> list[Outgoing]:
    """The mails that tell of a decision or will, the latest first."""
    overview = Outgoing.kind.in_(_OVERVIEWS) & (
        Outgoing.tried_at.is_(None) | (Outgoing.tried_at >= ask.asked_at)
    )
    own = select(Outgoing).filter_by(player_id=ask.seat.player_id).order_by(Outgoing.id.desc())
    return list(tx.db.scalars(own.where((Outgoing.ask_id == ask.id) | overview)))


def note_heard(mail: Outgoing, seat: Seat) -> None:
    """Where the seat's table talk goes on if this mail comes back."""
    before = _heard_before(mail) | {seat.game_id: seat.heard}
    mail.details = {**mail.details, _HEARD_BEFORE: before}


def _take_back(tx: Transaction, mail: Outgoing) -> None:
    """Undoes what was done in the belief that it had arrived."""
    receipts.take_back(tx, mail)
    for ask in asks_in(tx, mail):
        sent = [each for each in carriers(tx, ask) if each.fate is Fate.SENT]
        first = min(sent, key=lambda each: (each.tried_at, each.id), default=None)
        if first is mail and not by_push.has_arrived(tx, ask):
            clocks.stop(ask)
            ask.reminders = 0
            if len(sent) > 1:
                clocks.start(ask, tx.now)
    asked = mail.ask if mail.kind is MailKind.TURN else None
    if asked and not asked.open and asked.answer is None and not by_push.has_arrived(tx, asked):
        asked.seat.timeouts = max(asked.seat.timeouts - 1, 0)  # The turn is lost, but not the seat.
    for game_id, before in _heard_before(mail).items():
        if seat := lookup.seat_of(lookup.unchecked(tx, game_id), mail.player_id):
            seat.heard = min(seat.heard, before)


def _heard_before(mail: Outgoing) -> dict[int, int]:
    """By the id of a game. A mail may have been stored with the one number of its own game."""
    kept = mail.details.get(_HEARD_BEFORE, {})
    by_game = kept if isinstance(kept, dict) else {str(mail.game_id): kept}
    return {int(game_id): before for game_id, before in by_game.items()}


def _not_arrived(
    tx: Transaction,
    mail: Outgoing,
    refusal: Refusal,
    pause: timedelta,
    tried_before: datetime | None,
) -> None:
    mail.fate, mail.due_at, mail.tried_at, mail.reason = None, None, tx.now, refusal.reason
    mail.awaits_server = refusal.unanswered
    fault, waiting = refusal.fault, asks_in(tx, mail)
    if fault is not Fault.OURS and (many := _many_in_a_row(tx, tried_before)):
        fault = Fault.OURS
        _pardon(tx, many)
    is_old = uptime.clock(tx) - mail.created_at > GIVE_UP_AFTER
    if fault is Fault.DEAD:
        subscriptions.bounced(tx, mail)
        _ask_once_more(tx, mail)
        logger.warning("Mail %s has no mailbox to go to: %s.", mail.id, mail.reason)
    elif is_old and not waiting:
        mail.fate = Fate.FAILED
        logger.error("Mail %s was given up: %s.", mail.id, mail.reason)
    else:
        mail.due_at = tx.now + pause
        logger.warning("Mail %s was not sent: %s. Next try in %s.", mail.id, mail.reason, pause)
    if fault is not Fault.OURS or (is_old and _others_get_mail(tx, mail)):
        unreachable.note(tx, mail, waiting)


def _many_in_a_row(tx: Transaction, tried_before: datetime | None) -> list[Outgoing]:
    """What has failed since a mail last went out, if too many have to believe the server."""
    last_sent = tx.db.scalar(select(func.max(Outgoing.tried_at)).where(Outgoing.fate == Fate.SENT))
    if last_sent and tried_before and last_sent >= tried_before:
        return []  # It has been refused twice, and other mail has gone out in between.
    since = max(tx.now - 2 * LONGEST_RETRY, last_sent or tx.now - GIVE_UP_AFTER)
    stopped = (Outgoing.fate == Fate.DROPPED) & (Outgoing.reason == MailStop.BOUNCED.value)
    refusals = Outgoing.fate.is_(None) | (Outgoing.fate == Fate.BOUNCED)
    failed = select(Outgoing).where(Outgoing.tried_at >= since)
    recipients = failed.where(refusals).with_only_columns(Outgoing.player_id).distinct()
    if len(many := tx.db.scalars(recipients.limit(MANY_RECIPIENTS)).all()) < MANY_RECIPIENTS:
        return []
    return list(tx.db.scalars(failed.where(refusals | stopped, Outgoing.player_id.in_(many))))


def _pardon(tx: Transaction, mails: list[Outgoing]) -> None:
    """The first of many were held against their addresses."""
    for mail in mails:
        if mail.fate:
            subscriptions.pardon(mail.player)
            mail.fate, mail.due_at = None, tx.now + FIRST_RETRY
        unreachable.reached(tx, mail.player)


def _ask_once_more(tx: Transaction, mail: Outgoing) -> None:
    """After a first bounce the address is not stopped yet, and its games still need a mail."""
    if mail.kind is MailKind.DIGEST:
        digests.order(tx, mail.player)
    elif mail.kind in (MailKind.TURN, MailKind.CLEAR) and not mail.player.mail_stop:
        outbox.post(tx, mail.kind, mail.player, ask=mail.ask, at=tx.now + LONGEST_RETRY)


def _others_get_mail(tx: Transaction, mail: Outgoing) -> bool:
    """Whatever the server says, it is then not the site as a whole. The latest may yet return."""
    lately = Outgoing.tried_at.between(tx.now - GIVE_UP_AFTER / 2, tx.now - FIRST_RESEND)
    theirs = Outgoing.fate == Fate.SENT, Outgoing.player_id != mail.player_id
    return bool(tx.db.scalar(select(exists().where(lately, *theirs))))
