"""Reads the URLs of other servers. An error never quotes one, since it may hold a password."""

import ipaddress
import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import SplitResult, parse_qsl, quote, unquote, urlencode, urlsplit

_PORTS = {
    "smtp": {"smtp": 25, "smtp+starttls": 587, "smtps": 465},
    "imap": {"imap": 143, "imap+starttls": 143, "imaps": 993},
}


@dataclass(frozen=True, slots=True)
class MailServer:
    host: str
    port: int
    tls: bool
    starttls: bool
    user: str
    password: str = field(repr=False)
    folder: str

    @classmethod
    def parse(cls, url: str, protocol: str) -> Self:
        ports, parts = _PORTS[protocol], _split(url)
        if parts.scheme not in ports or not parts.hostname:
            schemes = ", ".join(f"{scheme}://" for scheme in ports)
            raise ValueError(f"must name a host after one of {schemes}")
        server = cls(
            host=parts.hostname,
            port=parts.port or ports[parts.scheme],
            tls=parts.scheme == f"{protocol}s",
            starttls=parts.scheme.endswith("+starttls"),
            user=unquote(parts.username or ""),
            password=unquote(parts.password or ""),
            folder=unquote(parts.path.strip("/")) or "INBOX",
        )
        if server.password and not (server.tls or server.starttls or is_local(server.host)):
            raise ValueError(
                f"would send its password unencrypted: use {protocol}s:// or {protocol}+starttls://"
            )
        return server

    def url(self, protocol: str) -> str:
        """What `parse` reads as this server. It holds the password."""
        scheme = protocol + ("s" if self.tls else "+starttls" if self.starttls else "")
        login = f"{quote(self.user, safe='@')}:{quote(self.password, safe='')}"
        return f"{scheme}://{login}@{self.place}"

    @property
    def place(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def has_ascii_login(self) -> bool:
        return all(" " <= each <= "~" for each in self.user + self.password)


def database(url: str) -> str:
    """As SQLAlchemy wants it."""
    scheme, _, rest = url.strip().partition("://")
    if scheme in ("postgres", "postgresql", "postgresql+psycopg"):
        # SQLAlchemy would end a password at its first "@"; all other URLs end it at the last.
        surplus = re.split("[/?]", rest)[0].count("@") - 1
        return f"postgresql+psycopg://{rest.replace('@', '%40', max(surplus, 0))}"
    if scheme != "sqlite" or not rest.startswith("/") or rest in ("/", "/:memory:"):
        raise ValueError("must look like postgresql://host/name or sqlite:////path/to/file")
    return url.strip()


def redis(url: str) -> str | None:
    """None for `memory://`, which is Celery's name for having no broker."""
    parts = _split(url.replace(";", "%3B"))  # To Celery, it would begin another URL.
    if parts.scheme == "memory":
        return None
    number = parts.path.strip("/") or "0"
    if parts.scheme not in ("redis", "rediss") or not parts.hostname or not number.isdecimal():
        raise ValueError("must look like redis://host:6379/0")
    if parts.scheme == "rediss":  # Left to itself, Celery would take any certificate.
        checked = {"ssl_cert_reqs": "required", "ssl_check_hostname": "true"}
        parts = parts._replace(query=urlencode(dict(parse_qsl(parts.query)) | checked))
    return parts.geturl()


def is_local(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _split(url: str) -> SplitResult:
    with suppress(ValueError):
        parts = urlsplit(url.strip())
        if parts.port != 0 and "@" not in parts.path + parts.query + parts.fragment:
            return parts
    raise ValueError(
        "has a bad host or port (in a password, write / ? # [ ] as %2F %3F %23 %5B %5D)"
    )
