from dataclasses import replace
from fractions import Fraction
from statistics import mean

from harness.positions import position
from pbem.engine.position import Player
from pbem.search.chances import MOVING_ROLLS, chance, touching_rolls
from pbem.search.line import Line
from pbem.search.readiness import readiness
from pbem.search.threats import gravest, threats
from pbem.search.touch import find_touch
from tests.search.strategies import random_position


def test_a_piece_on_the_pot_needs_only_the_number():
    assert len(MOVING_ROLLS) == 162
    assert chance(position([336]), 0, 3) == Fraction(1, 3)


def test_no_roll_touches_from_the_start():
    assert touching_rolls(position(), 0, 3) == ()


def test_no_chance_without_a_stone():
    assert chance(position([436]), 0, 4) == 0


def test_no_chance_after_resigning():
    before = position([], [], []).with_player(2, Player(out=True))
    assert chance(before, 2, 3) == 0


def test_rolls_are_those_with_which_that_seat_finds_a_touch():
    before = position([334], [300, 305, 212])
    found = [r for r in MOVING_ROLLS if find_touch(replace(before, active=1, roll=r), 3)]
    assert 0 < len(found) < 54
    assert list(touching_rolls(before, 1, 3)) == found


def test_readiness_is_close_to_the_exact_chance():
    errors = []
    for before in map(random_position, range(100)):
        line = Line.begin(before)
        estimates = readiness(line.own, line.rivals)
        for place in filter(None, before.stones):
            errors.append(abs(estimates[place - 1] / 3 - chance(before, before.active, place)))
    assert mean(errors) < 0.02


def test_all_rolls_at_once_agree_with_the_solver_roll_by_roll():
    for before in map(random_position, range(40)):
        for place in filter(None, before.stones):
            found = [roll for roll in MOVING_ROLLS if find_touch(replace(before, roll=roll), place)]
            assert list(touching_rolls(before, before.active, place)) == found


def test_the_gravest_threat_is_the_first_of_all():
    for before in map(random_position, range(40)):
        assert gravest(before, before.seats) == next(iter(threats(before, before.seats)), None)
