"""A name that runs right to left must not reorder the line around it."""

import json
import re
from html import unescape

import pytest

from harness.positions import position
from pbem.store.games import Access

NAME, TITLE = "דנה", "משחק"
FENCED = re.compile(r'<bdi>.*?</bdi>|\u2068.*?\u2069|value="[^"]*"', re.S)


@pytest.fixture
def database(sqlite):
    return sqlite


def bare(text):
    left = FENCED.sub("", unescape(text))
    return re.findall(f".{{0,60}}(?:{NAME}|{TITLE}).{{0,20}}", left)


def test_no_page_writes_a_name_or_title_bare(world):
    dana = world.browser("dana")
    dana.press("/settings", "Save", name=NAME, language="en", time_zone="UTC")
    dana.press(
        "/games/new", "Create the game", title=TITLE, access="open", guests="cleo@example.org"
    )
    start = position([204, 336], [207, 136], cards=["ROL", "SAM"])
    running = world.start("dana", "ben", title=TITLE, access=Access.OPEN, position=start)
    spent = world.board(running)
    dana.press(f"/games/{running}", "Send", say="Shalom")
    world.play(running, "204-207x200")
    while world.game(running)["phase"] == "clear":
        world.play(running, "keep")
    over = world.start("dana", "ben", title=TITLE, position=start)
    world.play(over, "T3")
    logged = world.start("dana", "ben", title=TITLE)  # A replay needs a log from the beginning.
    world.play(logged, "keep" if world.game(logged)["phase"] == "clear" else "pass")
    world.work()
    asked = world.board(running)
    paths = [
        *("/", "/lobby", "/archive", "/archive?show=running", "/back-of-the-board", "/players"),
        *("/players/1", "/settings", "/games/1", f"/games/{running}", f"/games/{over}"),
        *(f"/games/{over}/dice", f"/games/{running}/notes", f"/games/{logged}/replay?turn=1"),
        *(spent, asked, asked.replace("/m/", "/orders/")),
        world.last("cleo", "invitation").link("/invitation/"),
    ]
    pages = {path: dana.get(path) for path in paths}
    assert {path: page.status_code for path, page in pages.items()} == dict.fromkeys(paths, 200)
    texts = {path: page.text for path, page in pages.items()}
    texts["draft"] = json.dumps(dana.get(f"{asked}/draft").json, ensure_ascii=False)
    assert sum(NAME in text for text in texts.values()) > 12
    assert {path: bare(text) for path, text in texts.items() if bare(text)} == {}
