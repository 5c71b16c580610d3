"""Sends the outbox: claim a row, write and send the mail outside any lock, record the outcome."""

import logging
from datetime import timedelta

from sqlalchemy import select

from pbem.mail.addresses import Addresses
from pbem.mail.local_mailbox import LocalMailbox
from pbem.mail.smtp import DeadMailboxError, NotSentError, Smtp, Transport
from pbem.services import leases, letters, offers, subscriptions
from pbem.services.site import Site, Transaction
from pbem.settings import Settings
from pbem.store.mails import Fate, Outgoing

logger = logging.getLogger(__name__)

LEASE = timedelta(minutes=4)
FIRST_RETRY = timedelta(seconds=5)
LONGEST_RETRY = timedelta(hours=1)
GIVE_UP_AFTER = timedelta(days=5)


def transport(settings: Settings) -> Transport:
    if settings.smtp_url:
        return Smtp(settings.smtp_url, Addresses(settings).domain)
    return local_mailbox(settings)


def local_mailbox(settings: Settings) -> LocalMailbox:
    return LocalMailbox(settings.data_dir / "mailbox")


def send_next(site: Site, transport: Transport) -> bool:
    """Deals with one mail; False if none was due."""
    with site.writing() as tx:
        claimed = leases.claim(tx, Outgoing, LEASE)
        if claimed is None:
            return False
        claimed.attempts += 1

    trouble: Exception | None = None
    try:
        if claimed.ask_id:
            offers.settle(site, claimed.ask_id)
        with site.reading() as tx:
            parcel = letters.parcel(tx, tx.db.get_one(Outgoing, claimed.id))
        transport.send(parcel)
    except (letters.NeedlessError, NotSentError) as error:
        trouble = error
    except Exception as error:
        # A mail that cannot be written must not hold up the ones behind it.
        logger.exception("Mail %s could not be written.", claimed.id)
        trouble = error

    with site.writing() as tx:
        _record(tx, tx.db.get_one(Outgoing, claimed.id), trouble)
    return True


def stuck(tx: Transaction) -> list[Outgoing]:
    """Mail that has failed at least once and is still to be sent, the oldest first."""
    waiting = select(Outgoing).where(Outgoing.due_at.is_not(None), Outgoing.reason.is_not(None))
    return list(tx.db.scalars(waiting.order_by(Outgoing.id)))


def _record(tx: Transaction, mail: Outgoing, trouble: Exception | None) -> None:
    if mail.fate:  # Its bounce was quicker than we were.
        return
    mail.due_at, mail.reason = None, str(trouble) if trouble else None
    if trouble is None:
        mail.fate = Fate.SENT
    elif isinstance(trouble, letters.NeedlessError):
        mail.fate = Fate.DROPPED
    elif isinstance(trouble, DeadMailboxError):
        subscriptions.bounced(mail, str(trouble))
    elif tx.now - mail.created_at > GIVE_UP_AFTER:
        mail.fate = Fate.FAILED
        logger.error("Mail %s was given up: %s.", mail.id, trouble)
    else:
        pause = min(FIRST_RETRY * 3 ** min(mail.attempts - 1, 10), LONGEST_RETRY)
        mail.due_at = tx.now + pause
        logger.warning("Mail %s was not sent: %s. Next try in %s.", mail.id, trouble, pause)
