"""Sends the outbox: claim a row, write and send the mail outside any lock, record the outcome."""

import logging
from datetime import timedelta

from sqlalchemy import exists, select

from pbem.mail import smtp
from pbem.mail.addresses import Addresses
from pbem.mail.local_mailbox import LocalMailbox
from pbem.mail.smtp import DeadMailboxError, NotSentError, RecipientError, Smtp, Transport
from pbem.services.base import leases
from pbem.services.base.site import Site, Transaction
from pbem.services.games import asks, lookup, offers
from pbem.services.mailroom import composing
from pbem.services.notify import by_mail, notifications, subscriptions
from pbem.settings import Settings
from pbem.store.mails import Fate, MailKind, Outgoing

logger = logging.getLogger(__name__)

FIRST_RETRY = timedelta(seconds=5)
LONGEST_RETRY = timedelta(hours=1)
GIVE_UP_AFTER = timedelta(days=5)


def lease(settings: Settings) -> timedelta:
    """Outlasts the slowest sending, or a second worker would send the mail as well."""
    return timedelta(seconds=smtp.MOST_TIMEOUTS * settings.timeout_seconds)


def transport(settings: Settings) -> Transport:
    if settings.smtp_url:
        return Smtp(settings.smtp_url, Addresses(settings).domain, settings.timeout_seconds)
    return local_mailbox(settings)


def local_mailbox(settings: Settings) -> LocalMailbox:
    return LocalMailbox(settings.data_dir / "mailbox")


def send_next(site: Site, transport: Transport) -> bool:
    """Deals with one mail; False if none was due."""
    with site.writing() as tx:
        claimed = leases.claim(tx, Outgoing, lease(site.settings))
        if claimed is None:
            return False
        claimed.attempts, claimed.tried_at = claimed.attempts + 1, None

    trouble: Exception | None = None
    heard, told, written_at = None, [], tx.now
    try:
        if claimed.ask_id:
            offers.settle(site, claimed.ask_id)
        with site.reading() as tx:
            mail = tx.db.get_one(Outgoing, claimed.id)
            told, written_at = _asks_in(tx, mail), tx.now
            parcel, heard = composing.parcel(tx, mail)
        transport.send(parcel)
    except (composing.NeedlessError, NotSentError) as error:
        trouble = error
    except Exception as error:
        # A mail that cannot be written must not hold up the ones behind it.
        logger.exception("Mail %s could not be written.", claimed.id)
        trouble = error

    def outcome(tx: Transaction) -> None:
        if not _is_our_fault(tx, claimed, trouble):
            notifications.told(tx, told, written_at)
        # Locked, since a block or a bounce may be settling its fate just now.
        if mail_now := tx.db.get(Outgoing, claimed.id, with_for_update=True):
            _record(tx, mail_now, trouble)
            _follow_up(tx, mail_now, heard)

    leases.record(site, outcome)
    return True


def _asks_in(tx: Transaction, mail: Outgoing) -> list[int]:
    """The open decisions that a mail tells of. It is never given up while they wait for it."""
    if mail.kind in (MailKind.DIGEST, MailKind.GAMES):
        return [ask.id for ask in asks.waiting_for(tx, mail.player)]
    return [mail.ask.id] if mail.ask and mail.ask.open else []


def _is_our_fault(tx: Transaction, mail: Outgoing, trouble: Exception | None) -> bool:
    """Only then does a clock wait: a game must not stall on an address that takes no mail."""
    if trouble is None or isinstance(trouble, composing.NeedlessError | RecipientError):
        return False
    if tx.now - mail.created_at <= GIVE_UP_AFTER:
        return True
    # Whatever the server says, it is not us if other mail has gone out of late.
    lately = Outgoing.id > mail.id, Outgoing.created_at > tx.now - 2 * LONGEST_RETRY
    return not tx.db.scalar(select(exists().where(Outgoing.fate == Fate.SENT, *lately)))


def _follow_up(tx: Transaction, mail: Outgoing, heard: int | None) -> None:
    if mail.fate not in (None, Fate.FAILED):  # What it said may name others, and is not needed.
        mail.details = {key: value for key, value in mail.details.items() if key == "token"}
    if mail.fate is Fate.SENT and heard and mail.game:
        seat = lookup.seat_of(mail.game, mail.player_id)
        if seat:
            seat.heard = max(seat.heard, heard)
    if mail.kind is MailKind.DIGEST and mail.fate and _asks_in(tx, mail):
        by_mail.order_digest(tx, mail.player)


def _record(tx: Transaction, mail: Outgoing, trouble: Exception | None) -> None:
    if mail.fate:
        return
    mail.due_at, mail.tried_at, mail.reason = None, tx.now, str(trouble) if trouble else None
    if trouble is None:
        mail.fate = Fate.SENT
        facts = {"mail": mail.id, "kind": mail.kind.value, "game": mail.game_id}
        logger.info("Mail %s was sent.", mail.id, extra=facts)
    elif isinstance(trouble, composing.NeedlessError):
        mail.fate = Fate.DROPPED
    elif isinstance(trouble, DeadMailboxError):
        subscriptions.bounced(tx, mail, str(trouble))
    elif tx.now - mail.created_at > GIVE_UP_AFTER and not _asks_in(tx, mail):
        mail.fate = Fate.FAILED
        logger.error("Mail %s was given up: %s.", mail.id, trouble)
    else:
        pause = min(FIRST_RETRY * 3 ** min(mail.attempts - 1, 10), LONGEST_RETRY)
        mail.due_at = tx.now + pause
        logger.warning("Mail %s was not sent: %s. Next try in %s.", mail.id, trouble, pause)
