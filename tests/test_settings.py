import os
import sys

import pytest

from pbem import settings
from pbem.mail.addresses import Addresses
from pbem.services.operating import problems


@pytest.mark.parametrize(
    ("name", "value", "says"),
    [
        ("BASE_URL", "games.example.org", "must look like https://"),
        ("BASE_URL", "https://example.org/stein", "without a path"),
        ("SMTP_URL", "mail.example.org", "smtp://, smtp+starttls://, smtps://"),
        ("SMTP_URL", "smtps://me:se/cret@mail.example.org", "%2F"),
        ("SMTP_URL", "smtp://me:secret@mail.example.org", "unencrypted"),
        ("IMAP_URL", "imaps://me:secret@mail.example.org:port", "bad host or port"),
        ("DATABASE_URL", "mysql://me:secret@db/games", "postgresql://"),
        ("BROKER_URL", "amqp://", "redis://"),
        ("BROKER_URL", "redis://127.0.0.1:port/0", "bad host or port"),
        ("BROKER_URL", "redis://:se/cret@127.0.0.1/0", "%2F"),
        ("BROKER_URL", "redis://127.0.0.1/games", "redis://host:6379/0"),
        ("MAIL_FROM", "Stein der Weisen", "must be an address"),
        ("MAIL_FROM", "a" * 31 + "@example.org", "PBEM_PLAIN_ADDRESSES"),
        ("OPERATOR_MAIL", "me", "must be an address"),
        ("OPERATOR_WEBHOOK", "ntfy.sh/secret", "https://"),
        ("DAILY_MAIL_LIMIT", "0", "greater than"),
        ("TIME_ZONE", "Berlin", "like Europe/Berlin"),
        ("TIME_ZONE", "Etc/GMT-1", "like Europe/Berlin"),
        ("MAIL_ONLY", "perhaps", "valid boolean"),
        ("DKIM_KEY", "no-such.pem", "not a file"),
        ("DKIM_KEY", os.devnull, "not a file"),
        ("DKIM_KEY", sys.executable, "private key"),
        ("DKIM_KEY", "k" * 300, "cannot be read"),
    ],
)
def test_a_bad_setting_is_named_without_its_secret(monkeypatch, name, value, says):
    monkeypatch.setenv(f"PBEM_{name}", value)
    with pytest.raises(settings.SetupError) as refused:
        settings.load()
    sentence = str(refused.value)
    assert sentence.startswith(f"PBEM_{name} ") and says in sentence
    assert "cret" not in sentence and "\n" not in sentence


def test_settings_are_read_as_people_write_them(monkeypatch):
    monkeypatch.setenv("PBEM_BASE_URL", " https://Games.example.org/ ")
    monkeypatch.setenv("PBEM_SMTP_URL", "smtp+starttls://Fam@example.org:a%2Fb@mail.example.org")
    monkeypatch.setenv("PBEM_DATABASE_URL", "postgres://me:p@ss@db?application_name=a@b")
    monkeypatch.setenv("PBEM_BROKER_URL", "memory://")
    monkeypatch.setenv("PBEM_TIME_ZONE", "Etc/UTC")
    monkeypatch.setenv("PBEM_IMAP_URL", "")
    loaded = settings.load()
    assert loaded.base_url == "https://games.example.org"
    assert (loaded.smtp_url.port, loaded.smtp_url.password) == (587, "a/b")
    assert loaded.sender_address == "fam@example.org"
    assert loaded.database_url == "postgresql+psycopg://me:p%40ss@db?application_name=a@b"
    assert (loaded.broker_url, loaded.time_zone) == (None, "UTC")
    assert loaded.imap_url is None
    monkeypatch.setenv("PBEM_BROKER_URL", "redis://:a;b@host/0")
    assert settings.load().broker_url == "redis://:a%3Bb@host/0"


@pytest.mark.parametrize(
    ("smtp", "others", "sender"),
    [
        ("fam@gmail.com:x@smtp.gmail.com", {}, "fam@gmail.com"),
        ("fam@gmx.de:x@mail.gmx.net", {"imap_url": "imaps://fam@gmx.de:x@imap"}, "fam@gmx.de"),
        ("fam@gmx.de:x@mail.gmx.net", {"plain_addresses": True}, "fam@gmx.de"),
        ("club@example.org:x@mail.hoster.example", {}, "club@example.org"),
        ("7a1b@smtp-relay.example:x@smtp.relay.example", {}, "stein@games.example.org"),
        ("7a1b@smtp-relay.example:x@relay", {"imap_url": "imaps://a@b.org:x@imap"}, "a@b.org"),
    ],
)
def test_a_login_is_the_sender_only_if_it_is_known_to_be_a_mailbox(smtp, others, sender):
    given = {"base_url": "https://games.example.org", "smtp_url": f"smtps://{smtp}"} | others
    loaded = settings.Settings(**given)
    assert loaded.sender_address == sender
    assert bool(problems.of_sender(loaded)) == sender.startswith("stein@")
    assert Addresses(loaded).is_ours(loaded.login_address.replace("@", "+token@"))


@pytest.mark.parametrize(
    "typed",
    [
        "anna@example.org,ben@example.org",
        " Anna@Example.org ben@example.org; anna@example.org,",
        '"Berg, Anna" <anna@example.org> und Ben Berg <ben@example.org>',
        '["anna@example.org", "ben@example.org"]',
    ],
)
def test_operators_are_read_as_people_type_a_list(monkeypatch, typed):
    monkeypatch.setenv("PBEM_OPERATORS", typed)
    assert settings.load().operators == ("anna@example.org", "ben@example.org")
    monkeypatch.setenv("PBEM_OPERATORS", f"{typed} cleo.example.org")
    with pytest.raises(settings.SetupError, match="PBEM_OPERATORS must be addresses"):
        settings.load()
