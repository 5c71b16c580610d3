"""The one way in for mail: stored first, and acted on by a worker."""

import hashlib
import logging
import re
from collections.abc import Sequence

from pbem.inbound.grammar.commands import Pick
from pbem.inbound.handlers import dispatch
from pbem.inbound.message import body, mime, screening, tokens
from pbem.inbound.reading import read_mail
from pbem.services.base import leases
from pbem.services.base.site import Site
from pbem.services.games import offers
from pbem.services.mailroom import inbox
from pbem.store.mails import Incoming

logger = logging.getLogger(__name__)

MOST_ATTEMPTS = 8
KEPT_WHOLE = 100_000

_BODY = re.compile(rb"\r?\n\r?\n")
_ABOUT_THE_BODY = re.compile(rb"^content-(?!language)[^\n]*(?:\n[ \t][^\n]*)*\n?", re.I | re.M)


def accept(
    site: Site, raw: bytes, sender: str | None = None, recipients: Sequence[str] = ()
) -> None:
    """Raises `RefusedMailError` past a limit. Acknowledge the mail only once this returns."""
    mail = mime.parse(raw)
    fingerprint = _fingerprint(raw, mail, recipients)
    kept = raw if len(raw) <= KEPT_WHOLE else _what_is_read(raw, mail, sender, recipients)
    with site.writing() as tx:
        inbox.store(tx, fingerprint, kept, sender, recipients)


def refuse(site: Site, header: bytes, because: str) -> None:
    """Answers a mail of which only the header can be read: once, however often it is fetched."""
    fingerprint, reading = _fingerprint(header, mime.parse(header), ()), read_mail(header)
    with site.writing() as tx:
        if mail := inbox.store(tx, fingerprint, header, None, ()):
            inbox.finish(mail, dispatch.act(tx, reading, unread_because=because))


def handle_next(site: Site) -> bool:
    """Deals with one stored mail; False if none was due."""
    with site.writing() as tx:
        lease = leases.brief(site.settings)
        claimed = leases.claim(tx, Incoming, lease)
        if claimed is None:
            return False
        # Counted beforehand, so that even a mail that kills the worker is given up in the end.
        claimed.attempts += 1
        if claimed.attempts > MOST_ATTEMPTS:
            logger.error("Incoming mail %s was given up.", claimed.id)
            inbox.finish(claimed, inbox.GIVEN_UP)
            return True
        # The pauses grow, so that a database in trouble does not use the attempts up.
        claimed.due_at = tx.now + lease * 2 ** (claimed.attempts - 1)
        raw = claimed.raw
    try:
        reading = read_mail(raw, sender=claimed.sender, recipients=claimed.recipients)
        if isinstance(reading.request, Pick):
            offers.settle_by_token(site, reading.tokens)
        with site.writing() as tx:
            if mail := inbox.unfinished(tx, claimed.id):
                inbox.finish(mail, dispatch.act(tx, reading))
    except Exception as error:
        logger.exception("Incoming mail %s failed, and will be tried again.", claimed.id)
        inbox.note_error(site, claimed.id, error)
    return True


def _what_is_read(
    raw: bytes, mail: mime.Part, sender: str | None, recipients: Sequence[str]
) -> bytes:
    """Of a reply, its header and text. A report says its part before the mail that it returns."""
    end = _BODY.search(raw)
    header = raw[: end.start()] if end else raw
    if screening.screen(mail, sender, recipients) is not screening.Nature.REPLY:
        return raw[: len(header) + KEPT_WHOLE]
    plain = b"\nContent-Type: text/plain; charset=utf-8\n\n"
    return _ABOUT_THE_BODY.sub(b"", header).rstrip() + plain + body.text_of(mail).encode()


def _fingerprint(raw: bytes, headers: mime.Part, recipients: Sequence[str]) -> str:
    """Leaves out what differs between two deliveries: trace headers and line endings."""
    named = (headers.message_ids("message-id"), headers.keyword("date"), headers.author[1])
    first_token = tokens.candidates(headers, recipients)[:1]
    digest = hashlib.sha256(ascii((*named, headers.subject, first_token)).encode())
    digest.update(_BODY.split(raw, maxsplit=1)[-1].replace(b"\r", b"").rstrip())
    return digest.hexdigest()
