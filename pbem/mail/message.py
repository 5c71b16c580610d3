"""Puts a letter into MIME, with the headers that mail programs and scripts rely on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from email.header import Header
from email.headerregistry import HeaderRegistry
from email.message import EmailMessage, MIMEPart
from email.policy import EmailPolicy
from email.utils import format_datetime, formataddr
from functools import lru_cache
from typing import Any

import dkim

from pbem.mail.addresses import Addresses
from pbem.mail.letter import Letter
from pbem.settings import Settings

_KEPT_REFERENCES = 10


class _Policy(EmailPolicy):
    """The library would decode an encoded word in a name or title, and encode a long link or id.

    So only the fields that describe a part are left to it.
    """

    def header_store_parse(self, name: str, value: Any) -> tuple[str, Any]:
        if name.startswith("Content-"):
            return super().header_store_parse(name, value)
        return name, value


class _Fields(HeaderRegistry):
    """Those of the parts are alike in all mails, and slow to parse."""

    __call__ = lru_cache(256)(HeaderRegistry.__call__)


_POLICY = _Policy(linesep="\r\n", refold_source="none", header_factory=_Fields())


@dataclass(frozen=True, slots=True)
class Envelope:
    """`key` names this mail in a bounce; `token` is what a reply to it carries."""

    to: str
    key: str
    token: str
    number: int
    date: datetime
    unsubscribe: str
    thread: Sequence[str] | None
    """The Message-IDs that a direct answer follows; None if nobody wrote to us."""
    headers: Mapping[str, str]
    name: str = ""
    """The recipient's."""


@dataclass(frozen=True, slots=True)
class Parcel:
    sender: str
    recipient: str
    data: bytes


def pack(letter: Letter, envelope: Envelope, settings: Settings) -> Parcel:
    addresses = Addresses(settings)
    message = _body(letter, envelope.key, addresses.domain)
    # Without tagged addresses the subject is the one place that every client keeps.
    tag = f" [{envelope.token}]" if settings.plain_addresses else ""
    headers = {
        "From": _mailbox(settings.sender_name, settings.sender_address),
        "To": _mailbox(envelope.name, envelope.to),
        "Reply-To": _mailbox(settings.sender_name, addresses.reply(envelope.token)),
        "Subject": _as_text(letter.subject + tag),
        "Date": format_datetime(envelope.date),
        "Message-ID": addresses.message_id(envelope.token, envelope.number),
        "Auto-Submitted": "auto-generated" if envelope.thread is None else "auto-replied",
        "X-Auto-Response-Suppress": "OOF, AutoReply",  # Exchange goes by this one.
        "X-PBEM-Mail": envelope.key,
        **envelope.headers,
        **_unsubscribe(envelope, addresses),
    }
    if envelope.thread:
        headers["In-Reply-To"] = envelope.thread[-1]
        headers["References"] = "\n ".join(envelope.thread[-_KEPT_REFERENCES:])
    for name, value in headers.items():
        message[name] = value
    data = message.as_bytes()
    if settings.dkim_key:
        data = signature(data, [*headers, "MIME-Version", "Content-Type"], settings) + data
    return Parcel(addresses.bounce(envelope.key), envelope.to, data)


def signature(data: bytes, headers: Sequence[str], settings: Settings) -> bytes:
    assert settings.dkim_key
    header: bytes = dkim.sign(
        data,
        settings.dkim_selector.encode(),
        Addresses(settings).domain.encode(),
        settings.dkim_key.read_bytes(),
        # Relays refold headers. An encoded body has no loose spaces, and searching it takes long.
        canonicalize=(b"relaxed", b"simple"),
        include_headers=[name.encode() for name in headers],
    )
    return header


def _unsubscribe(envelope: Envelope, addresses: Addresses) -> dict[str, str]:
    if addresses.by_reply:
        return {"List-Unsubscribe": f"<{addresses.mailto(envelope.key, 'stop')}>"}
    return {  # RFC 8058
        "List-Unsubscribe": f"<{envelope.unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }


def _body(letter: Letter, key: str, domain: str) -> EmailMessage:
    message, rich, html = EmailMessage(_POLICY), MIMEPart(_POLICY), letter.html
    ids = {name: f"{name}.{key}@{domain}" for name in letter.pictures}  # Unique, says RFC 2392.
    for name, content_id in ids.items():
        html = html.replace(f'src="cid:{name}"', f'src="cid:{content_id}"')
    rich.set_content(html, "html", cte="quoted-printable")
    for name, png in letter.pictures.items():
        rich.add_related(
            png, "image", "png", cid=f"<{ids[name]}>", filename=f"{name}.png", disposition="inline"
        )
    if letter.pictures:
        rich.set_param("type", "text/html")  # RFC 2387
    message.set_content(letter.text, cte="quoted-printable")
    message.make_alternative()
    message.attach(rich)  # type: ignore[arg-type]
    for name, png in letter.attachments.items():
        message.add_attachment(png, "image", "png", filename=name)
    for name, text in letter.texts.items():
        # By the byte-order mark a viewer knows the encoding, once the file has left the mail.
        message.add_attachment(f"\ufeff{text}", cte="base64", filename=name)
    # Or the library would search the whole mail for a boundary of its own. Neither
    # quoted-printable nor base64 can contain "=_" (RFC 2045, 6.7).
    for depth, part in enumerate(each for each in message.walk() if each.is_multipart()):
        part.set_boundary(f"=_{depth}.{key}")
    return message


def _mailbox(name: str, address: str) -> str:
    """Spam filters score a bare address."""
    return formataddr((name, address)) if _is_plain(name) else f"{_as_text(name)}\n <{address}>"


def _as_text(words: str) -> str:
    return Header(words, "ascii" if _is_plain(words) else "utf-8", header_name="Subject").encode()


def _is_plain(words: str) -> bool:
    return words.isascii() and "=?" not in words
