"""Puts a letter into MIME, with the headers that mail programs and scripts rely on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from email import charset, policy
from email.header import Header
from email.message import Message
from email.mime.image import MIMEImage
from email.mime.multipart import MIMEMultipart
from email.mime.nonmultipart import MIMENonMultipart
from email.utils import format_datetime, formataddr

import dkim

from pbem.mail.addresses import Addresses
from pbem.mail.letter import Letter
from pbem.settings import Settings

# The modern policies would decode an encoded word in a player's title, and garble a long
# List-Unsubscribe. This one writes headers as they are given.
_POLICY = policy.compat32.clone(linesep="\r\n", max_line_length=998)
_UTF8 = charset.Charset("utf-8")
_UTF8.body_encoding = charset.QP
_KEPT_REFERENCES = 10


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
        "From": formataddr((settings.sender_name, settings.sender_address)),
        "To": envelope.to,
        "Reply-To": formataddr((settings.sender_name, addresses.reply(envelope.token))),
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
    data = message.as_bytes(policy=_POLICY)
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
        canonicalize=(b"relaxed", b"relaxed"),
        include_headers=[name.encode() for name in headers],
    )
    return header


def _unsubscribe(envelope: Envelope, addresses: Addresses) -> dict[str, str]:
    if addresses.settings.mail_only:
        return {"List-Unsubscribe": f"<{addresses.mailto(envelope.key, 'stop')}>"}
    return {  # RFC 8058
        "List-Unsubscribe": f"<{envelope.unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }


def _body(letter: Letter, key: str, domain: str) -> Message:
    """The boundaries are given, or the library would search the whole mail for its own.

    Neither quoted-printable nor base64 can contain "=_" (RFC 2045, 6.7).
    """
    content_id = f"board.{key}@{domain}"
    rich: Message = _text(letter.html.replace('src="cid:board"', f'src="cid:{content_id}"'), "html")
    if letter.picture:
        picture = MIMEImage(letter.picture, "png")
        picture["Content-ID"] = f"<{content_id}>"
        picture.add_header("Content-Disposition", "inline", filename="board.png")
        rich = MIMEMultipart("related", f"=_related.{key}", [rich, picture], type="text/html")
    return MIMEMultipart("alternative", f"=_either.{key}", [_text(letter.text, "plain"), rich])


def _text(content: str, subtype: str) -> Message:
    part = MIMENonMultipart("text", subtype)
    part.set_payload(content, _UTF8)
    return part


def _as_text(subject: str) -> str:
    plain = subject.isascii() and "=?" not in subject
    return Header(subject, "ascii" if plain else "utf-8", header_name="Subject").encode()
