from itertools import combinations

import pytest

from pbem.engine import board, steps
from pbem.engine.board import START


def test_there_are_297_fields():
    assert len(board.FIELDS) == 297


@pytest.mark.parametrize(("other", "written"), [(214, 110), (222, 102), (114, 910), (122, 902)])
def test_a_crossing_has_two_names(other, written):
    assert board.canonical(other) == written


@pytest.mark.parametrize("place", board.PLACES)
def test_the_authors_distances_hold(place):
    assert board.distances(START)[board.gate(place)] == 11
    assert board.distances(board.gate(place))[board.pot(place)] == 6
    assert board.distances(START)[place * 100 + 2] == 9


def test_the_authors_pairs_of_dice_beam_a_piece_onto_a_gate():
    def reached(die):
        return {
            field
            for field in board.FIELDS
            for path in steps.routes(START, field)
            if len(path) == die
        }

    pairs = {pair for pair in combinations(range(1, 10), 2) if reached(pair[0]) & reached(pair[1])}
    assert pairs == {(1, 5), (2, 6), (3, 7), (4, 8), (5, 9), (2, 4)}


def test_neighbours_lie_next_to_each_other_on_a_circle():
    assert board.neighbours(200) == {201, 223, 231, 241}
    assert board.neighbours(910) == {909, 911, 113, 115}
    assert board.neighbours(START) == set()
