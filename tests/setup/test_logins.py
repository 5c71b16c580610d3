import pytest

from harness.programs import free_port
from pbem.services.base.errors import RefusedError
from pbem.settings import Settings
from pbem.setup import logins, round_trip
from pbem.setup.mailboxes import Mailbox
from tests.setup.provider import HOST, MUZZLED, PASSWORD, SPAMMED, UNCERTIFIED, VANISHING


@pytest.fixture
def database(sqlite):
    return sqlite


def mailbox(provider, address, imap=None, smtp=None):
    imap, smtp = imap or f"{HOST}:{provider.imaps}", smtp or f"{HOST}:{provider.submission}"
    return Mailbox(address).corrected(imap, smtp, "")


@pytest.mark.parametrize(
    "password",
    [
        """a"b'c\\d%41/#?$HOME@:[]{3}""",
        "  blanks at the ends ",
        "Grüße 🎲%/#",
        "abcd efgh ijkl mnop",
    ],
)
def test_any_password_logs_in_and_survives_being_saved(provider, password):
    login = logins.attempt(mailbox(provider, provider.account(password=password)), password)
    saved = Settings(smtp_url=login.smtp.url("smtp"), imap_url=login.imap.url("imap"))
    assert (saved.smtp_url, saved.imap_url) == (login.smtp, login.imap)
    assert login.smtp.password == login.imap.password == password


@pytest.mark.parametrize("pasted", ["abcd efgh\xa0ijkl mnop ", " abcdefghijklmnop\n"])
def test_an_app_password_is_read_without_its_spaces(provider, pasted):
    address = provider.account(password="abcdefghijklmnop")
    assert logins.attempt(mailbox(provider, address), pasted).imap.password == "abcdefghijklmnop"


def test_an_unusual_port_is_found_to_take_tls_or_starttls(provider):
    ports = f"{HOST}:{provider.imap}", f"{HOST}:{provider.submissions}"
    login = logins.attempt(mailbox(provider, provider.account(), *ports), PASSWORD)
    assert login.imap.starttls and login.smtp.tls


@pytest.mark.parametrize("password", [PASSWORD, "Grüße"])
def test_a_wrong_password_is_told_from_imap_being_off(provider, password):
    box = mailbox(provider, provider.account(password=password, imap=False))
    with pytest.raises(logins.PasswordError, match="did not accept this password"):
        logins.attempt(box, password + "x")
    with pytest.raises(RefusedError, match=r"password is right.*Switch IMAP on"):
        logins.attempt(box, password)


def test_a_wrong_server_is_named(provider):
    address = provider.account()
    for wrong, sentence in (
        ({"smtp": f"{HOST}:{free_port()}"}, "Check the name and the port"),
        ({"smtp": f"{HOST}:{provider.imap}"}, f"on port {provider.imap}"),
        ({"imap": f"{HOST}:{provider.submission}"}, f"on port {provider.submission}"),
        ({"imap": "mail.famly.test"}, "mail.famly.test was not found"),
        ({"smtp": f"{UNCERTIFIED}:{provider.submission}"}, "your password was not sent"),
        ({"imap": f"{UNCERTIFIED}:{provider.imaps}"}, "your password was not sent"),
    ):
        with pytest.raises(RefusedError, match=sentence):
            logins.attempt(mailbox(provider, address, **wrong), PASSWORD)


@pytest.mark.parametrize("password", ["", "x" * 257, "a\0b", "a\udcfcb"], ids=len)
def test_what_cannot_be_a_password_is_refused_without_a_server(password):
    with pytest.raises(logins.PasswordError):
        logins.attempt(Mailbox("anna@family.test"), password)


def test_the_test_mail_says_what_became_of_it(provider, world):
    def outcome(address, seconds=60):
        login = logins.attempt(mailbox(provider, provider.account(address)), PASSWORD)
        return round_trip.send(world.site, login, seconds)

    assert "spam folder" in outcome(SPAMMED)
    with pytest.raises(RefusedError, match="has not arrived"):
        outcome(VANISHING, 0)
    with pytest.raises(RefusedError, match=r"did not take a mail.*Access denied"):
        outcome(MUZZLED)
