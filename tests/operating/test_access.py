"""Who gets into the operator's pages, and what those never show."""

import re
from hashlib import sha256
from html import unescape

import pytest
from lxml import html
from sqlalchemy import select

from pbem.store.columns import Base
from pbem.store.games import Game
from tests.operating import furnishing
from tests.operating.helpers import api_key, contents

FIELDS = {"address": "eve@example.org", "guests": "eve@example.org", "language": "en", "holder": 2}
# A refused form may leave its number, or be counted.
UNCOUNTED = ("submissions", "tallies")


@pytest.fixture
def database(sqlite):
    return sqlite


def routes(world):
    """All below /operator, wherever they were added, and all of its blueprint."""
    found = [
        (method, re.sub("<id:[^>]*>", "2", re.sub("<any[^>]*>", "out", rule.rule)))
        for rule in world.app.url_map.iter_rules()
        if "operat" in rule.rule + world.app.view_functions[rule.endpoint].__module__
        for method in rule.methods - {"OPTIONS"}
    ]
    assert len(found) >= 30
    return found


def stored(world):
    return {name: rows for name, rows in contents(world).items() if name not in UNCOUNTED}


@pytest.mark.parametrize("who", ["anonymous", "player", "key", "former", "blocked", "moved"])
def test_nobody_else_gets_in(world, pbem, who):
    olga = furnishing.operator(world)
    furnishing.fill(world)
    browser, headers = world.browser(), {}
    if who == "player":
        browser = world.browser("anna")
    elif who == "key":
        headers = api_key(world, "olga")
    elif who == "former":
        pbem("operators", "add", "anna@example.org")
        browser = world.browser("anna")
        assert browser.get("/operator").status_code == 200
        pbem("operators", "remove", "anna@example.org")
    elif who == "blocked":
        browser = olga
        pbem("block", "olga@example.org")
    elif who == "moved":
        pbem("readdress", "olga@example.org", "other@example.org")
        browser = world.browser("other")
    csrf = html.fromstring(browser.get("/sign-in").text).forms[0].fields["csrf_token"]
    before = stored(world)

    # A refused or outdated form is answered with its page, which must be guarded as well.
    bodies = [{"csrf_token": csrf}, {"csrf_token": csrf, "once": "1"}, {"once": "2"}, {}]
    for method, path in routes(world):
        for body in bodies if method == "POST" else [{}]:
            answer = browser.client.open(path, method=method, data=FIELDS | body, headers=headers)
            is_sent_away = answer.status_code == 303 and answer.location.startswith("/sign-in")
            assert is_sent_away or answer.status_code in (400, 403, 422), (method, path)
            assert answer.mimetype == "text/html"
            assert not re.search("operating|(?<!eve)@example.org", answer.text), (method, path)
    assert stored(world) == before
    assert "/operator" not in browser.get("/").text


def test_an_operator_has_one_entry_and_needs_the_forms_token(world):
    olga = furnishing.operator(world)
    assert olga.get("/").text.count('href="/operator') == 1
    for method, path in routes(world):
        if method == "POST":
            assert olga.client.post(path, data=FIELDS).status_code == 400


def test_an_operator_may_sign_in_where_others_need_an_invitation(world):
    world.with_settings(invite_only=True)
    assert furnishing.operator(world).get("/operator").request.path == "/operator"


def secrets(world):
    rows = contents(world)
    return {
        getattr(row, column).lower()
        for name, table in Base.metadata.tables.items()
        for column in filter(re.compile(r"\w*token|key|seed|digest").fullmatch, table.c.keys())
        for row in rows[name]
        if isinstance(getattr(row, column), str)
    }


def test_no_page_or_list_shows_a_token_a_seed_or_a_private_note(world, pbem):
    olga = furnishing.operator(world)
    furnishing.fill(world)
    with world.site.writing() as tx:  # A test's own seeds are as short as a game's number.
        for game in tx.db.scalars(select(Game)):
            game.seed = sha256(game.seed.encode()).hexdigest()
    hidden = secrets(world)
    private = [furnishing.NOTE, furnishing.OWN_TITLE, furnishing.UNREPORTED]
    assert len(hidden) > 40 and all(each in str(contents(world)) for each in private)

    pages, to_visit = {}, {"/operator", "/operator/games?q=anna"}
    while to_visit:
        page = olga.get(path := to_visit.pop())
        assert page.status_code == 200, path
        pages[path] = page
        links = html.fromstring(page.text).xpath("//a/@href[starts-with(., '/operator')]")
        to_visit |= set(links) - pages.keys()
    reached = {world.app.url_map.bind("").match(page.request.path)[0] for page in pages.values()}
    rules = world.app.url_map.iter_rules()
    assert reached == {r.endpoint for r in rules if "/operator" in r.rule and "GET" in r.methods}

    texts = {path: unescape(page.text) for path, page in pages.items()}
    for command in ("mail list", "mail log", "mail log in", "players", "games", "reports list"):
        texts[command] = pbem(*command.split())
    # Half a token is too much.
    parts = {each[at : at + 13] for each in hidden for at in range(len(each) - 12)}
    for where, text in texts.items():
        assert [
            each for each in parts | {*map(str.lower, private)} if each in text.lower()
        ] == [], where
    for where in ("/operator/mail", "/operator/mail/in", "/operator/games", "/operator/reports"):
        assert "[hidden]" in texts[where], where
