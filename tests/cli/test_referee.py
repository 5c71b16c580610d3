import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from pbem.cli import main
from pbem.cli.referee import MAX_LINE, answer

CASES = Path(__file__).parents[1] / "engine" / "cases.jsonl"
POSITION = {
    "players": [{"fields": [200, 336], "cards": ["BUK"]}, {"fields": [], "cards": []}],
    "stones": {"BUK": None, "ROL": 3, "SAM": 9},
    "active": 0,
    "roll": [1, 3, 6],
}


def ask(**request):
    return answer(json.dumps({"position": POSITION} | request).encode())


@pytest.mark.parametrize(
    "case", [json.loads(line) for line in CASES.read_text().splitlines()], ids=lambda c: c["name"]
)
def test_the_rule_cases_agree(case):
    request, expected = case["request"], case["answer"]
    given = ask(**request)
    if "error" in expected:
        assert given["error"]
    elif "steps" in expected:
        assert {die: sorted(steps) for die, steps in given["steps"].items()} == expected["steps"]
    elif expected.get("move"):
        after = ask(ask="play", position=request["position"], move=given["move"])["position"]
        assert request["place"] not in after["stones"].values()
    else:
        assert given == expected


def test_a_players_pieces_count_as_alike():
    assert ask(ask="count") == {"count": 27390}


@pytest.mark.parametrize("level", ["easy", "medium", "strong", "master"])
def test_a_computer_player_chooses_a_legal_move(level):
    assert "position" in ask(ask="play", move=ask(ask="choose", level=level)["move"])


def test_chances_add_up_and_a_seat_that_is_out_has_none():
    gone = {"fields": [], "cards": [], "out": True}
    position = POSITION | {"players": [gone, *POSITION["players"]], "active": 1}
    out, ahead, behind = ask(ask="chances", position=position)["chances"]
    assert out == 0 and ahead > 0.7 and ahead + behind == pytest.approx(1)
    assert ask(ask="chances")["chances"] == pytest.approx([ahead, behind])


def test_a_roll_that_wins_leaves_no_other_chance_and_one_suggestion():
    winner = {"fields": [336], "cards": ["BUK", "SAM"]}
    position = POSITION | {"players": [winner, POSITION["players"][1]]}
    assert ask(ask="chances", position=position) == {"chances": [1, 0]}
    assert ask(ask="suggest", position=position) == {"moves": ["T3"]}


def test_a_resigned_seat_keeps_its_number():
    gone = {"fields": [], "cards": [], "out": True}
    position = POSITION | {"players": [gone, *POSITION["players"]], "active": 1}
    assert ask(ask="play", move="pass", position=position)["position"] == position


@pytest.mark.parametrize(
    "change",
    [
        {"players": POSITION["players"][:1]},
        {"players": [{"fields": [[200]], "cards": []}] * 2},
        {"players": [{"fields": [], "cards": [{}]}] * 2},
        {"players": [{"fields": [110], "cards": []}, {"fields": [214], "cards": []}]},
        {"active": 2},
        {"active": True},
        {"roll": [1, 3]},
        {"roll": [1.0, 3, 6]},
        {"stones": {"BUK": 10, "ROL": 3, "SAM": 9}},
        {"stones": []},
    ],
)
def test_an_impossible_position_is_an_error(change):
    assert list(ask(ask="steps", position=POSITION | change)) == ["error"]


def test_a_bad_line_gets_an_error_and_the_next_is_read():
    good = json.dumps({"ask": "play", "move": "T3", "position": POSITION}).encode()
    bad = [b"", b"\xff", b"[]", b"[" * 50_000, b'{"ask": []}', b"x" * (3 * MAX_LINE)]
    result = CliRunner().invoke(main, ["referee"], input=b"\n".join([*bad, good]))
    answers = [json.loads(line) for line in result.output.splitlines()]
    assert ["error" in each for each in answers] == [True] * len(bad) + [False]
