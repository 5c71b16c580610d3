import os
import subprocess
import sys
from itertools import islice
from pathlib import Path

import pytest

from harness.contestants import Contestant, states
from harness.positions import position
from pbem.engine.board import PLACES
from pbem.engine.events import Ending
from pbem.engine.moves import KEEP, Answer, Touch
from pbem.engine.position import Player
from pbem.engine.stones import Stone
from pbem.engine.turn import play
from pbem.search.computer import Level, choose_clearing, choose_move
from tests.search.strategies import random_position

EASY, MEDIUM, STRONG, MASTER = Level
SERIOUS = (MEDIUM, STRONG, MASTER)


def decisions():
    crowded = [random_position(seed) for seed in range(4)]
    return [str(choose_move(before, level, 7)) for before in crowded for level in Level]


@pytest.mark.parametrize("level", Level)
def test_moves_and_answers_are_legal_at_any_table(level):
    for seed in range(6 if level is MASTER else 15):
        before = random_position(seed)
        move = choose_move(before, level, seed)
        assert play(before, move).move == move
        seat = before.seats[-1]
        for place in PLACES:
            answer = choose_clearing(before, seat, place, level)
            assert set(answer.fields) <= set(before.players[seat].on_ways(place))


@pytest.mark.parametrize("levels", [(EASY, EASY), (STRONG, MASTER), (EASY, MEDIUM) * 3])
def test_games_end(levels):
    *_, last = islice(states([Contestant.of(level) for level in levels], "ends"), 1000)
    assert last.end.ending is Ending.CARDS


def test_another_process_decides_alike():
    script = "from tests.search.test_computer import decisions; print(decisions())"
    printed = subprocess.check_output(
        [sys.executable, "-c", script],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONHASHSEED": "1"},
        text=True,
    )
    assert printed.strip() == str(decisions())


@pytest.mark.parametrize("level", Level)
def test_every_level_takes_a_card_that_lies_ready(level):
    for seed in range(5):
        assert Touch(3) in choose_move(position([336]), level, seed).steps


@pytest.mark.parametrize("level", SERIOUS)
def test_wins_by_two_touches(level):
    before = position([336, 635], stones=(3, 6, None), cards=("SAM",))
    assert play(before, choose_move(before, level, 0)).position.mover.has_won


@pytest.mark.parametrize("level", SERIOUS)
def test_goes_from_the_start_to_a_pot_with_a_stone(level):
    before = position(roll=(1, 5, 6), stones=(None, 2, None))
    assert 236 in play(before, choose_move(before, level, 0)).position.mover.fields


@pytest.mark.parametrize("level", [STRONG, MASTER])
def test_stops_a_rival_who_is_about_to_win_where_medium_helps_itself(level):
    before = position([300, 700], roll=(6, 9, 8), stones=(3, 7, None), cards=("BUK",))
    before = before.with_player(1, Player((336,), (Stone.ROL, Stone.SAM)))
    strong, medium = (play(before, choose_move(before, each, 0)) for each in (level, MEDIUM))
    assert 336 not in strong.position.players[1].fields
    assert 736 in medium.position.mover.fields


@pytest.mark.parametrize("level", Level)
def test_keeps_the_pot_of_a_needed_stone_in_a_clearing(level):
    assert choose_clearing(position([], [336], roll=(5, 5, 3)), 1, 3, level) == KEEP


@pytest.mark.parametrize("level", SERIOUS)
def test_sends_home_a_piece_that_waits_for_a_stone_which_nobody_needs(level):
    before = position([436], roll=(5, 5, 4), stones=(None, None, 5), cards=("BUK",))
    before = before.with_player(1, Player(cards=(Stone.BUK,)))
    assert choose_clearing(before, 0, 4, level) == Answer((436,))


@pytest.mark.parametrize("level", SERIOUS)
def test_answers_a_clearing_whose_roller_has_resigned(level):
    before = position([], [336], [], roll=(5, 5, 3)).with_player(0, Player(out=True))
    assert choose_clearing(before, 1, 3, level) == KEEP
