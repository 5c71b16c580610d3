import json
from dataclasses import replace

import pytest
from sqlalchemy import select

from pbem import settings
from pbem.mail.message import Parcel
from pbem.search.computer import Level
from pbem.services.base import remembered
from pbem.services.base.errors import RefusedError
from pbem.services.mailroom import delivery
from pbem.settings import SAVED, SetupError
from pbem.setup import discovery, opening, trials
from pbem.setup.logins import Login
from pbem.setup.opening import Wishes
from pbem.store.players import Player


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("PBEM_DATA_DIR", str(tmp_path))
    return tmp_path / SAVED


def login(password="secret", address="mum@icloud.com"):
    box = discovery.find(address, settings.Settings())
    return Login(box, *(replace(each[0], password=password) for each in (box.imap, box.smtp)))


def addresses(world):
    with world.site.reading() as tx:
        return sorted(tx.db.scalars(select(Player.address)))


def test_a_family_gets_its_settings_in_a_private_file_and_variables_win(world, file, monkeypatch):
    world.with_settings(base_url="http://127.0.0.1:8000")
    opening.open_site(world.site, login(' "ü" $X %2F '), Wishes(time_zone="Europe/Berlin"))
    saved = settings.load()
    assert file.stat().st_mode & 0o777 == 0o600 and not list(file.parent.glob(".settings*"))
    assert saved.smtp_url.password == saved.imap_url.password == ' "ü" $X %2F '
    assert saved.plain_addresses and saved.mail_only and saved.operators == ("mum@icloud.com",)
    assert (saved.daily_mail_limit, saved.time_zone) == (800, "Europe/Berlin")
    assert "smtp_url" in saved.model_fields_set and "base_url" not in saved.model_fields_set
    monkeypatch.setenv("PBEM_MAIL_ONLY", "0")
    assert not settings.load().mail_only


def test_a_new_password_keeps_the_games_and_what_was_changed_by_hand(world, file):
    opening.open_site(world.site, login(), Wishes(guests=[Level.EASY]))
    file.write_text(json.dumps(json.loads(file.read_text()) | {"daily_mail_limit": 50}))
    site = replace(world.site, settings=settings.load())
    remembered.adopt(site)
    assert not opening.is_first(site)
    opening.open_site(site, login("new"), Wishes())
    assert (settings.load().imap_url.password, settings.load().daily_mail_limit) == ("new", 50)
    assert addresses(world) == ["mum@icloud.com"] and not remembered.holds(site)
    opening.open_site(site, login(address="games@gmx.de"), Wishes())
    assert settings.load().sender_address == "games@gmx.de"
    assert settings.load().operators == ("mum@icloud.com", "games@gmx.de")


def test_trial_players_are_put_away_with_their_unsent_mail(world, file):
    world.start("anna", "ben")
    world.work()
    for mail in world.sent:
        delivery.local_mailbox(world.site.settings).send(Parcel(mail.sender, mail.to, mail.data))
    world.browser().press("/sign-in", address="made.up@example.org")
    guests = opening.guests("To: Kid <kid@family.test>, mum@icloud.com", "mum@icloud.com")
    opening.open_site(world.site, login(), Wishes("Mum", guests, players_are_real=True))
    assert len(list(file.parent.glob("trial-*.backup"))) == 1
    assert world.work() == []  # The process without a mailbox leaves the invitation alone.
    world.site = replace(world.site, settings=settings.load())
    assert {mail.to for mail in world.work()} - {"mum@icloud.com"} == {"kid@family.test"}
    assert addresses(world) == ["kid@family.test", "mum@icloud.com"]


def test_a_refused_game_saves_nothing_and_players_whose_mail_has_left_may_stay(world, file):
    world.start("anna", "ben")
    with pytest.raises(RefusedError, match="at most six"):
        opening.open_site(world.site, login(), Wishes(guests=[Level.EASY] * 6))
    assert not file.exists() and not list(file.parent.glob("*.backup"))
    assert trials.find(world.site).may_be_real
    opening.open_site(world.site, login(), Wishes(players_are_real=True))
    assert addresses(world) == ["anna@example.org", "ben@example.org", "mum@icloud.com"]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ('{"smtp_url": ', "is not a JSON object"),
        ("[1]", "is not a JSON object"),
        ('{"smtp_url": "smtp://a:hush@example.org"}', "smtp_url in .* would send its password"),
        ('{"colour": "hush"}', "colour in .*settings.json is not valid"),
    ],
)
def test_a_damaged_file_is_named_and_not_quoted(file, content, said):
    file.write_text(content)
    with pytest.raises(SetupError, match=said) as raised:
        settings.load()
    assert "hush" not in str(raised.value)
