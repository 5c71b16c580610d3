from dataclasses import replace

import numpy as np
import pytest

from harness.positions import position
from pbem.engine.board import PLACES
from pbem.engine.moves import KEEP
from pbem.engine.position import Player
from pbem.engine.stones import Stone
from pbem.search.bits import bits_of
from pbem.search.judge import clearings, inputs
from pbem.search.judge.judging import WEIGHTS_FILE, Judge, installed
from pbem.search.judge.layouts import Batch, layout, order_of_play
from pbem.search.readiness import readiness
from tests.search.strategies import random_position

POSITIONS = [random_position(seed) for seed in range(60)]
READY = 31  # Among the features of a place.


def test_the_weights_are_small_and_hold_only_numbers():
    assert WEIGHTS_FILE.stat().st_size < 2_000_000
    assert {each.dtype for each in installed().weights.values()} == {np.dtype(np.float32)}


def test_chances_add_up_to_one_among_those_who_play():
    for each in POSITIONS:
        chances = installed().before_roll(each, each.active)
        assert sum(chances) == pytest.approx(1)
        assert [chance > 0 for chance in chances] == [not player.out for player in each.players]


def test_the_number_of_a_seat_does_not_matter():
    for each in POSITIONS[:20]:
        turned = replace(each, players=(*each.players[1:], each.players[0]))
        first, *others = installed().before_roll(each, each.active)
        roller = (each.active - 1) % len(each.players)
        assert installed().before_roll(turned, roller) == pytest.approx((*others, first))


def test_a_position_is_judged_alike_alone_and_among_many():
    layouts = [layout(each, each.seats) for each in POSITIONS if len(each.seats) == 3]
    alone = [installed().weigh([each])[0] for each in layouts]
    assert installed().weigh(layouts * 40) == pytest.approx(np.array(alone * 40), abs=1e-5)


def test_the_arrays_tell_the_same_chances_to_touch_as_the_plain_estimate():
    """They leave out one rare beam: onto a crossing, along the other circle."""
    gaps = []
    for each in POSITIONS:
        order = order_of_play(each, each.active)
        told = inputs.inputs(Batch.of([layout(each, order)])).places[READY, ..., 0]
        sides = [bits_of(each.players[seat].fields) for seat in order]
        for side, ready in zip(sides, told, strict=True):
            plain = dict(zip(PLACES, readiness(side, sum(sides) - side), strict=True))
            gaps += list([plain[place] for place in inputs.PLACES] - ready)
    assert min(gaps) > -1e-6 and np.mean(np.array(gaps) < 1e-6) > 0.97


@pytest.mark.parametrize("players", range(2, 7))
def test_cards_and_pots_count_at_every_table(players):
    def chance(*fields, cards=()):
        return installed().before_roll(position(fields, *[()] * (players - 1), cards=cards), 0)[0]

    two = ("ROL", "SAM")
    assert chance() == pytest.approx(1 / players, abs=0.1)
    assert chance() < chance(336) < chance(336, cards=["ROL"]) < chance(336, cards=two)
    # From the pot, a quarter of all rolls win on the spot.
    assert 1 - chance(336, cards=two) < 0.75 * (1 - chance(cards=two))
    assert chance(cards=("BUK", *two)) == 1


def test_a_clear_answer_is_no_real_choice_however_much_is_at_stake():
    before = position([336], roll=(5, 5, 3), cards=("ROL", "SAM"))
    assert clearings.sensible(before, 0, 3, installed()) == (KEEP, False)


def test_a_close_answer_is_a_real_choice_only_where_a_last_card_lies():
    indifferent = Judge({name: 0 * each for name, each in installed().weights.items()})

    def sensible(*cards):
        rival = Player(cards=tuple(map(Stone, cards)))
        before = position([305], roll=(5, 5, 3)).with_player(1, rival)
        return clearings.sensible(before, 0, 3, indifferent)

    assert sensible("ROL", "SAM") == (KEEP, True) and sensible("ROL") == (KEEP, False)
