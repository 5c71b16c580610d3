import pytest

from harness.positions import position
from pbem.engine import board
from pbem.engine.board import START, pot
from pbem.engine.moves import Touch, Walk
from pbem.engine.stones import STONE_OF_PLACE
from pbem.engine.turn import play
from pbem.search.chances import MOVING_ROLLS
from pbem.search.suggestions import Idea, suggest
from pbem.search.touch import find_touch
from tests.search.strategies import random_position
from tests.search.winning import find_win

WITH_RIVAL = {Idea.DENY, Idea.KNOCK_OFF, Idea.PUSH_AWAY, Idea.GUARD}


@pytest.fixture(scope="module")
def offers():
    return [(before, suggest(before)) for before in map(random_position, range(250))]


def distance(player, place):
    origins = (*player.fields, START) if player.in_start else player.fields
    return min(board.distances(origin)[pot(place)] for origin in origins)


def facts(before, suggestion):
    """What the documentation of each idea promises."""
    played, place, stone = play(before, suggestion.move), suggestion.place, suggestion.stone
    after, steps = played.position, suggestion.move.steps
    lies, needed = before.stone_on(place) is stone, stone in before.mover.needs
    nearer = distance(after.mover, place) < distance(before.mover, place)
    on_pot = pot(place) in after.mover.fields
    rival = None if suggestion.rival is None else before.players[suggestion.rival]
    match suggestion.idea:
        case Idea.WIN:
            return [after.mover.has_won, steps[-1] == Touch(place), lies]
        case Idea.TOUCH:
            return [Touch(place) in steps, lies, needed]
        case Idea.DENY:
            return [Touch(place) in steps, lies, not needed, stone in rival.needs]
        case Idea.TAKE_POT:
            wanted = any(stone in before.players[seat].needs for seat in before.seats)
            return [on_pot, nearer, lies, after.stone_on(place) is stone, wanted]
        case Idea.KNOCK_OFF:
            home = any(step == Walk(step.origin, pot(place), START) for step in steps)
            return [pot(place) in rival.fields, on_pot, home, lies]
        case Idea.PUSH_AWAY:
            left = after.players[suggestion.rival].on_ways(place)
            return [len(left) < len(rival.on_ways(place)), lies, stone in rival.needs]
        case Idea.APPROACH:
            return [nearer, not on_pot, lies, needed]
        case Idea.PREPARE:
            return [nearer, place not in before.stones, STONE_OF_PLACE[place] is stone, needed]
        case Idea.GUARD:
            bound = lies or STONE_OF_PLACE[place] is stone
            return [nearer, bound, not needed, stone in rival.needs]


@pytest.mark.parametrize("idea", Idea)
def test_each_move_does_what_its_idea_says(offers, idea):
    examples = [(before, each) for before, offer in offers for each in offer if each.idea is idea]
    assert examples
    for before, suggestion in examples:
        assert all(facts(before, suggestion)), (before, suggestion)
        assert (suggestion.rival is not None) == (idea in WITH_RIVAL)
        assert suggestion.rival != before.active
        assert suggestion.stone or idea is Idea.KNOCK_OFF
        assert play(before, suggestion.move).position.mover.has_won == (idea is Idea.WIN)


def test_up_to_five_moves_differ_from_each_other_and_from_passing(offers):
    for before, offer in offers:
        outcomes = {play(before, each.move).position for each in offer} - {before}
        assert 1 <= len(outcomes) == len(offer) <= 5
        assert len({(each.idea, each.place) for each in offer}) == len(offer)


def test_a_win_comes_first(offers):
    for before, offer in offers:
        assert (offer[0].idea is Idea.WIN) == (find_win(before) is not None)


def test_every_needed_stone_in_reach_is_touched_by_the_leading_moves(offers):
    for before, offer in offers:
        leading = [each for each in offer if each.idea in (Idea.WIN, Idea.TOUCH)]
        assert list(offer[: len(leading)]) == leading
        steps = {step for each in leading for step in each.move.steps}
        for place in map(before.place_of, before.mover.needs):
            assert not (place and find_touch(before, place)) or Touch(place) in steps


def test_every_opening_roll_has_a_choice():
    for roll in {tuple(sorted(roll)): roll for roll in MOVING_ROLLS}.values():
        assert len(suggest(position(roll=roll))) >= 3


def test_two_cards_are_offered_in_one_move():
    both = suggest(position([336, 635], roll=(1, 3, 6), stones=(3, 6, None)))[0]
    assert {Touch(3), Touch(6)} <= set(both.move.steps)


def test_a_won_game_has_no_suggestions():
    assert suggest(position([336], cards=("BUK", "ROL", "SAM"))) == ()
