"""A site that only its own machine can open is never linked to from mail that leaves it."""

import re

import pytest
from lxml import html

from harness import specimens
from harness.world import World
from pbem.services.base import limits
from pbem.services.mailroom import delivery
from pbem.services.operating import alerts

HOME = "http://127.0.0.1:8000"
PROVIDER = "smtps://smtp.example.org"
POINTS_THERE = re.compile(
    r"\b((this|the|that|diese[nrm]|de[nrm]) link|(in (the|your)|in (den|deinen)) (sett|einstell)"
    r"|(the game|its)(’s)? page|seite der partie)",
    re.IGNORECASE,
)


@pytest.mark.parametrize(
    ("language", "leaves"), [("en", {"smtp_url": PROVIDER}), ("de", {"mail_only": True})]
)
def test_no_mail_of_any_kind_links_to_the_site(sqlite, tmp_path, monkeypatch, language, leaves):
    world = World(sqlite, tmp_path, base_url=HOME, **leaves)
    specimens.every_kind(world, language)
    world.with_settings(smtp_url=PROVIDER, operator_mail="host@example.org")
    world.close = lambda: None
    monkeypatch.setattr(delivery, "transport", lambda _settings: world)
    alerts.tell(world.site, ["Something is wrong."])
    assert world.sent[-1].kind == "alert"
    for mail in world.sent:
        parts = [part for part in mail.message.walk() if part.get_content_maintype() == "text"]
        whole = "\n".join([*map(str, mail.message.values()), *(p.get_content() for p in parts)])
        assert "127.0.0.1" not in whole, mail.kind
        assert mail["List-Unsubscribe"].startswith("<mailto:") and not mail["List-Unsubscribe-Post"]
        # Nor is anything left that led there.
        page = html.fromstring(mail.part("html"))
        targets = page.xpath("//a/@href")
        assert all(re.match("mailto:|https://", each) for each in targets), mail.kind
        assert not re.search(r"^/|:\n\n\Z", mail.text, re.MULTILINE), mail.kind
        assert not POINTS_THERE.search(mail.words), mail.kind
        assert not POINTS_THERE.search(page.text_content()), mail.kind


@pytest.mark.parametrize(
    "settings",
    [
        {"base_url": HOME},
        {"base_url": HOME, "smtp_url": "smtp://127.0.0.1:2525"},
        {"base_url": "http://192.168.1.20:8000", "smtp_url": PROVIDER},
        {"base_url": "https://games.example.org", "mail_only": True},
    ],
)
def test_links_stay_where_the_reader_may_open_them(sqlite, tmp_path, settings):
    world = World(sqlite, tmp_path, **settings)
    world.start("anna", "bot:easy", position=specimens.position())
    assert world.last("anna", "turn").board.startswith(settings["base_url"])


@pytest.mark.parametrize(
    ("settings", "advice"),
    [({}, "Share the link instead."), ({"smtp_url": PROVIDER}, "Please try again tomorrow.")],
)
def test_a_host_is_told_to_share_only_a_link_that_there_is(sqlite, tmp_path, settings, advice):
    world = World(sqlite, tmp_path, base_url=HOME, **settings)
    world.browser("anna").press("/games/new", guests="bot:easy", latecomers="yes")
    with world.site.writing() as tx:
        while limits.INVITATIONS_FROM_PLAYER.allows(tx, 1):
            pass
    (question,) = world.reply(world.last("anna", "start"), "invite ben@example.org")
    (answer,) = world.reply(question, "yes")
    assert f"too many invitations today. {advice}" in answer.words
