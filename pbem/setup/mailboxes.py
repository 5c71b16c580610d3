"""A mailbox as far as it is known before the password: its address, and where to try."""

import re
from dataclasses import dataclass, replace

from pbem.i18n import _
from pbem.servers import MailServer
from pbem.services.base.errors import RefusedError
from pbem.setup.providers import Provider

Servers = tuple[MailServer, ...]
"""The ways to one service, the best first. Each is encrypted."""

_USUAL_PORTS = {"imap": (993, 143), "smtp": (465, 587)}
_WITH_TLS = {465: [True], 993: [True], 25: [False], 143: [False], 587: [False]}
_PLACE = re.compile(r"(?:[a-z+]+://)?(\[[\da-f:]+\]|[\w.-]+?)\.?(?:[:, ]+(?:port )?(\d{1,5}))?/?")


@dataclass(frozen=True, slots=True)
class Mailbox:
    address: str
    imap: Servers = ()
    smtp: Servers = ()
    provider: Provider | None = None
    strangers: tuple[str, ...] = ()
    """Hosts outside the address's domain, for which only DNS vouches (RFC 6186, 6)."""

    @property
    def is_found(self) -> bool:
        return bool(self.imap and self.smtp)

    @property
    def domain(self) -> str:
        return self.address.rpartition("@")[2]

    @property
    def shown(self) -> dict[str, str]:
        """What a person sees, and may correct."""
        return {
            "imap": self.imap[0].place if self.imap else "",
            "smtp": self.smtp[0].place if self.smtp else "",
            "user": self.smtp[0].user if self.smtp else self.address,
        }

    @property
    def advice(self) -> str | None:
        if self.is_found:
            return self.provider.advice if self.provider else None
        return _(
            "We could not find the mail servers of %(domain)s. If that is spelled right, search"
            " your provider's help pages for “IMAP” and “SMTP”, and copy the two server names.",
            domain=self.domain,
        )

    @property
    def warning(self) -> str | None:
        if not self.strangers:
            return None
        return _(
            "Your password would go to %(hosts)s, which is not part of %(domain)s. Go on only if"
            " you know that as your provider's.",
            hosts=", ".join(self.strangers),
            domain=self.domain,
        )

    def corrected(self, imap: str, smtp: str, user: str) -> "Mailbox":
        """What is left as it was shown keeps all that was found out about it."""
        shown, user = self.shown, user.strip() or self.address

        def servers(protocol: str, text: str, known: Servers) -> Servers:
            if not known or text.strip() != shown[protocol]:
                return written(protocol, text, user)
            return known if user == shown["user"] else tuple(replace(s, user=user) for s in known)

        reading, sending = servers("imap", imap, self.imap), servers("smtp", smtp, self.smtp)
        hosts = {each.host for each in reading + sending}
        strangers = tuple(host for host in self.strangers if host in hosts)
        return replace(self, imap=reading, smtp=sending, strangers=strangers)


def written(protocol: str, text: str, user: str) -> Servers:
    """From a host name, perhaps with a port. An unusual port is tried with TLS and STARTTLS."""
    found = _PLACE.fullmatch(text.strip().lower()[:300])
    ports = (int(found[2]),) if found and found[2] else _USUAL_PORTS[protocol]
    if not found or not 0 < ports[0] < 2**16:
        example = f"{protocol}.example.org:{_USUAL_PORTS[protocol][0]}"
        raise RefusedError(
            _(
                "“%(text)s” is not a server like %(example)s.",
                text=text.strip()[:80],
                example=example,
            )
        )
    return tuple(
        server(found[1].strip("[]"), port, tls=tls, user=user)
        for port in ports
        for tls in _WITH_TLS.get(port, [True, False])
    )


def server(host: str, port: int, *, tls: bool, user: str) -> MailServer:
    tls = _WITH_TLS.get(port) == [True] or tls
    return MailServer(host, port, tls, not tls, user, password="", folder="INBOX")
