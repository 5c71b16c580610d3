"""Posts to a URL that a player or their browser has chosen, but never into our own network."""

import http.client
import ipaddress
import socket
import ssl
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from enum import StrEnum
from urllib.parse import urlsplit

TIME_LIMIT = 10.0
MAX_URL = 500

Resolver = Callable[[str], list[str]]

# These carry an IPv4 address inside, which may be a private one.
_TRANSLATED = tuple(
    map(ipaddress.ip_network, ("::/96", "::ffff:0:0/96", "64:ff9b::/32", "2002::/16"))
)


class Failure(StrEnum):
    BAD_URL = "bad-url"
    PRIVATE = "private"
    UNREACHABLE = "unreachable"


class WebhookError(Exception):
    def __init__(self, cause: Failure) -> None:
        super().__init__(cause)
        self.cause = cause


@dataclass(frozen=True, slots=True)
class Target:
    tls: bool
    host: str
    port: int
    path: str

    @classmethod
    def parse(cls, url: str, longest: int = MAX_URL) -> "Target":
        with suppress(ValueError):
            parts = urlsplit(url)
            plain = url.isascii() and url.isprintable() and " " not in url and len(url) <= longest
            if (
                plain
                and parts.scheme in ("http", "https")
                and parts.hostname
                and not parts.username
            ):
                tls = parts.scheme == "https"
                path = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
                return cls(tls, parts.hostname, parts.port or (443 if tls else 80), path)
        raise WebhookError(Failure.BAD_URL)


def resolve(host: str) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def permitted_addresses(host: str, resolver: Resolver, *, allow_private: bool) -> list[str]:
    try:
        addresses = resolver(host)
    except (OSError, UnicodeError):
        raise WebhookError(Failure.UNREACHABLE) from None
    if not (allow_private or all(map(_is_public, addresses))):
        raise WebhookError(Failure.PRIVATE)
    return addresses


def post(target: Target, addresses: list[str], body: bytes, headers: dict[str, str]) -> int:
    """The answer's status. A redirect is not followed, and no body is read."""
    try:
        with closing(_connected(target, addresses)) as channel:
            connection = http.client.HTTPConnection(target.host, target.port)
            connection.default_port, connection.sock = 443 if target.tls else 80, channel
            # A socket's timeout is for each read, and a server could drip its answer for ever.
            watchdog = threading.Timer(TIME_LIMIT, _hang_up, [channel])
            watchdog.start()
            try:
                connection.request("POST", target.path, body, headers)
                with connection.getresponse() as response:
                    return response.status
            finally:
                watchdog.cancel()
    except (OSError, http.client.HTTPException):
        raise WebhookError(Failure.UNREACHABLE) from None


def _connected(target: Target, addresses: list[str]) -> socket.socket:
    """To an address that was checked: asking for the name again might give another."""
    for address in addresses[:2]:
        with suppress(OSError):
            channel = socket.create_connection((address, target.port), TIME_LIMIT)
            if target.tls:
                return ssl.create_default_context().wrap_socket(
                    channel, server_hostname=target.host
                )
            return channel
    raise ConnectionError


def _hang_up(channel: socket.socket) -> None:
    with suppress(OSError):
        channel.shutdown(socket.SHUT_RDWR)


def _is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    site_local = ip.version == 6 and ip.is_site_local
    inside = site_local or ip.is_multicast or any(ip in network for network in _TRANSLATED)
    return ip.is_global and not inside
