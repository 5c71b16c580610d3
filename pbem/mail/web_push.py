"""Encrypts a push for one browser (RFC 8291), and signs it as this site (RFC 8292).

Its libraries take 9 MB, so it is imported only where it is used. `webhook` posts the result.
"""

import hashlib
import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from urllib.parse import urlsplit

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid
from py_vapid.utils import b64urldecode, b64urlencode

# A point of 65 bytes and a secret of 16.
_KEYS = re.compile(r"[\w-]{87}=? [\w-]{22}(==)?", re.ASCII)
# Half of what a push service allows, so that a clock which is off does no harm.
_SIGNED_FOR = timedelta(hours=12)


@dataclass(frozen=True, slots=True)
class Recipient:
    endpoint: str
    p256dh: str
    auth: str


@dataclass(frozen=True, slots=True)
class Sender:
    private_key: str
    address: str
    """Where a push service can complain."""


def can_encrypt_for(p256dh: str, auth: str) -> bool:
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), b64urldecode(p256dh.encode()))
    except ValueError:
        return False
    return _KEYS.fullmatch(f"{p256dh} {auth}") is not None


def new_private_key() -> str:
    vapid = Vapid()
    vapid.generate_keys()
    return str(vapid.private_pem().decode())


def public_key(private_key: str) -> str:
    """As a browser wants it for subscribing."""
    key = Vapid.from_pem(private_key.encode()).public_key
    return str(b64urlencode(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)))


def request(
    sender: Sender, to: Recipient, content: bytes, *, topic: str, now: datetime, keep: timedelta
) -> tuple[bytes, dict[str, str]]:
    """The body and its headers. It replaces a push of its topic that the service still holds."""
    once = ec.generate_private_key(ec.SECP256R1())
    key, secret = b64urldecode(to.p256dh.encode()), b64urldecode(to.auth.encode())
    body = http_ece.encrypt(content, private_key=once, dh=key, auth_secret=secret)
    claims = {
        "aud": f"https://{urlsplit(to.endpoint).netloc}",
        "sub": f"mailto:{sender.address}",
        "exp": int((now + _SIGNED_FOR).timestamp()),
    }
    return body, {
        **Vapid.from_pem(sender.private_key.encode()).sign(claims),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(int(keep.total_seconds())),
        # The push service can read this one, and need not learn who shares a game.
        "Topic": hashlib.sha256(secret + topic.encode()).hexdigest()[:32],
        # Anything less waits until a dozing phone is picked up, while the clock runs.
        "Urgency": "high",
    }
