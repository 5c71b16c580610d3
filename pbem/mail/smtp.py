"""Hands mail to an SMTP server, over a connection that is kept between mails."""

import smtplib
import ssl
from base64 import b64encode
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any, Protocol

from pbem.mail.message import Parcel
from pbem.mail.status import Fault, Refusal, fault_in
from pbem.servers import MailServer

# A server may scan a mail before it says yes, and giving up then makes a double (RFC 5321, 6.1).
_TIMEOUTS_FOR_VERDICT = 6


class NotSentError(Exception):
    def __init__(self, reason: str, fault: Fault = Fault.OURS, *, unanswered: bool = False) -> None:
        super().__init__(reason)
        self.refusal = Refusal(fault, reason, unanswered)


class NoConnectionError(NotSentError):
    """The server is away, refuses the login or the sender, or allows no more connections."""


class Transport(Protocol):
    def send(self, parcel: Parcel) -> None: ...

    def close(self) -> None: ...


class _Connection(smtplib.SMTP):
    def send(self, s: Any) -> None:
        super().send(s)
        assert self.sock
        # Commands are given as text, and only the mail itself as bytes.
        self.sock.settimeout(self.timeout * (_TIMEOUTS_FOR_VERDICT if isinstance(s, bytes) else 1))


class _TlsConnection(_Connection, smtplib.SMTP_SSL):
    pass


class Smtp:
    """For one thread at a time."""

    def __init__(self, server: MailServer, own_name: str, timeout: float) -> None:
        self._server = server
        self._own_name = own_name
        self._timeout = timeout
        self._connection: smtplib.SMTP | None = None

    def send(self, parcel: Parcel) -> None:
        with self._explained():
            self._connected().sendmail(parcel.sender, [parcel.recipient], parcel.data)

    def connect(self) -> None:
        """Tries the server and the login, and sends nothing."""
        with self._explained():
            self._connected()

    def greets(self) -> bool:
        """Whether the server can be reached. It does not log in, which a provider would count."""
        with suppress(OSError, UnicodeError), closing(self._opened()):
            return True
        return False

    def close(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            connection.close()

    def _connected(self) -> smtplib.SMTP:
        # Servers drop idle connections. Finding that out first means no mail is in doubt.
        if self._connection:
            with suppress(OSError):
                if self._connection.noop()[0] == 250:
                    return self._connection
            self.close()
        server, self._connection = self._server, self._opened()
        if server.starttls:
            self._connection.starttls(context=ssl.create_default_context())
        if server.user:
            _log_in(self._connection, server)
        return self._connection

    def _opened(self) -> smtplib.SMTP:
        where = (self._server.host, self._server.port, self._own_name)
        if not self._server.tls:
            return _Connection(*where, timeout=self._timeout)
        return _TlsConnection(*where, timeout=self._timeout, context=ssl.create_default_context())

    @contextmanager
    def _explained(self) -> Iterator[None]:
        server = f"{self._server.host}:{self._server.port}"
        try:
            yield
        except smtplib.SMTPRecipientsRefused as error:
            raise _refusal(server, *next(iter(error.recipients.values()))) from error
        except smtplib.SMTPDataError as error:
            self.close()  # smtplib leaves the exchange open if the DATA command was refused.
            raise _refusal(server, error.smtp_code, error.smtp_error) from error
        except (OSError, UnicodeError) as error:
            unanswered = self._connection is None
            self.close()
            raise NoConnectionError(f"{server} {_trouble(error)}", unanswered=unanswered) from error


def _log_in(connection: smtplib.SMTP, server: MailServer) -> None:
    if server.has_ascii_login:
        connection.login(server.user, server.password)
        return
    # smtplib encodes every login as ASCII. SASL PLAIN takes UTF-8 (RFC 4616).
    connection.ehlo_or_helo_if_needed()
    secret = b64encode(f"\0{server.user}\0{server.password}".encode()).decode()
    code, answer = connection.docmd("AUTH", f"PLAIN {secret}")
    if code != 235:
        raise smtplib.SMTPAuthenticationError(code, answer)


def _refusal(server: str, code: int, answer: bytes | str) -> NotSentError:
    text = _decoded(answer)
    return NotSentError(f"{server} answered {code} {text}", fault_in(code, text))


def _trouble(error: Exception) -> str:
    match error:
        case smtplib.SMTPAuthenticationError():
            said = f"{error.smtp_code} {_decoded(error.smtp_error)}"
            return f"refused the login ({said}): check the user and password in PBEM_SMTP_URL"
        case smtplib.SMTPSenderRefused():
            said = f"{error.smtp_code} {_decoded(error.smtp_error)}"
            return (
                f"refused the sender {error.sender} ({said}):"
                " check PBEM_MAIL_FROM and the login, or set PBEM_PLAIN_ADDRESSES=1"
            )
        case ssl.SSLCertVerificationError():
            return f"has a certificate that cannot be trusted ({error.verify_message})"
        case ssl.SSLError() | smtplib.SMTPNotSupportedError():
            return f"does not speak as the scheme of PBEM_SMTP_URL says ({error})"
        case UnicodeError():
            return "cannot be used with a host name or address that is not valid"
    return f"cannot be reached ({error})"


def _decoded(answer: bytes | str) -> str:
    text = answer.decode(errors="replace") if isinstance(answer, bytes) else answer
    return " ".join(text.split())[:300]
