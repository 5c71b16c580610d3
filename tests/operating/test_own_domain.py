"""`pbem doctor` checks the DNS records of a site's own domain, and of no other."""

import re
import socket
from base64 import b64encode

import dkim
import pytest
from cryptography.hazmat.primitives.asymmetric import ed25519, rsa
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    PublicFormat,
)
from dns import resolver

from harness.name_server import name_server
from harness.post_office import PostOffice
from pbem.inbound.transport import intake
from pbem.settings import SetupError
from pbem.setup.domain import checks
from pbem.setup.domain.records import UncheckedError

DOMAIN = "games.example.org"
DKIM, DMARC = f"pbem._domainkey.{DOMAIN}", f"_dmarc.{DOMAIN}"
KEY, OTHER_KEY = (rsa.generate_private_key(65537, 2048) for _ in range(2))
MAILBOX = "imaps://stein:secret@imap.example.net"


def published(key, form=PublicFormat.SubjectPublicKeyInfo):
    return b64encode(key.public_key().public_bytes(Encoding.DER, form)).decode()


def pem(key):
    return key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())


@pytest.fixture
def database(sqlite):
    return sqlite


@pytest.fixture(autouse=True)
def names():
    with name_server() as server:
        server.add(DOMAIN, "A", "192.0.2.1")
        yield server


@pytest.fixture(autouse=True)
def office(world, tmp_path):
    """The site's mail server, which hands the doctor's mail back to it."""

    class Returning(PostOffice):
        async def handle_DATA(self, server, session, envelope):
            data = envelope.original_content
            intake.accept(world.site, data, envelope.mail_from, envelope.rcpt_tos)
            return await super().handle_DATA(server, session, envelope)

    (tmp_path / "dkim.pem").write_bytes(pem(KEY))
    with Returning().open() as office:
        world.with_settings(
            base_url=f"https://{DOMAIN}",
            smtp_url=f"smtp://127.0.0.1:{office.port}",
            dkim_key=tmp_path / "dkim.pem",
        )
        yield office


def verdict(world, kind):
    try:
        return f"ok {checks.of(world.site.settings)[kind]()}"
    except SetupError as error:
        return f"FIX {error}"
    except UncheckedError as error:
        return f"? {error}"


def marks(output):
    return {kind: mark for mark, kind in re.findall(r"^(\S+) +([A-Z]+): ", output, re.MULTILINE)}


def test_whoever_enters_the_records_as_told_is_done_and_their_mail_verifies(
    world, names, office, pbem
):
    world.with_settings(base_url="https://play.example.org")
    names.add("play.example.org", "A", "192.0.2.1")
    told = pbem("doctor", exits=1)
    assert marks(told) == dict.fromkeys(("MX", "SPF", "DKIM", "DMARC"), "FIX")
    assert "replies will too, once MX is right" in told
    for record in re.findall(r"name +(.+)\n +type +(.+)\n +value +(.+)", told):
        names.add(*record)
    assert marks(pbem("doctor")) == dict.fromkeys(("MX", "SPF", "DKIM", "DMARC"), "ok")

    def look_up(name, timeout):
        return b"".join(resolver.resolve(name.decode(), "TXT")[0].strings)

    assert dkim.verify(office.mails[-1].data, dnsfunc=look_up)


def test_a_resolver_that_fails_or_is_silent_is_no_fault(names, pbem):
    names.failing = True
    failing = pbem("doctor")
    with socket.socket(type=socket.SOCK_DGRAM) as silent:
        silent.bind(("127.0.0.1", 0))
        asking = resolver.get_default_resolver()
        asking.port, asking.lifetime = silent.getsockname()[1], 0.05
        assert marks(pbem("doctor")) == marks(failing)
    assert list(marks(failing).values()) == ["?"] * 4
    assert f"SPF: Could not check. DNS gave no answer for {DOMAIN}." in failing


def test_a_local_site_hears_nothing_of_it(world, names, pbem):
    world.with_settings(base_url="http://127.0.0.1:8000", dkim_key=None)
    assert marks(pbem("doctor")) == {} and names.asked == []


@pytest.mark.parametrize(
    ("settings", "is_own"),
    [
        ({}, True),
        ({"smtp_url": None}, False),
        ({"mail_from": "family@gmx.de"}, False),
        ({"mail_from": "family@example.net", "imap_url": MAILBOX}, False),
        ({"mail_from": "stein@example.org", "imap_url": MAILBOX}, True),
        ({"mail_from": "stein@ample.org", "imap_url": MAILBOX}, False),
        ({"base_url": "https://www.example.org", "imap_url": MAILBOX}, True),
        ({"base_url": "http://localhost", "mail_only": True}, True),
        ({"base_url": "http://localhost", "mail_only": True, "imap_url": MAILBOX}, False),
        ({"base_url": "http://192.168.1.5", "mail_from": None}, False),
        ({"base_url": "http://nas.local", "mail_from": None}, False),
    ],
)
def test_whose_domain_it_is(world, settings, is_own):
    world.with_settings(dkim_key=None, **settings)
    assert bool(checks.of(world.site.settings)) == is_own


