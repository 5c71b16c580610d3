"""What a step reads and keeps. How long it takes is measured by `bench.replay`."""

import re
import tracemalloc
from dataclasses import replace

import pytest
from sqlalchemy import event

from harness import long_games
from harness.positions import random_game
from pbem.engine import events
from pbem.services.base.shelf import Shelf
from pbem.services.games import log, remarks
from pbem.services.replay import timeline
from pbem.services.replay.chronicles import Chronicle
from tests.replay.playing import loaded


@pytest.fixture
def database(sqlite):
    return sqlite


def bytes_read(world, client, url):
    """From the database, by this one request."""
    engine, sizes = world.site.database.engine, []

    def counting(_cursor, row):
        sizes.append(len(repr(row)))
        return row

    def watch(_connection, cursor, *_more):
        cursor.row_factory = counting

    event.listen(engine, "before_cursor_execute", watch)
    assert client.get(url).status_code == 200
    event.remove(engine, "before_cursor_execute", watch)
    return sum(sizes)


@pytest.mark.parametrize("view", ["/step", "", "/position.svg", "/try"])
def test_a_step_reads_no_more_of_a_long_game_than_of_a_short_one(world, view):
    anna = world.browser("anna")
    for paths in zip(long_games.finished(world, 20), long_games.finished(world, 200), strict=True):
        for path in paths:
            anna.get(path)
        short, long = (bytes_read(world, anna, f"{path}{view}?turn=10") for path in paths)
        assert 0 < long < 1.2 * short


def test_of_a_game_that_goes_on_only_the_news_are_read(world):
    game = world.start("anna", "ben")
    long_games.play_on(world, game, 200)
    whole = bytes_read(world, world.guest, f"/games/{game}/replay/step?turn=200")
    long_games.play_on(world, game, 201)
    assert bytes_read(world, world.guest, f"/games/{game}/replay/step?turn=201") < whole / 20


@pytest.mark.parametrize("seed", range(4))
def test_a_chronicle_that_grew_action_by_action_is_the_one_made_at_once(seed):
    public, grown = [], None
    for progress in random_game(seed, 2 + seed, 80):
        heard = (each for each in progress.events if not isinstance(each, events.Answered))
        more = list(enumerate(heard, len(public)))
        public += more
        grown = grown.extended(more) if grown else Chronicle.of(timeline.of(more, "classic-1"))
    turns = timeline.of(public, "classic-1")
    assert grown == Chronicle.of(turns) and tuple(grown) == turns


def test_kept_turns_hide_neither_a_new_name_nor_the_end(world):
    game = world.start("anna", "ben")
    path = f"/games/{game}/replay/step?turn=1"
    assert "still being played" in world.guest.get(path).text
    world.player("ben", name="Benedikt")
    assert "Benedikt" in world.guest.get(path).text
    world.browser("anna").press(f"/games/{game}", "Resign")
    assert "resigned" in world.guest.get(path).text


def test_the_shelf_holds_no_more_than_its_size_however_many_games_are_watched(world):
    games = [world.start("anna", "ben") for _ in range(8)]
    for game in games:
        long_games.play_on(world, game, 40)
    first = list(loaded(world, games[0]).turns)
    world.site = replace(world.site, shelf=Shelf(30_000))
    tracemalloc.start()
    try:
        assert sum(loaded(world, game).turns.size for game in games) > 50_000
        own = [tracemalloc.Filter(True, "*/services/replay/chronicles.py")]
        kept = tracemalloc.take_snapshot().filter_traces(own)
    finally:
        tracemalloc.stop()
    assert 10_000 < sum(trace.size for trace in kept.traces) <= 30_000
    assert list(loaded(world, games[0]).turns) == first


def test_the_story_of_a_long_game_is_told_in_chapters_that_leave_nothing_out(world):
    game, anna = world.start("anna", "ben"), world.browser("anna")
    for turn in (50, 51, 120):
        long_games.play_on(world, game, turn)
        with world.site.writing() as tx:
            remarks.say(tx, log.lock(tx, game).seats[1], f"said in {turn}")
    url, pages = f"/games/{game}/replay", []
    while url:
        pages.append(anna.get(url).text.partition('id="story"')[2])
        on = re.search(r'href="([^"#]+)#story">Read on', pages[-1])
        url = on and on[1].replace("&amp;", "&")
    told = [re.findall(r'<h3><a [^>]*data-turn="(\d+)"', page) for page in pages]
    assert [int(turn) for turns in told for turn in turns] == list(range(121))
    assert [re.findall(r"said in (\d+)", page) for page in pages] == [["50"], ["51"], ["120"]]
