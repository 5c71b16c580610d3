import re
from html import unescape
from xml.etree import ElementTree

import pytest
from sqlalchemy import event

from harness.positions import position
from pbem.render.pictures.palette import PLAYERS
from pbem.services.archive import signatures
from pbem.store.games import Access
from pbem.web.archive import chart
from tests.archive.playing import rename, signed_in, won

PAGES = ("/archive", "/archive?show=running", "/players", "/players/1", "/back-of-the-board")


@pytest.fixture
def database(sqlite):
    return sqlite


def test_rows_lead_to_the_replay_or_the_running_game(world):
    finished, running = won(world, "anna", "ben"), world.start("anna", "ben")
    assert f'href="/games/{finished}/replay"' in world.guest.get("/archive").text
    assert f'href="/games/{running}"' in world.guest.get("/archive?show=running").text


def test_a_forms_empty_fields_are_dropped_from_the_address(world):
    page = world.guest.get("/archive?title=a+b&player=&since=&players=3&sort=")
    assert page.location == "/archive?title=a+b&players=3"


def test_a_mangled_address_is_refused_with_its_cause(world):
    causes = {
        "sort=best": "“best”: choose newest, oldest, longest, shortest, closest or comeback.",
        "players=7": "“players” cannot be “7”: choose 2, 3, 4, 5 or 6.",
        "ending=%00x": "“ending” cannot be “x”",
        "since=1.3.2027": "“since” must be a day like 2027-03-01",
        "until=0001-01-01": "“until” must be a day like",
        "since=2027-03-02&until=2027-03-01": "lies after its last",
        f"title={'x' * 61}": "“title” has at most 60 characters",
        "title=%25_": "Punctuation alone",
        "show=running&winner=anna": "A running game has no winner",
        f"after=1.{10**20}": "“after” in this address names no page",
        "after=1.1&before=2.2": "“before” in this address names no page",
    }
    for arguments, cause in causes.items():
        page = world.guest.get(f"/archive?{arguments}")
        assert page.status_code == 422 and cause in page.text, arguments
    assert world.guest.get("/back-of-the-board?after=x").status_code == 422
    assert "This page is empty" in world.guest.get("/archive?after=5.5&utm_source=x").text


def test_names_titles_and_searches_stay_text(world):
    won(world, "anna", "ben", title="<i>T")
    world.start("anna", "ben", title="<i>T")
    rename(world, "anna", "<i>A")
    rename(world, "ben", "<i>B")
    for path in (*PAGES, "/archive?player=<i>", "/archive?winner=<i>X", "/archive?sort=<i>"):
        page = world.guest.get(path).text
        assert "&lt;i&gt;" in page and "<i>" not in page, path


def test_private_games_change_no_page_for_an_outsider(world):
    won(world, "ben", "anna")
    otto = signed_in(world, "otto")
    paths = (*PAGES, "/archive?player=anna", "/archive?winner=anna")

    def pages():
        """Without the random values that a form gets each time it is shown."""
        random = r'name="(once|csrf_token)" value="[^"]*"'
        return [re.sub(random, "", otto.get(path).text) for path in paths]

    before = pages()
    won(world, "anna", "ben", access=Access.PRIVATE)
    world.start("anna", "ben", access=Access.PRIVATE)
    assert pages() == before
    assert "1 private game, and won 1" in signed_in(world, "anna").get("/players/2").text


def test_no_pages_number_of_queries_grows_with_its_rows(world, request):
    def add(number):
        won(world, f"winner{number}", "anna", "bot:easy", title="Club")
        won(world, "anna", f"loser{number}", title="Club", access=Access.PRIVATE)
        world.start("anna", f"other{number}")

    def measure(path):
        queries.clear()
        return anna.get(path).text.count('href="/players/'), len(queries)

    anna, queries = signed_in(world, "anna"), []
    counting = world.site.database.engine, "before_cursor_execute", lambda *_: queries.append(1)
    event.listen(*counting)
    request.addfinalizer(lambda: event.remove(*counting))
    paths = (*PAGES, "/archive?title=club&player=anna&sort=longest&since=2027-01-01")
    add(0)
    few = {path: measure(path) for path in paths}
    for number in range(1, 5):
        add(number)
    for path, (rows, count) in few.items():
        more_rows, same_count = measure(path)
        assert more_rows > rows > 0 and same_count == count > 0, path


def test_the_back_of_the_board_is_dated_and_paged(world, monkeypatch):
    monkeypatch.setattr(signatures, "PAGE_SIZE", 1)
    won(world, "anna", "ben")
    world.wait(days=1)
    won(world, "ben", "anna")
    german = world.browser(language="de")
    first = german.get("/back-of-the-board").text
    second = german.get(unescape(re.search(r'rel="next" href="([^"]+)"', first)[1])).text
    assert ">Ben<" in first and "2. März 2027" in first and ">Anna<" not in first
    assert ">Anna<" in second and "1. März 2027" in second and 'rel="next"' not in second


def test_a_thumbnail_is_light_and_cached_as_far_as_it_may_be(world):
    def thumbnail(game, **headers):
        return anna.get(f"/games/{game}/thumbnail.svg", headers=headers)

    anna = signed_in(world, "anna")
    running = world.start("anna", "ben", position=position((101, 102), (305,)))
    picture = thumbnail(running)
    fills = [shape.get("fill") for shape in ElementTree.fromstring(picture.data)]
    assert (fills.count(PLAYERS[0].fill), fills.count(PLAYERS[1].fill)) == (2, 1)
    assert len(picture.data) < 4000
    assert thumbnail(running, **{"If-None-Match": picture.headers["ETag"]}).status_code == 304
    public, private = won(world, "anna", "ben"), won(world, "anna", "ben", access=Access.PRIVATE)
    assert thumbnail(public).cache_control.public and thumbnail(public).cache_control.max_age
    assert thumbnail(private).cache_control.private and picture.cache_control.no_cache
    assert world.guest.get(f"/games/{private}/thumbnail.svg").status_code == 404


@pytest.mark.parametrize("ratings", [(1000, 1000), (1000, 1138, 926), (-40, 2500, 2499)])
def test_a_chart_holds_its_line_between_a_few_round_levels(ratings):
    plotted = chart.plot(ratings)
    assert [plotted.line[0][0], plotted.line[-1][0]] == [0, 100]
    (bottom, _), *between, (top, _) = plotted.levels
    assert len(between) <= 3
    read_off = [top - depth / 100 * (top - bottom) for _, depth in plotted.line]
    assert read_off == pytest.approx(ratings, abs=3)
    assert bottom <= min(ratings) and max(ratings) <= top
