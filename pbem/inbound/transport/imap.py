"""Fetches replies from an IMAP mailbox. It may be somebody's own, so the rest stays untouched."""

import imaplib
import logging
import re
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from imap_tools import (
    AND,
    BaseMailBox,
    ImapToolsError,
    MailBox,
    MailboxFolderSelectError,
    MailboxLoginError,
    MailBoxStartTls,
    MailBoxUnencrypted,
)

from pbem.i18n import N_
from pbem.inbound.grammar.commands import SEAT_VERBS, Verb
from pbem.inbound.message.limits import MAX_BYTES, MAX_HEADER_BYTES, RefusedMailError
from pbem.inbound.reading import Glance, Nature, glance, read_mail
from pbem.inbound.transport import intake
from pbem.servers import MailServer
from pbem.services.base.site import Site
from pbem.services.mailroom import inbox, senders
from pbem.services.notify import subscriptions
from pbem.store.mails import Bookmark

logger = logging.getLogger(__name__)

TIMEOUT = 30
# For a mail that the server does not hand out. No turn times out meanwhile.
PATIENCE = timedelta(hours=1)
# How far back a folder is read that is new to us, or that the server has renumbered.
LOOK_BACK = timedelta(days=14)
_FARTHEST_WEST = timedelta(hours=12)
# These mean something only as replies. As a subject they are somebody's private mail.
_NEVER_A_SUBJECT = (Verb.YES, Verb.NO, Verb.START, Verb.VACATION, Verb.REPORT, *SEAT_VERBS)
_TOO_MUCH = N_(
    "Your mail was too large or too complex to be read. Please send it without attachments."
)


class MailboxError(Exception):
    """Says what the operator can do about it."""


class _WithheldError(Exception):
    pass


def poll(site: Site) -> None:
    server = site.settings.imap_url
    assert server
    try:
        with opened(server) as mailbox:
            names = {
                folder: f"{server.user}@{server.host}/{folder}"
                for folder in (*junk_folders(mailbox, server), server.folder)
            }
            for folder, name in names.items():
                try:
                    _read_new(site, mailbox, name, folder, is_junk=folder != server.folder)
                except ImapToolsError as error:  # The other folder may still be read.
                    logger.warning("The folder %s was not read: %s.", folder, error)
        with site.writing() as tx:
            inbox.keep_bookmarks(tx, names.values())
    except MailboxError as error:
        logger.warning("Replies were not fetched: %s.", error)


@contextmanager
def opened(server: MailServer) -> Iterator[BaseMailBox]:
    mailbox = None
    try:
        mailbox = _connect(server)
        _log_in(mailbox, server)
        yield mailbox
    except (OSError, UnicodeError, imaplib.IMAP4.error, ImapToolsError) as error:
        raise MailboxError(f"{server.host}:{server.port} {_trouble(error, server)}") from error
    finally:
        # LOGOUT without CLOSE: closing would expunge what the owner has marked as deleted.
        with suppress(OSError, imaplib.IMAP4.error):
            if mailbox:
                mailbox.client.logout()


def junk_folders(mailbox: BaseMailBox, server: MailServer) -> list[str]:
    """Where the provider files what it takes for spam (RFC 6154)."""
    return [
        folder.name
        for folder in mailbox.folder.list()
        if r"\junk" in map(str.lower, folder.flags) and folder.name != server.folder
    ]


def _connect(server: MailServer) -> BaseMailBox:
    if not (server.tls or server.starttls):
        return MailBoxUnencrypted(server.host, server.port, TIMEOUT)
    secured = MailBox if server.tls else MailBoxStartTls
    return secured(server.host, server.port, TIMEOUT, ssl_context=ssl.create_default_context())


def _log_in(mailbox: BaseMailBox, server: MailServer) -> None:
    if server.has_ascii_login:
        mailbox.login(server.user, server.password, server.folder)
        return
    try:  # LOGIN is for ASCII alone, and not every server has SASL PLAIN.
        mailbox.login_utf8(server.user, server.password, server.folder)
    except imaplib.IMAP4.abort:
        raise
    except imaplib.IMAP4.error as error:
        raise MailboxLoginError(("NO", [str(error)]), "OK") from error


def _trouble(error: Exception, server: MailServer) -> str:
    match error:
        case MailboxLoginError():
            return "refused the login: check the user and password in PBEM_IMAP_URL"
        case MailboxFolderSelectError():
            return f"has no folder {server.folder}: check the path of PBEM_IMAP_URL"
        case ssl.SSLCertVerificationError():
            return f"has a certificate that cannot be trusted ({error.verify_message})"
    return f"cannot be used as PBEM_IMAP_URL says ({error})"


