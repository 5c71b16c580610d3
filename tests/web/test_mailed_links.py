"""A mail program opens links in a browser of its own, where nobody or anybody is signed in."""

from urllib.parse import urlsplit

import pytest
from lxml import html

from harness import specimens
from harness.positions import position
from harness.world import BASE
from pbem.services.accounts import players
from pbem.store.games import Access
from tests.replay.playing import play
from tests.store.tables import rows

NEW = "new@example.org"


@pytest.fixture
def database(sqlite):
    return sqlite


def links(mail):
    anchors = html.fromstring(mail.part("html")).xpath("//a/@href")
    header = str(mail["List-Unsubscribe"] or "").strip("<>")
    return {link for link in (*mail.links(), *anchors, header) if link.startswith(BASE)}


def words(page):
    return html.fromstring(page.text).text_content()


def stored(world):
    """All but the suggestions, which whoever first needs them works out and stores."""
    tables = rows(world.site.database)
    return tables | {"asks": [ask._asdict() | {"suggestions": None} for ask in tables["asks"]]}


def all_mails(world):
    """Each link with its recipient's name. Among the games is a private one, played to its end."""
    specimens.every_kind(world)
    game = world.start("anna", "ben", title="Hush", access=Access.PRIVATE)
    world.work()
    play(world, game)
    world.work()
    found = {(link, mail.to.partition("@")[0]) for mail in world.sent for link in links(mail)}
    # The specimens' games begin at a position that was put there, and so have no replay.
    replay = f"{BASE}/games/{game}/replay"
    assert (replay, "ben") in found
    return {(link, name) for link, name in found if link == replay or "/replay" not in link}


def sign_in_from(world, browser, page, name):
    browser.press(page, "Mail me a link", address=f"{name}@example.org")
    return browser.press(world.last(name, "sign-in").link("/sign-in/"), "Sign in")


def test_every_link_of_every_mail_opens_for_anybody_or_says_how(world):
    found = sorted(all_mails(world))
    names = {name for _link, name in found} - {"anna.new"}
    browsers = {name: world.browser(name) for name in (*sorted(names), "otto")}
    browsers["anna.new"] = browsers["anna"]
    nobody, before = world.browser(), stored(world)
    for link, name in found:
        for browser in browsers[name], nobody, browsers["otto"]:
            page = browser.get(link)
            document, path = html.fromstring(page.text), urlsplit(link).path
            assert document.findtext(".//h1") not in ("Not found", "That did not work"), link
            if browser is not browsers[name] and not path.startswith(("/m/", "/orders/")):
                assert "Hush" not in page.text or path.startswith("/join/"), link
            if document.findtext(".//h1") == "Sign in" and not path.startswith("/sign-in"):
                assert browser is not browsers[name], link
                assert document.forms[0].fields["then"] == path
    assert stored(world) == before


def test_punctuation_that_sticks_to_a_link_is_dropped(world):
    anna = world.browser("anna")
    by_kind = {}
    for link, _name in sorted(all_mails(world)):
        parts = urlsplit(link)
        view, _arguments = world.app.url_map.bind("").match(parts.path)
        by_kind[view, parts.query.partition("=")[0]] = link
    assert {("move.page", "move"), ("orders.page", "order"), ("games.page", "")} <= set(by_kind)
    for link in by_kind.values():
        meant = anna.get(link)
        for stuck in ".", ").", "%3E", "%5D,", "%E2%80%9C!", "%20":
            page = anna.get(link + stuck)
            assert (page.status_code, words(page)) == (meant.status_code, words(meant)), link


@pytest.mark.parametrize("path", ["/nothing.", "/api/v1/games/1."])
def test_what_is_no_page_without_its_punctuation_is_not_found(world, path):
    assert world.guest.get(path).status_code == 404


def test_a_search_keeps_its_punctuation(world):
    assert world.guest.get("/archive?player=Jr.").status_code == 200


@pytest.mark.parametrize("signed_in", [None, "otto"])
def test_a_private_game_is_reached_by_signing_in_and_coming_back(world, signed_in):
    game = world.start("anna", "ben", title="Hush", access=Access.PRIVATE)
    world.browser("anna")
    browser = world.browser(signed_in)
    page = browser.get(world.last("anna", "start").link("/games/"))
    assert "private" in page.text and ("You are signed in as" in page.text) is bool(signed_in)
    missing = browser.get(f"/games/{game + 1}")
    assert words(missing) == words(page) and missing.status_code == page.status_code
    assert "Hush" in sign_in_from(world, browser, page, "anna").text


def test_programs_still_hear_that_a_game_is_not_found(world):
    assert world.guest.get("/games/9/record.txt").status_code == 404
    assert world.guest.get("/games/9", headers={"Accept": "application/json"}).status_code == 404


