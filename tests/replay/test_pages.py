import re
from html import unescape

import pytest

from harness.world import BASE
from pbem.engine.moves import HOME_ALL, KEEP, PASS
from pbem.services.games import log, remarks
from pbem.services.play import advancing
from pbem.store.games import Access, Topic
from tests.replay.playing import finished, imported, loaded, play, short

JSON = {"Accept": "application/json"}


@pytest.fixture
def database(sqlite):
    return sqlite


def link(page, pattern):
    return unescape(re.search(pattern, page.text)[1])


def test_links_alone_lead_from_the_opening_to_the_win(world):
    game = finished(world)
    page = world.guest.get(f"/games/{game}/replay")
    assert "<h2>The opening" in page.text
    page = world.guest.get(link(page, r'href="([^"]+)" data-leap="next"'))
    assert "<h2>Turn 1 " in page.text
    page = world.guest.get(link(page, r'href="([^"]+)" data-leap="last"'))
    assert "holds all three cards and wins" in page.text.partition('id="takeaway"')[0]


def test_each_turn_has_a_preview_picture_of_its_own(world):
    path = f"/games/{short(world)}/replay"
    pictures = set()
    for turn in (1, 2):
        page = world.guest.get(f"{path}?turn={turn}")
        assert link(page, r'og:url" content="([^"]+)"') == f"{BASE}{path}?turn={turn}"
        address = link(page, r'og:image" content="([^"]+)"')
        assert address.startswith(BASE)
        pictures.add(world.guest.get(address).data)
    assert len(pictures) == 2 and all(each.startswith(b"\x89PNG") for each in pictures)
    assert world.guest.get(f"{path}/position.svg?turn=1").text.startswith("<svg")


def test_bad_input_is_refused_with_its_cause(world):
    game = short(world)
    world.browser("ben").press(f"/games/{game}", "Resign")
    for query, status, cause in [
        ("?turn=x", 422, "“x” is not the number of a turn"),
        ("/step?turn=-1", 422, "“-1” is not the number of a turn"),
        ("/position.png?turn=9999", 404, "There is no turn 9999"),
        ("/try?turn=0", 422, "Nobody had a move to make in turn 0"),
        ("/try?turn=1&move=T3", 422, "T3"),
    ]:
        page = world.guest.get(f"/games/{game}/replay{query}")
        assert page.status_code == status and cause in page.text, query


def test_a_finished_private_game_stays_closed(world):
    game, anna = short(world, access=Access.PRIVATE), world.browser("anna")
    anna.press(f"/games/{game}", "Resign")
    for ending in ("", "/step", "/try", "/position.png", "/position.svg", "/animation"):
        assert anna.get(f"/games/{game}/replay{ending}").status_code == 200
        assert world.guest.get(f"/games/{game}/replay{ending}").status_code == 404


def test_an_import_is_marked_and_replays_like_its_game(world):
    game = finished(world, title="<b>Ours")
    path = imported(world, game)
    page = world.guest.get(path)
    assert "Imported and unrated" in page.text and "&lt;b&gt;Ours" in page.text
    assert "/games/" not in page.text
    for ending in ("/step?turn=3", "/try?turn=3"):
        here, there = (
            world.guest.get(base + ending, headers=JSON).json
            for base in (path, f"/games/{game}/replay")
        )
        assert here | {"html": ""} == there | {"html": ""}
    world.wait(days=31)
    assert world.guest.get(path).status_code == 404


def clearing_for_both(world):
    game = world.start("anna", "ben", "cleo")
    play(world, game, until=lambda state: len(state.waiting_for) > 1)
    return game


def test_a_pending_answer_and_its_order_change_nothing_in_the_replay(world):
    game = clearing_for_both(world)
    players = [world.browser(name) for name in ("anna", "ben", "cleo")]
    path = f"/games/{game}/replay/step?turn={loaded(world, game).last}"
    before = [player.get(path).json for player in players]
    assert 'class="clearing"' in before[0]["playback"]["last"]
    with world.site.writing() as tx:
        stored = log.lock(tx, game)
        seat = stored.seats[stored.state.waiting_for[0]]
        remarks.note(tx, seat, Topic.ORDER_PLAYED, "home all")
        advancing.decide(tx, seat, HOME_ALL)
    assert [player.get(path).json for player in players] == before


def test_table_talk_stands_where_it_was_said_for_the_players_only(world):
    game = clearing_for_both(world)
    with world.site.writing() as tx:
        stored = log.lock(tx, game)
        turn, waiting = stored.state.turn, stored.state.waiting_for
        advancing.decide(tx, stored.seats[waiting[0]], KEEP)
        remarks.say(tx, stored.seats[0], "<i>Stay!")
        while stored.state.clearing:
            advancing.decide(tx, stored.seats[stored.state.waiting_for[0]], KEEP)
        remarks.say(tx, stored.seats[1], "Now pass")
        advancing.decide(tx, stored.seats[stored.state.position.active], PASS)

    path = f"/games/{game}/replay"
    told = world.browser("cleo").get(f"{path}/step?turn={turn}").json["html"]
    assert re.search("a double.*&lt;i&gt;Stay!.*stayed on the ways.*Now pass.*passed", told, re.S)
    page = world.browser("anna").get(f"{path}?turn={turn}")
    assert "Now pass" in page.text and "Now pass" not in page.text.partition("<body")[0]
    assert "Now pass" not in world.browser("otto").get(f"{path}?turn={turn}").text
