"""Tries a password on a mailbox's servers, and says in plain words what is wrong."""

import re
import smtplib
import socket
import ssl
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace

from imap_tools import MailboxLoginError

from pbem.i18n import _
from pbem.inbound.transport import imap
from pbem.mail.smtp import NotSentError, Smtp
from pbem.servers import MailServer
from pbem.services.base.errors import RefusedError
from pbem.setup.mailboxes import Mailbox, Servers

MAX_PASSWORD = 256
_SECONDS = 15
_IN_GROUPS = re.compile(r"\s*[a-zA-Z\d]{4}(?:\s+[a-zA-Z\d]{4}){3}\s*")


class PasswordError(RefusedError):
    """The server is there, and says no."""


@dataclass(frozen=True, slots=True)
class Login:
    """Both servers have accepted it."""

    mailbox: Mailbox
    imap: MailServer
    smtp: MailServer


def attempt(mailbox: Mailbox, password: str) -> Login:
    """Sending is tried first: where that works and reading does not, the password is right."""
    for reading in _readings(password):
        if sender := _accepting(mailbox.smtp, reading, _connect_smtp):
            break
    else:
        refused = _("%(host)s did not accept this password.", host=mailbox.smtp[0].host)
        usual = _(
            "Check for typing mistakes. Some providers want an app password, or IMAP switched on"
            " in their settings."
        )
        raise PasswordError(f"{refused} {mailbox.advice or usual}")
    if reader := _accepting(mailbox.imap, sender.password, _connect_imap):
        return Login(mailbox, reader, sender)
    raise RefusedError(
        _(
            "The password is right, but %(host)s does not let us read the mailbox. Switch IMAP on"
            " in your provider's mail settings, and try again.",
            host=mailbox.imap[0].host,
        )
    )


def _readings(typed: str) -> list[str]:
    """An app password is shown in groups, and a copy may bring a blank. Either may be meant."""
    if not typed:
        raise PasswordError(_("Please give the mailbox's password."))
    if len(typed) > MAX_PASSWORD:
        raise PasswordError(_("A password has at most %(limit)s characters.", limit=MAX_PASSWORD))
    if re.search("[\0\ud800-\udfff]", typed):
        raise PasswordError(_("The password did not come through whole. Please type it again."))
    meant = (
        ["".join(typed.split()), typed] if _IN_GROUPS.fullmatch(typed) else [typed, typed.strip()]
    )
    return [each for each in dict.fromkeys(meant) if each]


def _accepting(
    servers: Servers, password: str, connect: Callable[[MailServer], None]
) -> MailServer | None:
    """The first that answers, or None if that one refuses the login."""
    troubles = []
    for server in (replace(each, password=password) for each in servers):
        try:
            connect(server)
        except (NotSentError, imap.MailboxError) as error:
            if _is_refusal(error.__cause__):
                return None
            troubles.append(_trouble(server, error.__cause__))
            if isinstance(error.__cause__, ssl.SSLCertVerificationError):
                raise RefusedError(troubles[-1]) from None
        else:
            return server
    raise RefusedError(troubles[0])


def _connect_smtp(server: MailServer) -> None:
    with closing(Smtp(server, "localhost", _SECONDS)) as connection:
        connection.connect()


def _connect_imap(server: MailServer) -> None:
    with imap.opened(server):
        pass


def _is_refusal(cause: BaseException | None) -> bool:
    if isinstance(cause, smtplib.SMTPAuthenticationError):
        return cause.smtp_code >= 500
    return isinstance(cause, MailboxLoginError)


def _trouble(server: MailServer, cause: BaseException | None) -> str:
    where = {"host": server.host, "port": server.port}
    match cause:
        case socket.gaierror() | UnicodeError():
            return _(
                "The server %(host)s was not found. Check its name, and that you are online.",
                **where,
            )
        case ssl.SSLCertVerificationError():
            return _(
                "%(host)s cannot prove that it is the right server, so your password was not sent"
                " there. Check its name in your provider's help pages.",
                **where,
            )
        case smtplib.SMTPAuthenticationError():
            return _("%(host)s cannot check passwords just now. Try again later.", **where)
    return _(
        "No mail server with encryption answers at %(host)s on port %(port)s. Check the name and"
        " the port in your provider's help pages.",
        **where,
    )
