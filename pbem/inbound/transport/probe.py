"""Proves that mail goes out and comes in, by a mail that the site sends to itself."""

import time
from enum import Enum, auto

from imap_tools import AND, H
from sqlalchemy import select

from pbem.inbound.transport import imap
from pbem.mail.addresses import Addresses
from pbem.servers import MailServer
from pbem.services.base.site import Site
from pbem.services.mailroom import delivery
from pbem.store.mails import Incoming

_PAUSE_SECONDS = 2


class Place(Enum):
    INBOX = auto()
    SPAM = auto()


def send(site: Site, key: str, kind: str, subject: str, text: str) -> str:
    """Returns the address that it went to, or raises `NotSentError`."""
    to = Addresses(site.settings).reply(key)
    delivery.send_note(site, to, kind, subject, text, key)
    return to


def arrival(site: Site, key: str, seconds: float) -> Place | None:
    """Waits for it. Raises `imap.MailboxError`."""
    server, deadline = site.settings.imap_url, time.monotonic() + seconds
    while not (place := _in_mailbox(server, key) if server else _in_database(site, key)):
        if time.monotonic() >= deadline:
            return None
        time.sleep(_PAUSE_SECONDS)
    return place


def _in_mailbox(server: MailServer, key: str) -> Place | None:
    with imap.opened(server) as mailbox:
        for folder in (server.folder, *imap.junk_folders(mailbox, server)):
            mailbox.folder.set(folder)
            if mailbox.uids(AND(header=H("X-PBEM-Mail", key))):
                return Place.INBOX if folder == server.folder else Place.SPAM
    return None


def _in_database(site: Site, key: str) -> Place | None:
    with site.reading() as tx:
        latest = tx.db.scalars(select(Incoming.raw).order_by(Incoming.id.desc()).limit(20))
        return Place.INBOX if any(key.encode() in raw for raw in latest) else None
