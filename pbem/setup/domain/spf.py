"""SPF (RFC 7208): which servers may send a domain's mail.

From which address mail leaves in the end cannot be known here, so this finds the faults that make
a record fail for any server, or pass for all.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network
from itertools import islice

from pbem.servers import is_local
from pbem.settings import Settings, SetupError
from pbem.setup.domain import records

MOST_LOOK_UPS = 10

_NAME = r"(?:\S*%\{\S+|(?:[\w-]+\.)+[a-z][a-z\d-]+\.?)"
_TERM = re.compile(
    rf"[-+~?]?(?:all|(?:include|exists):{_NAME}|ptr(?::{_NAME})?"
    rf"|(?:a|mx)(?::{_NAME})?(?:/\d\d?)?(?://\d{{1,3}})?)"
    rf"|redirect={_NAME}|(?!(?:redirect|include|ip4|ip6)=)[a-z][\w.-]*=\S*",
    re.ASCII,
)
_NETWORKS = {"ip4": IPv4Network, "ip6": IPv6Network}


def check(settings: Settings, domain: str) -> str:
    text = _record(domain)
    if text is None:
        raise SetupError(
            f"Nothing says who may send mail for {domain}, so it may be refused as forged."
            f" Add a record. {_advice(settings, domain)}"
        )
    terms = _terms(domain, text)
    if {"all", "+all"} & set(terms):
        raise SetupError(f'"{text}" lets anybody send mail for {domain}: end it with "~all".')
    if not any(re.match(r"\+?(?:a\b|mx|ptr|ip|include|exists|redirect)", term) for term in terms):
        raise SetupError(
            f'"{text}" lets nobody send mail for {domain}. Replace it. {_advice(settings, domain)}'
        )
    if len(list(islice(_look_ups(domain, text), MOST_LOOK_UPS + 1))) > MOST_LOOK_UPS:
        raise SetupError(
            f"The record of {domain} takes over {MOST_LOOK_UPS} look-ups, so receivers give up:"
            ' remove each "include:" that you do not need, or that leads back to it.'
        )
    return f'{domain} has a valid record, "{text}". It must name the server that sends your mail.'


def _advice(settings: Settings, domain: str) -> str:
    assert settings.smtp_url
    server = settings.smtp_url.host
    if is_local(server) or "." not in server or f".{server}".endswith(f".{domain}"):
        value = records.to_enter(domain, "TXT", "v=spf1 mx ~all")
        return f"If the server that takes your mail also sends it, that is:{value}"
    value = records.to_enter(domain, "TXT", "v=spf1 include:NAME ~all")
    return f"Whoever runs {server} tells you the NAME in their help on SPF:{value}"


def _record(domain: str) -> str | None:
    found = [text for text in records.texts(domain) if text.lower().split(" ")[0] == "v=spf1"]
    if len(found) > 1:
        raise SetupError(
            f"{domain} has {len(found)} records, so none counts."
            f" Join them into one: {' and '.join(map(_quoted, found))}."
        )
    return found[0] if found else None


def _terms(domain: str, text: str) -> list[str]:
    """Those that count: nothing after "all" does."""
    terms = text.lower().split()[1:]
    for term in terms:
        if not _TERM.fullmatch(term) and not _is_network(term):
            raise SetupError(f'Receivers cannot read "{term}" in the record of {domain}: mend it.')
    for number, term in enumerate(terms, 1):
        if term.lstrip("+-~?") == "all":
            return [each for each in terms[:number] if not each.startswith("redirect=")]
    return terms


def _is_network(term: str) -> bool:
    kind, _, network = term.lstrip("+-~?").partition(":")
    with suppress(KeyError, ValueError):
        return bool(_NETWORKS[kind](network, strict=False))
    return False


def _look_ups(domain: str, text: str) -> Iterator[str]:
    """Without end, if the records include each other."""
    for term in _terms(domain, text):
        kind, target = (*re.split("[:=/]", term.lstrip("+-~?"), maxsplit=1), "")[:2]
        if kind in ("a", "mx", "ptr", "exists", "include", "redirect"):
            yield term
        if kind in ("include", "redirect") and "%" not in target:  # A macro depends on the mail.
            if (included := _record(target)) is None:
                raise SetupError(
                    f'The record of {domain} has "{term}", but {target} has no SPF record:'
                    " mend the name, or remove it."
                )
            yield from _look_ups(target, included)


def _quoted(text: str) -> str:
    return f'"{text}"'
