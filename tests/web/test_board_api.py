import re
import zlib
from dataclasses import replace
from itertools import pairwise
from urllib.parse import urljoin
from xml.etree import ElementTree

import pytest

from harness.positions import position, random_game
from harness.scenes import crowded
from pbem.engine import events, notation, steps, turn
from pbem.render.pictures import svg
from pbem.render.pictures.scene import Scene
from pbem.render.table import Sitter
from pbem.services.board import playback
from pbem.store.games import Access


@pytest.fixture
def database(sqlite):
    return sqlite


def draft(world, link, move=None):
    query = {} if move is None else {"move": move}
    return world.guest.get(
        f"{link}/draft", query_string=query, headers={"Accept": "application/json"}
    )


def pieces(picture):
    found = ElementTree.fromstring(picture).findall(".//*[@class='piece']")
    return {int(piece.get("data-field")): int(piece.get("data-seat")) for piece in found}


def test_a_draft_offers_exactly_the_engines_steps_and_changes_nothing(world):
    start = position([204, 207, 336], [205, 333])
    game = world.start("anna", "ben", position=start)
    before = world.game(game)
    answer = draft(world, world.board(game)).json
    offered = set(answer["touches"]) | {
        f"{origin}-{field}{beam}"
        for origin, landings in answer["walks"].items()
        for field, landing in landings.items()
        for beam in [f"x{target}" for target in landing["beams"]] or [""]
    }
    assert offered == {str(step) for die in start.roll for step in steps.legal_steps(start, die)}
    assert world.game(game) == before


def test_a_draft_tells_what_is_spent_and_shows_the_result(world):
    link = world.board(world.start("anna", "ben", position=position([204], [205])))
    answer = draft(world, link, "204 - 205 x 200").json
    assert (answer["move"], answer["spent"]) == ("204-205x200", [1])
    assert answer["remark"] == "2 dice are waived."
    assert pieces(answer["picture"]) == {205: 0, 200: 1}
    assert [motion["route"] for motion in answer["motions"]] == [["204", "205"], ["205", "200"]]


def test_a_step_that_fits_two_dice_leaves_both_open(world):
    link = world.board(world.start("anna", "ben", position=position([331], roll=(5, 1, 7))))
    answer = draft(world, link, "331-336").json
    assert (answer["spent"], answer["maybe_spent"]) == ([], [5, 7])


@pytest.mark.parametrize(
    ("typed", "reason"), [("204-207", "in the way"), ("keep", "not a clearing"), ("", "No move")]
)
def test_a_draft_that_is_not_legal_is_refused_with_the_reason(world, typed, reason):
    link = world.board(world.start("anna", "ben", position=position([204], [205])))
    answer = draft(world, link, typed)
    assert answer.status_code == 422
    assert reason in answer.json["error"]


def test_a_clearings_draft_keeps_the_others_answers_secret(world):
    game = world.start("anna", "ben", position=position([305, 618], [307]), then=(5, 5, 3))
    world.play(game, "pass")
    world.play(game, "home all", seat=1)
    answer = draft(world, world.board(game, 0), "home 305").json
    assert answer["clearable"] == ["305"]
    assert pieces(answer["picture"]) == {618: 0, 307: 1}
    assert pieces(world.guest.get(f"/games/{game}/film?after=0").json["last"])[307] == 1


def test_a_private_game_is_closed_to_a_spent_token_and_to_followers(world):
    game = world.start("anna", "ben", access=Access.PRIVATE, position=position())
    link = world.board(game)
    assert world.guest.get(f"{link}/film").status_code == 200
    world.play(game, "pass")
    for path, status in [
        (f"{link}/draft", 409),
        (f"{link}/film", 409),
        (f"/games/{game}/pulse", 404),
        (f"/games/{game}/film", 404),
    ]:
        assert world.guest.get(path).status_code == status
    assert world.browser("anna").get(f"/games/{game}/pulse").status_code == 200


def test_pulse_and_playback_change_with_the_game_and_not_with_the_language(world):
    game = world.start("anna", "bot:easy", position=position([204]))
    pulse = f"/games/{game}/pulse"
    before, shown = world.guest.get(pulse).json, world.guest.get(f"/games/{game}/film").json
    assert world.browser(language="de").get(pulse).json == before
    assert shown["frames"] == []
    world.play(game, "204-207")
    assert world.guest.get(pulse).json != before
    (frame,) = world.guest.get(shown["next"]).json["frames"]
    assert frame["motions"][0]["route"] == ["204", "205", "206", "207"]
    assert world.guest.get(f"/games/{game}/film?after=soon").status_code == 422


@pytest.mark.parametrize("seed", range(3))
def test_a_playback_begins_with_the_position_that_the_game_was_in(seed):
    course = list(random_game(seed, players=3, actions=60))
    for earlier, progress in pairwise(course):
        if any(isinstance(event, events.Joined | events.Resigned) for event in progress.events):
            continue
        after = progress.state.position
        table = tuple(Sitter(str(seat), seat % 6) for seat in range(len(after.players)))
        shown = playback.leading_to(Scene(after, table), progress.events)
        assert shown.first == svg.layers(Scene(earlier.state.position, table, to_move=False))


def test_the_move_page_transfers_under_150_kb(world):
    """Six players with every piece out, after a round of moves, and without Brotli."""
    full = replace(crowded(seed=1).position, roll=(1, 3, 6), active=0)
    game = world.start("anna", *["bot:medium"] * 5, position=full)
    world.play(game, "pass")
    world.work()
    while world.game(game)["phase"] == "clear":
        world.play(game, "keep", seat=0)
        world.work()
    link = world.board(game)
    sizes, wanted = {}, [link, f"{link}/film"]
    for url in wanted:
        if url in sizes:
            continue
        response = world.guest.get(url, headers={"Accept-Encoding": "gzip, deflate"})
        assert response.status_code == 200
        sizes[url] = len(response.data)
        text = "" if response.mimetype == "image/png" else decoded(response)
        named = re.findall(r'(?:<link [^>]*href=|src=|^import .* from )"([^"]+)"', text, re.M)
        wanted += [urljoin(url, each) for each in named]
        response.close()
    assert {"/static/board.css", "/static/board/stage.js"} <= sizes.keys()
    assert sum(sizes.values()) < 150_000


def decoded(response):
    data = response.data
    # 47 lets zlib tell gzip from deflate by the header.
    return (zlib.decompress(data, 47) if response.content_encoding else data).decode()


def test_a_playback_walks_the_way_of_the_die_that_was_rolled_for_that_move():
    played = turn.play(position([331], roll=(7, 3, 6)), notation.read("331-336"))
    now = replace(played.position, roll=(5, 3, 6), active=1)
    happened = [events.Rolled(0, (7, 3, 6), events.Purpose.TURN), events.Moved(0, played.deeds)]
    (frame,) = playback.leading_to(Scene(now, (Sitter("A", 0), Sitter("B", 1))), happened).frames
    assert len(frame.motions[0].route) == 1 + 7
