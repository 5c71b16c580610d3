"""Looks records up, and tells "there is none" from "nobody answered"."""

from typing import Any

import dns.exception
import dns.name
import dns.resolver


class UncheckedError(Exception):
    """Why something could not be checked. That is no fault of the site's."""


def found(name: str, kind: str) -> list[Any]:
    try:
        absolute = dns.name.from_text(name)
    except dns.exception.DNSException:
        return []
    try:
        return list(dns.resolver.resolve(absolute, kind))
    except (dns.resolver.NXDOMAIN, dns.resolver.NoAnswer):
        return []
    except dns.exception.DNSException:
        raise UncheckedError(f"DNS gave no answer for {name}. Try again later.") from None


def has_address(name: str) -> bool:
    return bool(found(name, "A") or found(name, "AAAA"))


def texts(name: str) -> list[str]:
    """Its TXT records, each joined, and safe to print on a terminal."""
    joined = (b"".join(record.strings).decode(errors="replace") for record in found(name, "TXT"))
    return sorted("".join(map(_printable, text)) for text in joined)


def tags(text: str) -> dict[str, str]:
    """The tag list of RFC 6376, 3.2, which DMARC uses too."""
    pairs = (each.partition("=") for each in text.split(";"))
    return {name.strip(): "".join(value.split()) for name, _, value in pairs}


def to_enter(name: str, kind: str, value: str) -> str:
    """As the form of whoever hosts the domain asks for it. It ends a message."""
    return f"\n       name   {name}\n       type   {kind}\n       value  {value}"


def _printable(character: str) -> str:
    return character if character.isprintable() else " " if character in "\t\r\n" else "?"