def _read_new(site: Site, mailbox: BaseMailBox, name: str, folder: str, *, is_junk: bool) -> None:
    now = site.clock()
    mailbox.folder.set(folder)
    status = mailbox.folder.status(folder, ["UIDVALIDITY", "UIDNEXT"])
    validity = status["UIDVALIDITY"]
    with site.reading() as tx:
        mark = inbox.bookmark(tx, name, validity)
    uids, fresh = _unread(site, mailbox, mark)
    withheld, read_at = [], now
    for uid in uids:
        try:
            # Spam forges its sender, so there only a token counts.
            _consider(site, mailbox, uid, fresh=uid in fresh and not is_junk)
        except _WithheldError:  # Some servers refuse a damaged mail for good.
            withheld.append(uid)
        except (OSError, imaplib.IMAP4.error):  # Others hang up at it, so the rest stays unread.
            withheld.append(uid)
            read_at = mark.read_at if mark else now
            break
    with site.writing() as tx:
        if withheld:
            waited = inbox.hold_bookmark(tx, name, validity, withheld[0] - 1)
            logger.warning("The mailbox has withheld its mail %s for %s.", withheld[0], waited)
            if waited < PATIENCE:
                return
        last = max([mark.uid if mark else status["UIDNEXT"] - 1, *uids])
        inbox.move_bookmark(tx, name, validity, withheld[0] if withheld else last, read_at)


def _unread(site: Site, mailbox: BaseMailBox, mark: Bookmark | None) -> tuple[list[int], set[int]]:
    """The UIDs to look at, and which are fresh: an old mail headed "help" was for the owner."""
    now = site.clock()
    if mark is None:
        # A purged mail would be taken for new. The server counts whole days, in its own zone.
        remembered = timedelta(days=site.settings.keep_mail_days - 2)
        found = mailbox.uids(AND(date_gte=(now - min(LOOK_BACK, remembered)).date()))
        recent = AND(date_gte=(now - _FARTHEST_WEST).date(), seen=False)
    else:
        # RFC 3501, 6.4.8: a range up to * names the newest mail even if that lies below it.
        found = [uid for uid in mailbox.uids(f"UID {mark.uid + 1}:*") if int(uid) > mark.uid]
        recent = AND(date_gte=(mark.read_at - _FARTHEST_WEST).date())
    return sorted(map(int, found)), set(map(int, mailbox.uids(recent) if found else ()))


def _consider(site: Site, mailbox: BaseMailBox, uid: int, *, fresh: bool) -> None:
    header, size = _peek(mailbox, uid, f"[HEADER]<0.{MAX_HEADER_BYTES}>")
    seen = glance(header)
    if seen.kind in (Nature.BOUNCE, Nature.COMPLAINT) and size <= MAX_BYTES:
        # Only its text tells whose mail it is about. It is stored, and left for the owner to see.
        with suppress(RefusedMailError):
            raw = _peek(mailbox, uid, "[]")[0]
            with site.reading() as tx:
                is_ours = subscriptions.reported(tx, read_mail(raw).mail_ids) is not None
            if is_ours:
                intake.accept(site, raw)
    elif seen.kind is Nature.REPLY and _is_ours(site, seen, fresh):
        if size > MAX_BYTES or not _stored(site, _peek(mailbox, uid, "[]")[0]):
            # It has been delivered, so no mail server will tell its writer.
            with suppress(RefusedMailError):
                intake.refuse(site, header, _TOO_MUCH)
        # Not `mailbox.flag`, which also expunges.
        mailbox.client.uid("STORE", str(uid), "+FLAGS", r"(\Seen)")


def _is_ours(site: Site, seen: Glance, fresh: bool) -> bool:
    if fresh and seen.command and seen.command.verb not in _NEVER_A_SUBJECT:
        return True
    with site.reading() as tx:
        return senders.by_tokens(tx, seen.tokens) is not None


def _stored(site: Site, raw: bytes) -> bool:
    try:
        if raw:  # Empty if the owner has deleted it meanwhile.
            intake.accept(site, raw)
    except RefusedMailError:
        return False
    return True


def _peek(mailbox: BaseMailBox, uid: int, section: str) -> tuple[bytes, int]:
    """Raw bytes and the whole mail's size. PEEK leaves it unread."""
    status, parts = mailbox.client.uid("FETCH", str(uid), f"(RFC822.SIZE BODY.PEEK{section})")
    if status != "OK":
        raise _WithheldError
    content = next((part[1] for part in parts if isinstance(part, tuple)), b"")
    items = b" ".join(part[0] if isinstance(part, tuple) else part or b"" for part in parts)
    size = re.search(rb"RFC822\.SIZE (\d+)", items)
    return content, int(size[1]) if size else 0
