import json
import re
import runpy
from itertools import islice
from pathlib import Path

import pytest

from harness.positions import position
from pbem.engine import Game, outcomes, position_json
from pbem.search import winning_chances
from pbem.search.judge import clearings
from pbem.search.judge.judging import installed

MANUAL = (Path(__file__).parents[2] / "docs" / "library.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1]


def at(*fields, **more):
    return Game.from_json(position_json.dump(position(*fields, **more)))


def clearing(**more):
    """Both seats have pieces on the ways of place 3."""
    told = at([305, 336], [310]).position | {"roll": [1, 1, 3]}
    return {"phase": "clear", "waiting_for": [0, 1], "position": told} | more


def test_the_manuals_example_plays_a_game_and_beats_chance(tmp_path, capsys):
    assert len(EXAMPLE.splitlines()) <= 30
    (tmp_path / "duel.py").write_text(EXAMPLE)
    runpy.run_path(str(tmp_path / "duel.py"), run_name="__main__")
    printed = capsys.readouterr().out
    assert printed.endswith("Seat 0 has won.\n") and re.search("keep|home", printed)


def test_the_manual_names_all_that_a_game_offers():
    offered = {name for name in vars(Game) if not name.startswith("_")} - {"state", "seed"}
    assert offered == set(re.findall(r"`[gG]ame\.(\w+)", MANUAL))


@pytest.mark.parametrize("fields", [([], []), ([336], [213])])
def test_there_is_one_legal_move_for_each_position_that_can_result(fields):
    game = at(*fields)
    moves = list(game.moves())
    assert len(moves) == outcomes.count(game.state.position)
    tried = moves[:: len(moves) // 500]
    assert len({json.dumps(game.position_after(move)) for move in tried}) == len(tried)
    lengths = [len(move.split()) for move in moves]
    assert moves[0] == "pass" and lengths == sorted(lengths) and lengths[-1] == 3


def test_moves_go_on_from_a_beginning():
    game = at()
    first, *longer = game.moves("s – 110", steps=1)
    assert first == "S-110" and "S-110 S-216" in longer
    assert all(re.fullmatch(r"S-110 \S+", move) for move in longer)
    assert list(game.moves("S-110", steps=0)) == ["S-110"]
    assert list(game.moves(steps=1)) == list(islice(game.moves(), len(list(game.moves(steps=1)))))


def test_a_seed_decides_the_dice_and_playing_changes_no_game():
    game = Game.start(3, seed=1)
    before = game.position
    assert game.play("pass") == Game.start(3, seed="1").play("pass") != game
    assert game.position == before != Game.start(3, seed=2).position


def test_a_clearing_is_answered_seat_by_seat_beginning_with_the_decisions_own():
    game = Game.from_json({"seat": 1, "game": clearing()})
    assert (game.phase, game.seat, list(game.moves())) == ("clear", 1, ["keep", "home 310"])
    game = game.play("home all")
    assert game.seat == 0 and game.position["players"][1]["fields"] == [310]
    assert list(game.moves()) == ["keep", "home 305", "home 336", "home 305 336"]
    assert [each["fields"] for each in game.play("home 305").position["players"]] == [[336], []]


def test_a_clearing_is_read_after_its_roller_has_resigned():
    told = clearing()
    told["position"]["players"].append({"fields": [], "cards": [], "out": True})
    told["position"]["active"] = 2
    game = Game.from_json(told)
    assert list(winning_chances(game, ["keep"])) == ["keep"]
    assert game.play("keep").play("keep").position["active"] == 0


def test_the_judge_weighs_for_the_seat_that_decides():
    game = Game.from_json({"seat": 1, "game": clearing()})
    own = clearings.answers(game.state.position, 1, 3, installed())
    expected = {str(each.answer): each.chance for each in own}
    assert winning_chances(game, game.moves()) == pytest.approx(expected)

    told = at([], [336], active=1).position
    told["players"][1]["cards"] = ["ROL", "SAM"]
    game = Game.from_json(told)
    chances = winning_chances(game, ["pass", "T3"])
    assert chances["pass"] < chances["T3"] == 1
    assert chances["pass"] == pytest.approx(installed().before_roll(game.state.position, 0)[1])
    over = game.play("T3")
    assert (over.phase, over.winner, over.seat) == ("over", 1, None)
    assert winning_chances(over, over.moves()) == {}
    with pytest.raises(ValueError, match="game over"):
        over.play("pass")


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda: Game.start(7, seed=1), "2 to 6 players, not 7"),
        (lambda: at().play("S-110 200-201"), r"step 2, 200-201, is illegal \(no piece\)"),
        (lambda: at().play("keep"), "move expected"),
        (lambda: at().position_after("hello"), "not understood"),
        (lambda: at().moves("S-999"), "unknown field"),
        (lambda: at().play(None), "A move is text"),
        (lambda: winning_chances(at(), "pass"), "several moves"),
        (lambda: Game.from_json(clearing()).play("home 310"), "no piece on 310"),
        (lambda: Game.from_json(clearing()).moves("keep"), "no steps"),
        (lambda: Game.from_json(clearing(position=at().position)), "Only a double"),
        (lambda: Game.from_json({"seat": 4, "game": clearing()}), "nothing to answer"),
        (lambda: Game.from_json(clearing(phase="open")), "no decision"),
        (lambda: Game.from_json(clearing(rule_set="classic-9")), "only the rule set"),
        (lambda: Game.from_json({}), '"players" must be a list'),
        (lambda: Game.from_json("{}"), "parsed"),
    ],
)
def test_a_mistake_is_named(attempt, words):
    with pytest.raises((ValueError, TypeError), match=words):
        attempt()
