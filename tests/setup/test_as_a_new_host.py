"""From an empty folder to a first turn mail, with no file edited and no variable set."""

import json
import re
import smtplib
import ssl
from email.message import EmailMessage

import pytest
from playwright.sync_api import expect, sync_playwright

from harness.programs import eventually, program
from harness.service import Visitor
from pbem.setup import autostart
from tests.browser import axe
from tests.browser.switches import SWITCHES
from tests.setup.new_host import NewHost
from tests.setup.provider import HOST, PASSWORD

ODD = """ "Grüße" 'ä' 100%/#$HOME\\ 🎲 """


@pytest.fixture
def new_host(provider, names, tmp_path):
    provider.announce(names)
    return NewHost(tmp_path, names, TZ="Europe/Vienna")


def reply(provider, address, mail, text):
    answer = EmailMessage()
    answer["From"], answer["To"] = address, mail["Reply-To"]
    answer["Subject"] = f"Re: {mail['Subject']}"
    answer.set_content(text)
    with smtplib.SMTP_SSL(HOST, provider.submissions, context=ssl.create_default_context()) as smtp:
        smtp.login(address, PASSWORD)
        smtp.send_message(answer)


def saved(new_host):
    return json.loads((new_host.folder / "pbem-data" / "settings.json").read_text())


def test_by_the_command_in_german_and_again_with_a_new_password(provider, new_host):
    mum, kid = provider.account(password=ODD), provider.account()
    new_host.environment["LANGUAGE"] = "de_AT:de"
    with new_host.running("setup") as terminal:
        terminal.answer("Adresse des Postfachs", "mum@outlook.de")
        terminal.answer("Adresse des Postfachs", "mum@famly.test")
        terminal.expect("famly.test nicht gefunden")
        terminal.answer("(IMAP): ")
        terminal.answer("Adresse des Postfachs", mum)
        terminal.answer("nicht angezeigt): ", "falsch")
        terminal.answer("nicht angezeigt): ")
        terminal.answer("Deine Wahl", "vier")
        terminal.answer("1, 2, 3", "3")
        terminal.answer("(IMAP)")
        terminal.answer("(SMTP)", f"{HOST}:{provider.submissions}")
        terminal.answer("Benutzername")
        terminal.answer("nicht angezeigt): ", "auch falsch")
        terminal.answer("nicht angezeigt): ", ODD)
        terminal.answer("Dein Name", "Mama")
        terminal.answer("> ", f"Jörg <{kid}>")
        terminal.answer("> ")
        terminal.answer("Computer", "j")
        terminal.answer("Neustart", "Ja")
        terminal.expect("Stop with Ctrl-C")
        (invitation,) = eventually(lambda: provider.mails(kid, "invitation"), "the invitation")
        assert "Mama lädt dich" in invitation["Subject"] and "Grüße" not in terminal.screen
        assert saved(new_host)["time_zone"] == "Europe/Vienna"
        assert f'"{new_host.port}"' in autostart.file().read_text()
        link = re.search(r"http://\S+/sign-in/\w+", terminal.screen)[0]
        host = Visitor()
        host.press(link)
        assert mum in host.get(f"{new_host.url}/settings")

        provider.account(mum, "changed")
        reply(provider, kid, invitation, "annehmen")
        with new_host.running("setup") as second:
            second.answer(f"[{mum}]")
            second.answer("nicht angezeigt): ", "changed")
            second.expect("Der laufende Dienst")
            second.process.wait(60)
        terminal.expect("Stop with Ctrl-C")
        eventually(lambda: provider.mails(mum, "turn") + provider.mails(kid, "turn"), "a turn")


def test_by_the_page_after_a_trial(provider, new_host):
    mum, kid, made_up = provider.account(password=ODD), provider.account(), provider.account()
    chromium = program("chromium", "chromium-browser", "google-chrome")
    with new_host.running("serve") as terminal, sync_playwright() as playwright:
        terminal.expect(f"{new_host.url}/setup")
        Visitor().press(f"{new_host.url}/sign-in", address=made_up)
        eventually(lambda: list(new_host.folder.glob("pbem-data/mailbox/*.eml")), "a trial mail")
        browser = playwright.chromium.launch(executable_path=chromium, args=SWITCHES)
        page = browser.new_page(
            locale="en-GB", viewport={"width": 375, "height": 667}, timezone_id="Asia/Tokyo"
        )

        def press(label):
            assert axe.serious_faults(page) == []
            assert page.evaluate("document.documentElement.scrollWidth") == 375
            page.get_by_role("button", name=label).click(timeout=120_000)

        page.goto(new_host.url)
        page.get_by_role("link", name="Play with others by mail").click()
        page.get_by_label("address").fill(mum)
        press("Go on")
        page.get_by_label("Password").fill(ODD)
        press("Send a test mail")
        page.get_by_label("Whom do you invite?").fill(kid)
        press("Save and invite")
        expect(page.locator("main")).to_contain_text("trial games are put away")

        terminal.expect("Starting anew")
        page.goto(f"{new_host.url}/settings")  # It waits for the new process, and is not refused.
        expect(page.locator("main")).to_contain_text(mum)
        assert page.goto(f"{new_host.url}/setup").status == 404
        (invitation,) = eventually(lambda: provider.mails(kid, "invitation"), "the invitation")
        assert "127.0.0.1" not in invitation.get_body(("plain",)).get_content()
        assert saved(new_host)["time_zone"] == "Asia/Tokyo"
        assert provider.mails(made_up) == [] and not autostart.file().exists()
