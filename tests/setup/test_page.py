from dataclasses import replace

import pytest

from harness import world as worlds
from harness.browser import Browser
from pbem import settings
from pbem.services.base import remembered
from pbem.setup import autostart
from tests.setup.provider import HOST, HOSTER, PASSWORD, SPAMMED

PAGES = "/setup", "/setup/password", "/setup/game"


@pytest.fixture
def database(sqlite):
    return sqlite


@pytest.fixture
def app(world):
    return worlds.create_app(world.site, local_mailbox=True)


@pytest.fixture
def host(app):
    return Browser(app.test_client(), "en")


def test_mistakes_are_mended_without_typing_anything_again(provider, host, world):
    address = provider.account(password='"ü" <&> ')
    page = host.press("/setup", address=address)
    assert "could not find" in page.text
    servers = {"imap": f"{HOST}:{provider.imaps}", "smtp": f"{HOST}:{provider.imap}"}
    page = host.press(page, password='"ü" <&> ', **servers)
    assert "Check the name and the port" in page.text
    page = host.press(page, smtp=f"{HOST}:{provider.submission}")
    page = host.press(page, name="Mum", guests="Kid <kid@family.test>\ngran", computer="easy")
    assert "has no email address" in page.text and not settings.saved_in(
        world.site.settings.data_dir
    )

    last = host.fill(page, guests="Kid <kid@family.test>")
    before = host.client.get_cookie("pbem").value
    last.send()
    host.client.set_cookie("pbem", before)  # A second tap drops the first one's answer.
    page = last.send()
    assert "1 guest is invited" in page.text and page.request.path == "/games/1"
    assert "/join/" not in page.text and "/mailbox" not in page.text  # No guest could open them.
    assert address in host.get("/settings").text and not autostart.file().exists()
    assert [host.get(path).status_code for path in PAGES] == [404] * 3


def test_only_a_wrong_password_is_typed_again_and_real_players_stay(provider, host, names, world):
    world.start("anna", "ben")
    provider.announce(names)
    page = host.press(host.press("/setup", address=provider.account()), password="mistyped")
    assert "did not accept this password" in page.text and "mistyped" not in page.text
    page = host.press(page, password=PASSWORD)
    assert "such as anna@example.org, ben@example.org" in page.text
    assert host.press(page, earlier="real", computer="easy").request.path == "/games/2"


def test_a_server_that_only_dns_names_is_shown_first(provider, host, names):
    provider.announce(names, HOSTER)
    page = host.press("/setup", address=provider.account(SPAMMED))
    assert f"would go to {HOSTER}" in page.text
    logins = (provider.folder / "postfix.log").read_text().count(": connect from")
    page = host.press(page, password=PASSWORD)
    assert page.status_code == 422
    assert (provider.folder / "postfix.log").read_text().count(": connect from") == logins
    page = host.press(host.press(page, trusted=True), "Send a test mail")
    assert "spam folder" in page.text
    assert "--no-autostart" in host.press(page, autostart=True).text and autostart.file().exists()


def test_only_this_machines_own_pages_get_in(app, host, world):
    assert world.guest.get("/setup").status_code == 404
    sent = host.fill("/setup", address="anna@gmx.de")
    for strange in (
        {"headers": {"Host": "evil.test"}},
        {"headers": {"X-Forwarded-For": "127.0.0.1"}},
        {"environ_base": {"REMOTE_ADDR": "203.0.113.9"}},
    ):
        for path in (*PAGES, "/mailbox/1/reply"):
            assert host.client.post(path, data={"once": "x"}, **strange).status_code == 404
        assert [host.client.get(path, **strange).status_code for path in PAGES] == [404] * 3
    neighbour = {"Sec-Fetch-Site": "same-site"}
    assert host.client.post("/setup", data=sent.data, headers=neighbour).status_code == 404
    assert host.client.post("/setup", data={"address": "anna@gmx.de"}).status_code == 400
    assert "allow POP3 and IMAP" in sent.send().text
    assert Browser(app.test_client(), "en").get("/setup/game").request.path == "/setup"


def test_a_site_that_was_started_without_its_variables_has_no_such_page(host, world):
    usual = settings.Settings(smtp_url="smtp://127.0.0.1")
    remembered.adopt(replace(world.site, settings=usual))
    assert host.get("/setup").status_code == 404


def test_a_variable_that_would_win_is_named(host, monkeypatch):
    monkeypatch.setenv("PBEM_MAIL_FROM", "games@example.org")
    page = host.press("/setup", address="anna@gmx.de")
    assert page.status_code == 422 and "First unset PBEM_MAIL_FROM" in page.text
