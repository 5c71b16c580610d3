"""A real SMTP server on loopback, which keeps what it is given."""

import ssl
from contextlib import contextmanager

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from harness.programs import free_port
from harness.world import Mail


class PostOffice:
    def __init__(self):
        self.port = free_port()
        self.mails = []
        self.offered = []
        self.peers = set()
        self.at_rcpt = self.at_data = None

    async def handle_RCPT(self, server, session, envelope, address, options):
        if not self.at_rcpt:
            envelope.rcpt_tos.append(address)
        return self.at_rcpt or "250 OK"

    async def handle_DATA(self, server, session, envelope):
        mail = Mail(envelope.mail_from, envelope.rcpt_tos[0], envelope.original_content)
        self.peers.add(session.peer)
        self.offered.append(mail)
        if not self.at_data:
            self.mails.append(mail)
        return self.at_data or "250 OK"

    @contextmanager
    def open(self, password=None, **options):
        def check(_server, _session, _envelope, _mechanism, login):
            return AuthResult(success=login.password.decode() == password, handled=False)

        controller = Controller(self, "127.0.0.1", self.port, authenticator=check, **options)
        controller.start()
        try:
            yield self
        finally:
            controller.stop()


def certified(folder):
    """A server's TLS context, and the file of the authority that vouches for it."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(folder / "authority.pem")
    certificate = authority.issue_cert("127.0.0.1")
    certificate.private_key_and_cert_chain_pem.write_to_path(folder / "server.pem")
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    certificate.configure_cert(context)
    return context, str(folder / "authority.pem")
