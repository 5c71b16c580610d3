"""DKIM (RFC 6376): whether the published key is the one that signs."""

from base64 import b64decode, b64encode
from contextlib import suppress
from pathlib import Path

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateKey, RSAPublicKey

from pbem.settings import Settings, SetupError
from pbem.setup.domain import records
from pbem.setup.domain.records import UncheckedError


def check(settings: Settings, domain: str) -> str:
    if not settings.dkim_key:
        raise UncheckedError(
            "This site signs no mail. That is fine if your mail server or provider does;"
            " otherwise set PBEM_DKIM_KEY."
        )
    key, name = _public_half(settings.dkim_key), f"{settings.dkim_selector}._domainkey.{domain}"
    # A wildcard may answer for this name with the domain's other records.
    published = [tags for tags in map(records.tags, records.texts(name)) if "p" in tags]
    if not published:
        fault = "No key is published, so the signatures count for nothing. Add this record"
    elif len(published) > 1:
        fault = "Several keys have one name, and receivers may take any. Keep only this record"
    elif not _holds(published[0], key):
        fault = (
            "The published key is not that of PBEM_DKIM_KEY, so every signature fails."
            " Replace the record with this one"
        )
    else:
        return f"The key at {name} is the one that signs."
    data = key.public_bytes(
        serialization.Encoding.DER, serialization.PublicFormat.SubjectPublicKeyInfo
    )
    raise SetupError(
        f"{fault}; if its value is refused as too long, cut it into quoted parts of 255 characters:"
        + records.to_enter(name, "TXT", f"v=DKIM1; k=rsa; p={b64encode(data).decode()}")
    )


def _public_half(file: Path) -> RSAPublicKey:
    with suppress(ValueError, TypeError, UnsupportedAlgorithm):
        key = serialization.load_pem_private_key(file.read_bytes(), None)
        if isinstance(key, RSAPrivateKey):
            return key.public_key()
    raise UncheckedError("PBEM_DKIM_KEY holds no RSA key that can be read.")


def _holds(tags: dict[str, str], key: RSAPublicKey) -> bool:
    if tags.get("v", "DKIM1") != "DKIM1" or tags.get("k", "rsa") != "rsa":
        return False
    with suppress(ValueError, UnsupportedAlgorithm):
        return serialization.load_der_public_key(b64decode(tags["p"], validate=True)) == key
    return False