@pytest.mark.parametrize(
    ("texts", "says"),
    [
        (["v=spf1 a -all", "site-verification=1"], "ok "),
        (["V=SPF1 MX/24 ip4:192.0.2.1/24 ip6:2001:db8::/32 ~All"], "ok "),
        (["v=spf1 include:_spf.example.net exists:%{i}.example.net ?all"], "ok "),
        (["v=spf1 redirect=_spf.example.net"], "ok "),
        (["v=spf1 a -all include:gone.example.net"], "ok "),
        ([f"v=spf1 {'a ' * 10}-all"], "ok "),
        ([f"v=spf1 {'a ' * 9}include:_spf.example.net -all"], "FIX .*over 10 look-ups"),
        ([f"v=spf1 include:{DOMAIN} -all"], "FIX .*leads back"),
        (["v=spf1a -all"], "FIX Nothing says who"),
        (["v=spf1 a -all", "v=spf1 mx -all"], 'FIX .*one: "v=spf1 a -all" and "v=spf1 mx -all"'),
        (["v=spf1 a +all"], "FIX .*lets anybody"),
        (["v=spf1 -all"], "FIX .*lets nobody"),
        (["v=spf1 a ipv4:192.0.2.1 -all"], 'FIX .*"ipv4:192.0.2.1"'),
        (["v=spf1 ip4:192.0.2 -all"], 'FIX .*"ip4:192.0.2"'),
        (["v=spf1 include: example.net -all"], 'FIX .*"include:"'),
        (["v=spf1 include:NAME ~all"], 'FIX .*"include:name"'),
        (["v=spf1 a –all"], 'FIX .*"–all"'),
        (["v=spf1 a \x1b[2J"], r'FIX .*"\?\[2j"'),
        (["v=spf1 include:gone.example.net -all"], "FIX .*gone.example.net has no SPF record"),
    ],
)
def test_spf(world, names, texts, says):
    names.add("_spf.example.net", "TXT", "v=spf1 mx -all")
    names.add(DOMAIN, "TXT", *texts)
    assert re.match(says, verdict(world, "SPF"))


def test_only_a_relay_knows_what_to_include(world):
    world.with_settings(smtp_url="smtps://smtp.example.net")
    assert "Whoever runs smtp.example.net" in verdict(world, "SPF")


@pytest.mark.parametrize(
    ("texts", "says"),
    [
        ([f"p={published(KEY)[:64]} {published(KEY)[64:]};"], "ok "),
        ([f"v=DKIM1; p={published(KEY, PublicFormat.PKCS1)}"], "ok "),
        ([f"v=DKIM1; p={published(OTHER_KEY)}"], "FIX The published key is not"),
        ([f"v=DKIM1; p={published(KEY)[:240]}"], "FIX The published key is not"),
        ([f"k=ed25519; p={published(KEY)}"], "FIX The published key is not"),
        (["v=DKIM1; p="], "FIX The published key is not"),
        ([f"p={published(key)}" for key in (KEY, OTHER_KEY)], "FIX Several keys"),
        (["v=spf1 -all"], "FIX No key"),
    ],
    ids=range(8),
)
def test_dkim(world, names, texts, says):
    names.add(DKIM, "CNAME", "key.example.net.")
    names.add("key.example.net", "TXT", *texts)
    said = verdict(world, "DKIM")
    assert said.startswith(says) and said.endswith(published(KEY)) == says.startswith("FIX")


def test_dkim_goes_by_the_selector_and_needs_a_key_of_ours(world):
    world.with_settings(dkim_selector="spring")
    assert f"spring._domainkey.{DOMAIN}" in verdict(world, "DKIM")
    world.site.settings.dkim_key.write_bytes(pem(ed25519.Ed25519PrivateKey.generate()))
    assert verdict(world, "DKIM").startswith("? PBEM_DKIM_KEY holds no RSA key")
    world.with_settings(dkim_key=None)
    assert verdict(world, "DKIM").startswith("? This site signs no mail.")


@pytest.mark.parametrize(
    ("name", "texts", "says"),
    [
        (DMARC, ["v=DMARC1;p=Reject; sp=none; rua=mailto:me@example.org;"], "ok .*refuse"),
        ("_dmarc.example.org", ["v=DMARC1; p=reject; sp=quarantine"], "ok .*as spam"),
        (DOMAIN, ["v=DMARC1; p=none"], "FIX .*has no policy"),
        (DMARC, ["v=DMARC1; p=none", "v=DMARC1; p=reject"], "FIX .*keep only one"),
        (DMARC, ["v=DMARC1 p=none"], "FIX Receivers cannot read"),
        (DMARC, ["v=dmarc1; p=none"], "FIX Receivers cannot read"),
        (DMARC, ["v=DMARC1; p=block"], "FIX Receivers cannot read"),
    ],
)
def test_dmarc(world, names, name, texts, says):
    names.add(name, "TXT", *texts)
    assert re.match(says, verdict(world, "DMARC"))


@pytest.mark.parametrize(
    ("servers", "says"),
    [
        (["20 six.example.net.", f"10 {DOMAIN}."], f"ok .*go to {DOMAIN}, six.example.net"),
        ([], "ok .*its own address"),
        (["0 ."], "FIX .*takes no mail"),
        (["10 192.0.2.1."], "FIX .*go to 192.0.2.1, which is no name"),
        ([f"10 {DOMAIN}.{DOMAIN}."], "FIX .*a final dot"),
    ],
)
def test_mx(world, names, servers, says):
    names.add("six.example.net", "AAAA", "2001:db8::1")
    if servers:
        names.add(DOMAIN, "MX", *servers)
    assert re.match(says, verdict(world, "MX"))


def test_the_sites_address_does_not_stand_in_for_a_mailbox_elsewhere(world):
    world.with_settings(imap_url=MAILBOX)
    assert re.match("FIX .*add an MX record. Your mail provider", verdict(world, "MX"))
