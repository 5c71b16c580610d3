"""Takes mail over SMTP or LMTP, on one port. It accepts only our addresses and never relays."""

import asyncio
import logging
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from aiosmtpd.smtp import SMTP, Envelope, Session, syntax
from sqlalchemy.exc import OperationalError

from pbem.inbound.message.limits import MAX_BYTES, RefusedMailError
from pbem.inbound.transport import intake
from pbem.mail.addresses import Addresses
from pbem.services.base import remembered
from pbem.services.base.site import Site

logger = logging.getLogger(__name__)

DEFAULT_PORT = 8025
_MOST_RECIPIENTS = 100  # RFC 5321, 4.5.3.1.8


class _Connection(SMTP):
    # RFC 5321 allows 1000, but real mail programs write whole HTML bodies on one line.
    line_length_limit = 2**20
    speaks_lmtp = False

    @syntax("LHLO hostname")
    async def smtp_LHLO(self, hostname: str) -> None:
        self.speaks_lmtp = True
        await self.smtp_EHLO(hostname)


class _Handler:
    def __init__(self, site: Site) -> None:
        self._site = site

    async def handle_RCPT(
        self, _server: SMTP, _session: Session, envelope: Envelope, address: str, _options: object
    ) -> str:
        if not Addresses(self._site.settings).is_ours(address):
            return await asyncio.to_thread(self._refusal)
        if len(envelope.rcpt_tos) >= _MOST_RECIPIENTS:
            return "452 4.5.3 Too many recipients"
        envelope.rcpt_tos.append(address)
        return "250 2.1.5 OK"

    async def handle_DATA(self, server: _Connection, _session: Session, envelope: Envelope) -> str:
        status = await asyncio.to_thread(self._store, envelope)
        # RFC 2033, 4.2: LMTP answers once for each recipient.
        return "\r\n".join([status] * (len(envelope.rcpt_tos) if server.speaks_lmtp else 1))

    def _refusal(self) -> str:
        """A process with the wrong settings does not know which addresses are the site's."""
        with suppress(OperationalError), self._site.reading() as tx:
            if not remembered.disagreement(tx):
                return "550 5.1.1 No such address here, and mail is not relayed"
        return "451 4.3.5 This server cannot tell its addresses just now; please try again later"

    def _store(self, envelope: Envelope) -> str:
        sender = "" if envelope.mail_from == "<>" else envelope.mail_from
        try:
            intake.accept(self._site, envelope.original_content or b"", sender, envelope.rcpt_tos)
        except RefusedMailError as error:
            return f"552 5.3.4 {error}"
        except Exception:
            logger.exception("A mail could not be stored; its sender will try again.")
            return "451 4.3.0 The mail could not be stored; please try again later"
        return "250 2.0.0 Stored"


@contextmanager
def running(site: Site, listening: socket.socket) -> Iterator[None]:
    logging.getLogger("mail.log").setLevel(logging.ERROR)  # Below that it quotes addresses.
    loop = asyncio.new_event_loop()

    def connection() -> SMTP:
        return _Connection(
            _Handler(site),
            data_size_limit=MAX_BYTES,
            hostname=Addresses(site.settings).domain,
            ident="pbem",
            enable_SMTPUTF8=True,
            loop=loop,
        )

    server = loop.run_until_complete(loop.create_server(connection, sock=listening))
    thread = threading.Thread(target=loop.run_forever, name="listener", daemon=True)
    thread.start()
    try:
        yield
    finally:
        asyncio.run_coroutine_threadsafe(_hang_up(server), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


async def _hang_up(server: asyncio.Server) -> None:
    """A mail that is cut off here was not acknowledged, so its sender keeps it."""
    server.close()
    sessions = asyncio.all_tasks() - {asyncio.current_task()}
    for session in sessions:
        session.cancel()
    await asyncio.gather(*sessions, return_exceptions=True)
