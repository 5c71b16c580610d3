"""A push service on loopback, and the browsers that subscribe to it.

It checks and decrypts by RFC 8291 and 8292 themselves, and not with the libraries that sent.
"""

import json
import re
import secrets
import ssl
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import trustme
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from pbem.services.notify import call_queue

HOST = "push.example.org"


@dataclass
class Phone:
    endpoint: str
    site_key: str
    key: ec.EllipticCurvePrivateKey = field(
        default_factory=lambda: ec.generate_private_key(ec.SECP256R1())
    )
    auth: bytes = field(default_factory=lambda: secrets.token_bytes(16))
    status: int = 201
    """What its push service answers."""
    tries: int = 0
    got: list = field(default_factory=list)
    headers: list = field(default_factory=list)

    @property
    def subscription(self):
        return {"endpoint": self.endpoint, "p256dh": _text(self._point), "auth": _text(self.auth)}

    @property
    def _point(self):
        return self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)

    def decrypted(self, body):
        salt, theirs, record = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self.key.exchange(ec.ECDH(), _key(theirs))
        secret = _derived(shared, self.auth, b"WebPush: info\0" + self._point + theirs, 32)
        key = _derived(secret, salt, b"Content-Encoding: aes128gcm\0", 16)
        nonce = _derived(secret, salt, b"Content-Encoding: nonce\0", 12)
        padded = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
        assert padded[-1] == 2
        return json.loads(padded[:-1])


class PushService(ThreadingHTTPServer):
    def __init__(self, world):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.world, self.phones, self.faults = world, {}, []
        self.origin = f"https://{HOST}:{self.server_port}"

    def subscribe(self, site_key):
        path = f"/to/{secrets.token_hex(300)}"  # As long as Microsoft's.
        return self.phones.setdefault(path, Phone(self.origin + path, site_key))

    def work(self):
        """Does what the site's worker would."""
        while call_queue.call_next(self.world.site, {HOST: ["127.0.0.1"]}.__getitem__):
            pass

    def handle_error(self, request, client_address):
        super().handle_error(request, client_address)
        self.faults.append(client_address)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        phone, headers = self.server.phones[self.path], self.headers
        body = self.rfile.read(int(headers["Content-Length"]))
        assert len(body) <= 4096 and headers["Content-Encoding"] == "aes128gcm"
        assert headers["TTL"].isdigit() and re.fullmatch(r"[\w-]{1,32}", headers["Topic"])
        self._check_signature(phone)
        phone.tries += 1
        if phone.status == 201:
            phone.got.append(phone.decrypted(body))
            phone.headers.append(headers)
        self.send_response(phone.status)
        self.send_header("Location", self.path)
        self.end_headers()

    def _check_signature(self, phone):
        found = re.fullmatch(r"vapid t=((.+)\.(.+))\.(.+), ?k=(.+)", self.headers["Authorization"])
        signed, head, claims, signature, key = found.groups()
        assert key == phone.site_key and json.loads(_bytes(head))["alg"] == "ES256"
        halves = (int.from_bytes(half) for half in (_bytes(signature)[:32], _bytes(signature)[32:]))
        _key(_bytes(key)).verify(
            utils.encode_dss_signature(*halves), signed.encode(), ec.ECDSA(hashes.SHA256())
        )
        claims = json.loads(_bytes(claims))
        assert claims["aud"] == self.server.origin and claims["sub"].startswith("mailto:")
        assert 0 < claims["exp"] - self.server.world.now.timestamp() <= 24 * 3600

    def log_message(self, *_arguments):
        pass


@contextmanager
def running(world, monkeypatch):
    """With a certificate that the site trusts, and the site's leave to call loopback."""
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(HOST).configure_cert(tls)
    world.with_settings(private_webhooks=True)
    with authority.cert_pem.tempfile() as trusted, PushService(world) as service:
        monkeypatch.setenv("SSL_CERT_FILE", trusted)
        service.socket = tls.wrap_socket(service.socket, server_side=True)
        Thread(target=service.serve_forever, args=[0.01]).start()
        try:
            yield service
        finally:
            service.shutdown()
    assert not service.faults, "The push service has refused a request: see the captured stderr."


def _derived(secret, salt, info, length):
    return HKDF(hashes.SHA256(), length, salt, info).derive(secret)


def _key(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


def _text(data):
    return urlsafe_b64encode(data).rstrip(b"=").decode()


def _bytes(text):
    return urlsafe_b64decode(text + "==")
