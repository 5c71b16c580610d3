import re

import pytest

from harness.positions import position
from pbem.store.games import Access
from pbem.web.app import MAX_BODY, create_app
from tests.records.test_api import call, key_of

TITLE = "Hush<i>"


@pytest.fixture
def database(sqlite):
    return sqlite


def routes(world, method, having, **values):
    """Every route with all of the arguments `having`; its other arguments are filled in."""
    adapter, values = world.app.url_map.bind("localhost"), {"way": "out"} | values
    for rule in world.app.url_map.iter_rules():
        if method in rule.methods and rule.endpoint != "static" and having <= rule.arguments:
            filled = {name: values.get(name, 1) for name in rule.arguments} | (rule.defaults or {})
            yield adapter.build(rule.endpoint, filled, method=method)


def test_a_private_game_is_closed_to_outsiders_on_every_route(world):
    game = world.start("anna", "ben", title=TITLE, access=Access.PRIVATE, position=position())
    insider, outsider = world.browser("anna"), world.browser("otto")
    pages = list(routes(world, "GET", {"game_id"}, game_id=game))
    assert {f"/games/{game}/board.png", f"/api/v1/games/{game}"} <= set(pages)
    for path in pages:
        too_early = path == f"/api/v1/games/{game}/review"
        assert insider.get(path).status_code == (422 if too_early else 200), path
        assert outsider.get(path).status_code == 404, path
        assert world.guest.get(path).status_code in (303, 404), path
    for path in routes(world, "POST", {"game_id"}, game_id=game):
        if path.startswith("/api/"):
            key = key_of(world, "otto", arranges=True)
            assert call(world, key, path.removeprefix("/api/v1"), {}).status_code == 404, path
        else:
            assert outsider.submit(path).status_code == 404, path
    for path in routes(world, "GET", set(), game_id=game):
        assert b"Hush" not in outsider.get(path).data, path


def test_no_page_shows_an_address_or_the_seed_and_text_stays_text(world):
    world.seeds = iter(["the-secret-seed"])
    game = world.start("anna", "ben", title=TITLE, access=Access.OPEN)
    anna = world.browser("anna")
    anna.press(f"/games/{game}", "Invite", guests="cleo@example.org")
    anna.press("/settings", "Save", name="<i>A", language="en", time_zone="UTC")
    token = world.board(game).removeprefix("/m/")
    for path in routes(world, "GET", set(), game_id=game, token=token):
        page = anna.get(path)
        assert not re.search(rb"ben@|cleo@|the-secret-seed", page.data), path
        assert page.is_json or not re.search(rb"Hush<i>|<i>A", page.data), path


def test_every_form_that_uses_the_session_needs_its_token(world):
    game = world.start("anna", "ben")
    anna = world.browser("anna")
    by_token = ("/m/", "/orders/", "/unsubscribe/", "/invitation/", "/entry/", "/api/")
    forms = [p for p in routes(world, "POST", set(), game_id=game) if not p.startswith(by_token)]
    assert "/settings/revoke" in forms
    for path in forms:
        page = anna.client.post(path)
        assert page.status_code == 400 and "out of date" in page.text, path


def test_pages_forbid_inline_scripts_and_cookies_are_secure_under_https(world):
    world.with_settings(base_url="https://games.example.org")
    page = world.guest.get("/sign-in")
    assert "script-src 'self';" in page.headers["Content-Security-Policy"]
    assert {"Secure", "HttpOnly", "SameSite=Lax"} <= set(page.headers["Set-Cookie"].split("; "))


def test_a_body_past_the_limit_is_refused_with_the_limit(world):
    game = world.start("anna", "ben")
    page = world.play(game, "x" * MAX_BODY)
    assert page.status_code == 413 and "64 KB" in page.text


def test_guessing_tokens_is_throttled(world):
    codes = [world.guest.get(f"/m/guess{number}").status_code for number in range(125)]
    assert (codes[0], codes[-1]) == (404, 429)
    assert world.guest.get("/healthz").status_code == 200


@pytest.mark.parametrize(("proxies", "other_client_gets"), [(0, 429), (1, 404)])
def test_a_forwarded_address_counts_only_behind_a_declared_proxy(world, proxies, other_client_gets):
    world.with_settings(proxies=proxies)
    for number in range(121):
        world.guest.get("/m/guess", headers={"X-Forwarded-For": f"192.0.2.{number}, 203.0.113.1"})
    codes = [
        world.guest.get("/m/guess", headers={"X-Forwarded-For": f"203.0.113.{n}"}).status_code
        for n in (1, 2)
    ]
    assert codes == [429, other_client_gets]


@pytest.mark.parametrize(
    ("guesser", "same", "other"),
    [
        ("2001:db8::1", "2001:db8::ffff:2", "2001:db8:0:1::1"),
        ("::ffff:192.0.2.1", "192.0.2.1", "::ffff:192.0.2.2"),
    ],
)
def test_one_household_is_one_client_under_ipv6(world, guesser, same, other):
    def guess(address):
        return world.guest.get("/m/guess", environ_base={"REMOTE_ADDR": address}).status_code

    for _ in range(120):
        guess(guesser)
    assert (guess(same), guess(other)) == (429, 404)


def test_an_id_too_large_for_the_database_is_not_found(world):
    assert world.guest.get(f"/api/v1/games/{10**30}").json.keys() == {"error"}


def test_the_local_mailbox_exists_only_when_asked_for_and_only_for_this_machine(world):
    assert world.guest.get("/mailbox").status_code == 404
    client = create_app(world.site, local_mailbox=True).test_client()
    assert client.get("/mailbox", headers={"Host": "127.0.0.1:8000"}).status_code == 200
    for headers in ({"Host": "rebound.example.org"}, {"X-Forwarded-For": "203.0.113.9"}):
        assert client.get("/mailbox", headers=headers).status_code == 404
    assert client.get("/mailbox", environ_base={"REMOTE_ADDR": "203.0.113.9"}).status_code == 404
