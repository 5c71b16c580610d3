"""The board's picture stands within the page, so a script's or a style's selector meets both."""

from collections import Counter

import pytest
from lxml import html

from harness.positions import position
from tests.replay.playing import play


@pytest.fixture
def database(sqlite):
    return sqlite


def hooks(elements):
    classes = {f".{name}" for each in elements for name in each.get("class", "").split()}
    return classes | {name for each in elements for name in each.attrib if name.startswith("data-")}


def test_the_board_and_its_pages_share_no_class_data_attribute_or_id(world):
    over = world.start("anna", "ben")
    play(world, over)
    running = world.start("anna", "ben", position=position([204, 336], [205]))
    clearing = world.start("anna", "ben", position=position([307]), then=(5, 5, 3))
    spent = world.board(clearing)
    world.play(clearing, "pass")
    paths = [
        *(f"/games/{over}{below}" for below in ("", "/replay?turn=9", "/replay/try?turn=1")),
        *(f"{world.board(running)}{query}" for query in ("", "?move=S-310+T3")),
        *(f"/games/{running}", spent, world.board(clearing, 0)),
        *("/learn", "/puzzles/enter", "/puzzles/which-rolls"),
    ]
    anna, of_board, of_page = world.browser("anna"), set(), set()
    for path in paths:
        page = html.fromstring(anna.get(path).text)
        inside = set(page.xpath("//svg[contains(@class, 'board')]/descendant-or-self::*"))
        assert inside, path
        of_board |= hooks(inside)
        of_page |= hooks(set(page.xpath("//*")) - inside)
        assert [id for id, count in Counter(page.xpath("//@id")).items() if count > 1] == [], path
    assert sorted(of_board & of_page) == []
