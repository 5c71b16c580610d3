import json
from pathlib import Path

import pytest
from hypothesis import given, settings

from harness.exhaustive import can_touch_all
from harness.positions import position
from pbem.engine import position_json
from pbem.engine.moves import Touch
from pbem.engine.turn import play
from pbem.search.touch import find_touch
from tests.search.strategies import positions
from tests.search.winning import find_win

LINES = (Path(__file__).parents[1] / "engine" / "cases.jsonl").read_text("utf-8").splitlines()
CASES = [case for case in map(json.loads, LINES) if case["request"].get("ask") == "touch"]


def touches(before, place):
    """Whether the solver finds a touch. What it finds must pass the engine."""
    move = find_touch(before, place)
    if move:
        assert Touch(place) in play(before, move).move.steps
    return move is not None


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_agrees_with_the_reference_cases(case):
    before = position_json.load(case["request"]["position"])
    assert touches(before, case["request"]["place"]) == (case["answer"]["move"] is not None)


@settings(max_examples=30)
@given(positions)
def test_agrees_with_trying_all_steps(before):
    for place in before.roll:
        assert touches(before, place) == can_touch_all(before, [place])


@settings(max_examples=150)
@given(positions)
def test_wins_by_several_touches_agree_with_trying_all_steps(before):
    places = [before.place_of(stone) for stone in before.mover.needs]
    move = find_win(before)
    if move:
        assert play(before, move).position.mover.has_won
    if len(places) > 1:
        assert (move is not None) == can_touch_all(before, places)


def test_needs_the_die_of_the_place():
    assert find_touch(position([236], roll=(1, 3, 6)), 2) is None


def test_prefers_the_shortest_move():
    assert str(find_touch(position([341, 212], roll=(1, 3, 7)), 3)) == "341-336 T3"


def test_beams_a_rival_out_of_the_way_of_another_piece():
    before = position([300, 340], [332, 338], roll=(6, 3, 4), stones=(3, None, None))
    assert str(find_touch(before, 3)) == "340-332xS 300-336 T3"


ALL_OUT = [136, 215, 236, 336, 436, 536, 636, 735, 836]


def test_touches_another_stone_first_to_get_a_piece_into_the_start():
    before = position(ALL_OUT, roll=(7, 4, 2), stones=(4, 7, None))
    assert str(find_touch(before, 7)) == "T4 S-215x736 T7"


def test_does_not_go_on_after_a_touch_that_wins():
    before = position(ALL_OUT, roll=(7, 4, 2), stones=(4, 7, None), cards=("ROL", "SAM"))
    assert find_touch(before, 7) is None


def test_wins_with_three_touches():
    before = position([136, 336, 636], roll=(1, 3, 6), stones=(3, 6, 1))
    assert play(before, find_win(before)).position.mover.has_won
