import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness.world import written
from pbem.services.accounts import players
from pbem.services.lobby import sign_in
from pbem.store.games import Game
from pbem.store.players import Player
from pbem.store.records import Import
from tests.operating.helpers import ask_to_sign_in, count, path


def test_a_stranger_gets_no_mail_and_cannot_tell_who_is_known(world):
    world.player("anna", confirmed=True)
    world.player("evan")
    world.with_settings(invite_only=True)
    for page in ("/", "/sign-in"):
        assert "This site is by invitation" in world.guest.get(page).text
    browser, seen = world.browser(), set()
    for name in ("anna", "evan", "zora"):
        page = browser.submit("/sign-in", address=f"{name}@example.org", then="/join/" + "a" * 26)
        seen.add((page.status_code, re.sub(rf'{name}|name="once" value="\w+"', "", page.text)))
    assert len(seen) == 1
    for name in ("evan", "zora"):
        for text in ("help", "new bot:easy"):
            world.receive(written(text, From=f"{name}@example.org"))
    assert [mail.to for mail in world.sent] == ["anna@example.org"]
    assert count(world, Player) == 2


def test_the_operator_and_members_let_people_in(world, pbem):
    world.with_settings(invite_only=True)
    assert pbem("invite", "anna@example.org", "ANNA@example.org", "--language", "de") == (
        "anna@example.org is invited.\n"
    )
    assert pbem("invite", "anna@example.org") == "anna@example.org may sign in already.\n"
    assert "not an email address" in pbem("invite", "zora@example.org", "zora", exits=1)
    (welcome,) = world.work()
    assert welcome.subject == "Du bist zu Stein der Weisen eingeladen"

    (question,) = world.reply(welcome, "new ben@example.org")
    world.reply(question, "ja")
    pbem("new-game", "--start", "cleo@example.org", "bot:easy")
    for name in ("anna", "ben", "cleo"):
        assert world.browser(name).client.get("/settings").status_code == 200


def test_an_invitation_by_somebody_who_is_blocked_lets_nobody_in(world, pbem):
    world.with_settings(invite_only=True)
    pbem("new-game", "anna@example.org", "ben@example.org")
    pbem("block", "anna@example.org")
    ask_to_sign_in(world, "ben")
    assert world.work() == []


def test_a_shared_link_lets_people_in_while_it_holds(world, pbem):
    world.with_settings(invite_only=True)
    game = world.start("anna", "ben")
    shared = path(world.last("anna", "start").link("/join/"))
    assert "by invitation" not in world.guest.get(shared).text
    links = {}
    for name in ("cleo", "dan"):
        ask_to_sign_in(world, name, then=shared)
        links[name] = path(world.last(name, "sign-in").link("/sign-in/"))
    cleo = world.browser()
    cleo.press(links["cleo"], name="Cleo")
    cleo.press(shared)
    assert len(world.game(game)["position"]["players"]) == 3

    pbem("close-game", game)
    refusal = world.browser().press(links["dan"], name="Dan")
    assert refusal.status_code == 422 and "by invitation" in refusal.text


def test_a_stranger_creates_nothing_with_an_earlier_mail_but_can_stop_mail(world, pbem):
    game = world.start("anna", "ben")
    (question,) = world.receive(written("new bot:easy", From="eve@example.org"))[-1:]
    world.with_settings(invite_only=True)
    (refusal,) = world.reply(question, "yes")
    assert "by invitation" in refusal.words
    page = world.browser().submit("/imports", record=pbem("export", game))
    assert page.status_code == 422 and "by invitation" in page.text
    assert (count(world, Game), count(world, Import)) == (1, 0)
    world.reply(refusal, "stop")
    assert world.reply(refusal, "help") == []


@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
def test_two_first_sign_ins_of_one_address_may_race(world, monkeypatch):
    both_have_looked, by_address = threading.Barrier(2), players.by_address

    def look(tx, address):
        found = by_address(tx, address)
        both_have_looked.wait(30)
        return found

    def request(client):
        with world.site.writing() as tx:
            sign_in.request(tx, "anna@example.org", client=client, then="/")

    monkeypatch.setattr(players, "by_address", look)
    with ThreadPoolExecutor() as pool:
        list(pool.map(request, "ab"))
    assert (count(world, Player), [mail.kind for mail in world.work()]) == (1, ["sign-in"] * 2)
