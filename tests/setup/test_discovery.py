import ssl
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import trustme

from pbem.services.base.errors import RefusedError
from pbem.settings import Settings
from pbem.setup import discovery, mailboxes, providers

ADDRESS = "anna@family.test"
AT_SUBDOMAIN = "autoconfig.family.test/mail/config-v1.1.xml"
WELL_KNOWN = "family.test/.well-known/autoconfig/mail/config-v1.1.xml"


def entry(kind, host, port, socket_type, user="%EMAILADDRESS%"):
    tag = "outgoingServer" if kind == "smtp" else "incomingServer"
    return (
        f'<{tag} type="{kind}"><hostname>{host}</hostname><port>{port}</port>'
        f"<socketType>{socket_type}</socketType><username>{user}</username></{tag}>"
    )


CONFIG = (
    "<clientConfig><emailProvider>"
    + entry("pop3", "pop.family.test", 995, "SSL")
    + entry("imap", "open.family.test", 143, "plain")
    + entry("imap", "imap.%EMAILDOMAIN%", 993, "SSL", "%EMAILLOCALPART%")
    + entry("smtp", "mail.hoster.test", 587, "STARTTLS")
    + "</emailProvider></clientConfig>"
)


def found(address=ADDRESS, **settings):
    mailbox = discovery.find(address, Settings(**settings))
    return [each.url("imap") for each in mailbox.imap] + [each.url("smtp") for each in mailbox.smtp]


@pytest.fixture
def pages(ports, tmp_path, monkeypatch):
    """What the domain's web server has. A text that is an address redirects there."""
    pages = {}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            page = pages.get(self.headers["Host"] + self.path.partition("?")[0], "")
            self.send_response(302 if page.startswith("http") else 200 if page else 404)
            self.send_header("Location", page[:200])
            self.end_headers()
            self.wfile.write(page.encode())

    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("family.test", "autoconfig.family.test").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    with (
        HTTPServer(("127.0.0.1", 0), Handler) as safe,
        HTTPServer(("127.0.0.1", 0), Handler) as bare,
    ):
        safe.socket = context.wrap_socket(safe.socket, server_side=True)
        for port, server in (443, safe), (80, bare):
            ports[port] = server.server_port
            threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield pages
        safe.shutdown()
        bare.shutdown()


def test_a_large_provider_is_known_without_asking_anybody(names):
    assert found(" Anna <Anna@iCloud.com> ") == [
        "imaps://anna:@imap.mail.me.com:993",
        "imap+starttls://anna:@imap.mail.me.com:143",
        "smtp+starttls://anna@icloud.com:@smtp.mail.me.com:587",
    ]
    for provider in (each for each in providers.PROVIDERS if each.imap):
        for domain in provider.domains.split():
            mailbox = discovery.find(f"anna@{domain}", Settings())
            assert mailbox.is_found and mailbox.provider is provider and not mailbox.warning
    assert names.asked == []


@pytest.mark.parametrize("domain", ["outlook.com", "outlook.de", "hotmail.fr", "live.de"])
def test_a_provider_without_passwords_is_refused_before_one_is_asked_for(domain):
    with pytest.raises(RefusedError, match="lets no program sign in with a password"):
        found(f"anna@{domain}")


@pytest.mark.parametrize("place", [AT_SUBDOMAIN, WELL_KNOWN])
def test_autoconfiguration_gives_its_encrypted_servers(pages, names, place):
    pages[place] = CONFIG
    assert found() == [
        "imaps://anna:@imap.family.test:993",
        "smtp+starttls://anna@family.test:@mail.hoster.test:587",
    ]
    assert names.asked == []


def test_autoconfiguration_counts_only_over_checked_tls(pages, monkeypatch):
    pages |= {AT_SUBDOMAIN: "https://family.test/moved", "family.test/moved": CONFIG}
    assert found()
    pages[AT_SUBDOMAIN] = "http://family.test/moved"
    assert not found()
    pages[AT_SUBDOMAIN] = CONFIG
    monkeypatch.delenv("SSL_CERT_FILE")
    assert not found()


@pytest.mark.parametrize(
    "page", ["<html><p>Parked", CONFIG.replace("993", "x"), "<a>" * 50_000], ids=len
)
def test_a_page_that_is_no_configuration_is_passed_over(pages, page):
    pages[AT_SUBDOMAIN] = page
    assert found() == []


def test_dns_gives_servers_by_priority_and_names_those_of_other_domains(names):
    names.add("_imaps._tcp.family.test", "SRV", "5 1 993 b.family.test.", "1 1 993 a.family.test.")
    names.add("_imap._tcp.family.test", "SRV", "0 0 0 .")
    names.add("_submission._tcp.family.test", "SRV", "0 1 587 family.test.")
    names.add("_submissions._tcp.family.test", "SRV", "0 1 465 notfamily.test.")
    assert [url.replace(f"{ADDRESS}:@", "") for url in found()] == [
        "imaps://a.family.test:993",
        "imaps://b.family.test:993",
        "smtps://notfamily.test:465",
        "smtp+starttls://family.test:587",
    ]
    assert discovery.find(ADDRESS, Settings()).strangers == ("notfamily.test",)
    names.failing = True
    assert found() == []


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Mail.Example.org", [(465, True), (587, False)]),
        (" mail.example.org.:587 ", [(587, False)]),
        ("mail.example.org, Port 465", [(465, True)]),
        ("smtps://mail.example.org:2465/", [(2465, True), (2465, False)]),
    ],
)
def test_a_server_is_read_as_help_pages_write_it(text, meant):
    servers = mailboxes.written("smtp", text, "anna")
    assert [(each.port, each.tls) for each in servers] == meant
    assert all(each.host == "mail.example.org" and each.tls != each.starttls for each in servers)


@pytest.mark.parametrize("text", ["", "anna@example.org", "host:0", "host:70000", "a b"])
def test_what_is_no_server_is_refused(text):
    with pytest.raises(RefusedError, match="is not a server like"):
        mailboxes.written("imap", text, "anna")
