"""Finds an address's servers: in our table, in its domain's autoconfiguration, or in DNS."""

import re
from contextlib import suppress
from http.client import HTTPException
from urllib import request
from urllib.parse import urlencode

import dns.exception
import dns.resolver
from lxml import etree

from pbem.services.base import user_input
from pbem.services.base.errors import RefusedError
from pbem.settings import Settings
from pbem.setup import mailboxes, providers
from pbem.setup.mailboxes import Mailbox, Servers

_SECONDS = 5
_MAX_BYTES = 100_000
_MOST_TRIED = 3
_HOST = re.compile(r"[a-z\d][a-z\d.-]{0,252}")
# With whether TLS comes first, which RFC 8314 prefers.
_RECORDS = {
    "imap": {"_imaps": True, "_imap": False},
    "smtp": {"_submissions": True, "_submission": False},
}


def find(text: str, settings: Settings) -> Mailbox:
    """Without servers if nobody knows them. Those that the site uses already come first."""
    address = user_input.contact(text).address
    local, _at, domain = address.rpartition("@")
    provider = providers.of(domain)
    if settings.imap_url and settings.smtp_url and settings.sender_address == address:
        imap, smtp = (
            (mailboxes.server(each.host, each.port, tls=each.tls, user=each.user or address),)
            for each in (settings.imap_url, settings.smtp_url)
        )
        return Mailbox(address, imap, smtp, provider)
    if provider is None:
        return _configured(address, local, domain) or _announced(address, domain)
    if not provider.imap:
        raise RefusedError(provider.advice)
    reader = provider.imap_user.format(address=address, local=local)
    reading = mailboxes.written("imap", provider.imap, reader)
    return Mailbox(address, reading, mailboxes.written("smtp", provider.smtp, address), provider)


def _configured(address: str, local: str, domain: str) -> Mailbox | None:
    """The file that Thunderbird reads. Only HTTPS counts, since it says where a password goes."""
    places = {"%EMAILADDRESS%": address, "%EMAILLOCALPART%": local, "%EMAILDOMAIN%": domain}
    for folder in (f"autoconfig.{domain}", f"{domain}/.well-known/autoconfig"):
        url = f"https://{folder}/mail/config-v1.1.xml?{urlencode({'emailaddress': address})}"
        with suppress(OSError, ValueError, HTTPException, etree.XMLSyntaxError):
            root = etree.fromstring(_fetched(url), etree.XMLParser(resolve_entities=False))
            found = Mailbox(address, _listed(root, "imap", places), _listed(root, "smtp", places))
            if found.is_found:
                return found
    return None


def _fetched(url: str) -> bytes:
    opener = request.OpenerDirector()  # The usual one would follow a redirect to plain HTTP.
    for handler in (
        request.HTTPSHandler,
        request.HTTPRedirectHandler,
        request.HTTPErrorProcessor,
        request.HTTPDefaultErrorHandler,
        request.UnknownHandler,
    ):
        opener.add_handler(handler())
    with opener.open(url, timeout=_SECONDS) as response:
        return bytes(response.read(_MAX_BYTES))


def _listed(root: "etree._Element", protocol: str, places: dict[str, str]) -> Servers:
    found = []
    for entry in root.iterfind(f"emailProvider/*[@type='{protocol}']"):
        host, port, kind, user = (
            re.sub(r"%\w+%", lambda m: places.get(m[0], m[0]), entry.findtext(name, "").strip())
            for name in ("hostname", "port", "socketType", "username")
        )
        usable = _HOST.fullmatch(host.lower()) and port.isdecimal() and 0 < int(port) < 2**16
        if usable and kind in ("SSL", "STARTTLS"):
            user = user or places["%EMAILADDRESS%"]
            found.append(mailboxes.server(host.lower(), int(port), tls=kind == "SSL", user=user))
    return tuple(found[:_MOST_TRIED])


def _announced(address: str, domain: str) -> Mailbox:
    imap, smtp = (_in_dns(protocol, address, domain) for protocol in ("imap", "smtp"))
    strangers = {each.host for each in imap + smtp if not f".{each.host}".endswith(f".{domain}")}
    return Mailbox(address, imap, smtp, strangers=tuple(sorted(strangers)))


def _in_dns(protocol: str, address: str, domain: str) -> Servers:
    """RFC 6186. The target "." says that a service is not offered."""
    found = []
    for label, tls in _RECORDS[protocol].items():
        with suppress(dns.exception.DNSException):
            for record in dns.resolver.resolve(f"{label}._tcp.{domain}.", "SRV", lifetime=_SECONDS):
                host = record.target.to_text(omit_final_dot=True).lower()
                if _HOST.fullmatch(host) and record.port:
                    server = mailboxes.server(host, record.port, tls=tls, user=address)
                    found.append(((record.priority, not tls, -record.weight), server))
    found.sort(key=lambda each: each[0])
    return tuple(server for _rank, server in found[:_MOST_TRIED])