def test_a_host_who_is_asked_to_start_is_led_to_the_button(world):
    world.browser("anna").press("/games/new", guests="ben@example.org cleo@example.org")
    world.reply(world.last("ben", "invitation"), "accept")
    anna = world.browser()
    page = html.fromstring(anna.get(world.last("anna", "table").link("/games/")).text)
    (link,) = page.xpath("//main//a[starts-with(@href, '/sign-in')]/@href")
    anna.press(sign_in_from(world, anna, link, "anna"), "Start the game")
    assert world.game(1)["phase"] == "move"


def test_a_used_link_to_sign_in_leads_its_owner_on_and_offers_others_a_new_one(world):
    anna = world.browser()
    anna.press("/sign-in?then=/lobby", address="anna@example.org")
    link = world.last("anna").link("/sign-in/")
    anna.press(link, name="Anna")
    assert anna.get(link).request.path == "/lobby"
    elsewhere = world.browser()
    page = elsewhere.get(link)
    assert "already used" in page.text
    assert sign_in_from(world, elsewhere, page, "anna").request.path == "/lobby"


@pytest.mark.parametrize("path", ["/sign-in/", "/unsubscribe/", "/orders/"])
def test_somebody_else_who_is_signed_in_is_told_that_the_link_is_not_theirs(world, path):
    world.start("anna", "ben", position=position())
    anna, otto = world.browser("anna"), world.browser("otto")
    world.work()
    turn = world.last("anna", "turn")
    world.browser().press("/sign-in", address="anna@example.org")
    link = (world.last("anna") if path == "/sign-in/" else turn).link(path)
    assert "mailed to somebody else" in otto.get(link).text
    assert "mailed to somebody else" not in anna.get(link).text + world.guest.get(link).text


@pytest.fixture
def address_link(world):
    world.browser("anna").press("/settings", address=NEW)
    return world.last("new", "address").link("/address/")


def address_of_anna(world):
    with world.site.reading() as tx:
        return players.get(tx, 1).address


@pytest.mark.parametrize("signed_in", [None, "otto"])
def test_a_new_address_is_confirmed_by_way_of_the_old_one(world, address_link, signed_in):
    browser = world.browser(signed_in)
    page = browser.get(address_link)
    assert NEW in page.text and "anna@" not in page.text and 'name="address"' not in page.text
    page = browser.press(page, "Mail a link to my old address")
    assert "anna@" not in page.text and address_of_anna(world) == "anna@example.org"
    page = browser.press(world.last("anna", "sign-in").link("/sign-in/"), "Sign in")
    browser.press(page, "Use this address")
    assert address_of_anna(world) == NEW
    assert f"Your mail now goes to {NEW}" in browser.get(address_link).text


def test_a_mistyped_address_cannot_use_up_its_owners_sign_ins(world, address_link):
    stranger = world.browser()
    codes = [stranger.press(address_link).status_code for _ in range(12)]
    assert codes == [200] * 3 + [429] * 9
    assert "My games" in world.browser("anna").get("/").text


def test_signing_in_with_the_new_address_warns_and_blocks_nothing(world, address_link):
    anna = world.browser()
    anna.press("/sign-in", address=NEW)
    page = anna.get(world.last("new", "sign-in").link("/sign-in/"))
    assert "makes a second account" in page.text
    anna.press(page, name="Anna")
    anna.press(address_link, "Mail a link to my old address")
    anna.press(anna.press(world.last("anna", "sign-in").link("/sign-in/")), "Use this address")
    assert address_of_anna(world) == NEW


def test_a_second_account_that_has_played_must_be_deleted_first(world, address_link):
    first, second = world.browser("anna"), world.browser("new")
    second.press("/", "Easy")
    assert "delete it" in first.press(address_link, "Use this address").text
    second.press("/settings/delete", sure=True)
    first.press("/settings", address=NEW)
    first.press(world.last("new", "address").link("/address/"), "Use this address")
    assert address_of_anna(world) == NEW


def test_an_old_mails_link_to_the_orders_leads_on(world):
    world.start("anna", "ben", position=position())
    old = world.last("anna", "turn").link("/orders/")
    for _ in range(2):
        world.play(1, "pass")
    assert world.browser("anna").get(old).request.path == "/games/1"
    nobody = world.browser()
    page = nobody.get(old)
    assert "A newer mail has replaced" in page.text and 'name="clearing"' not in page.text
    assert "is on its way" in nobody.press(page, "Mail me the current link").text


def test_a_spent_link_of_a_private_game_leads_to_it_after_signing_in(world):
    world.start("anna", "ben", title="Hush", access=Access.PRIVATE, position=position())
    spent, anna = world.board(1), world.browser("anna")
    world.play(1, "pass")
    anna.press("/settings", "Sign out")
    (link,) = html.fromstring(anna.get(spent).text).xpath("//main//a[.='Sign in']/@href")
    assert "Hush" in sign_in_from(world, anna, link, "anna").text
