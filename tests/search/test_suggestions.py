import pytest

from harness.positions import position
from pbem.engine import board, notation
from pbem.engine.board import START, pot
from pbem.engine.moves import Touch, Walk
from pbem.engine.position import Player
from pbem.engine.stones import STONE_OF_PLACE, Stone
from pbem.engine.turn import play
from pbem.search.chances import MOVING_ROLLS, chance
from pbem.search.judge import moves
from pbem.search.judge.judging import installed
from pbem.search.line import Line
from pbem.search.lookahead import Effort
from pbem.search.purposes import Purposes
from pbem.search.suggestions import Idea, Suggestion, suggest
from pbem.search.touch import find_touch
from tests.search.strategies import random_position
from tests.search.winning import find_win

WITH_RIVAL = {Idea.DENY, Idea.KNOCK_OFF, Idea.PUSH_AWAY, Idea.GUARD, Idea.BLOCK}
WITHOUT_PLACE = {Idea.REGROUP, Idea.WAIT}


@pytest.fixture(scope="module")
def offers():
    shut_in = position([*range(333, 338), *range(433, 437)], [332, 338, 432, 437], roll=(9, 8, 7))
    positions = [*map(random_position, range(150)), shut_in]
    return [(before, suggest(before)) for before in positions]


@pytest.fixture(scope="module")
def named(offers):
    """Also moves that are not suggested, so that rare ideas come up whatever the judge likes."""
    found = [(before, each) for before, offer in offers for each in offer]
    for before, _ in offers[:40]:
        purposes, tried = Purposes(before), moves.search(before, installed(), Effort(1, 8, 2))
        found += [(before, Suggestion(line.move, *purposes.of(line))) for line, _ in tried[::2]]
    return found


def distance(player, place):
    origins = (*player.fields, START) if player.in_start else player.fields
    return min(board.distances(origin)[pot(place)] for origin in origins)


def hold(position, place):
    """The mover's pieces beside the pot, and how far off the nearest rival's piece is."""
    away = board.distances(pot(place))
    rivals = (position.players[seat] for seat in position.seats if seat != position.active)
    nearest = min((away[field] for each in rivals for field in each.fields), default=99)
    return sum(away[field] == 1 for field in position.mover.fields), nearest


def facts(before, suggestion):
    """What the documentation of each idea promises."""
    played, place, stone = play(before, suggestion.move), suggestion.place, suggestion.stone
    after, steps = played.position, suggestion.move.steps
    if suggestion.idea in WITHOUT_PLACE:
        return [place is None, bool(steps) == (suggestion.idea is Idea.REGROUP)]
    lies, needed = before.stone_on(place) is stone, stone in before.mover.needs
    nearer = distance(after.mover, place) < distance(before.mover, place)
    bound = lies or (place not in before.stones and STONE_OF_PLACE[place] is stone)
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
            return [len(left) < len(rival.on_ways(place)), bound, stone in rival.needs]
        case Idea.APPROACH:
            return [nearer, not on_pot, lies, needed]
        case Idea.PREPARE:
            return [nearer, place not in before.stones, STONE_OF_PLACE[place] is stone, needed]
        case Idea.GUARD:
            return [nearer, bound, not needed, stone in rival.needs]
        case Idea.SECURE:
            was, now = (hold(each, place) for each in (before, after))
            wanted = any(stone in before.players[seat].needs for seat in before.seats)
            safer = now[0] > was[0] or now[1] > was[1]
            return [pot(place) in before.mover.fields, on_pot, bound, wanted, safer]
        case Idea.GET_READY:
            more = chance(after, before.active, place) > chance(before, before.active, place)
            return [more, not nearer, lies, needed]
        case Idea.BLOCK:
            was, now = (chance(each, suggestion.rival, place) for each in (before, after))
            return [now < was, lies, stone in rival.needs]


@pytest.mark.parametrize("idea", Idea)
def test_each_move_does_what_its_idea_says(named, idea):
    examples = [(before, each) for before, each in named if each.idea is idea]
    assert examples
    for before, suggestion in examples:
        assert all(facts(before, suggestion)), (before, suggestion)
        assert (suggestion.rival is not None) == (idea in WITH_RIVAL)
        assert suggestion.rival != before.active
        assert suggestion.stone or idea in {Idea.KNOCK_OFF, *WITHOUT_PLACE}
        assert play(before, suggestion.move).position.mover.has_won == (idea is Idea.WIN)


@pytest.mark.parametrize(
    ("before", "move", "idea", "place"),
    [
        (position([336, 334], roll=(1, 8, 7)), "334-335", Idea.SECURE, 3),
        (position([336, 334], [335], stones=(4, 2, 1)), "334-335xS", Idea.SECURE, 3),
        (
            position([801], [800], roll=(1, 8, 7), cards=["BUK"]),
            "801-800xS S-517",
            Idea.PUSH_AWAY,
            8,
        ),
        (position([835], [834], roll=(1, 8, 7), cards=["BUK"]), "835-834xS", Idea.PUSH_AWAY, 8),
        (position([801], roll=(1, 8, 7), cards=["BUK"]), "801-800 S-517", Idea.GUARD, 8),
        (position([], roll=(1, 8, 7)), "S-310 S-316 S-917", Idea.APPROACH, 3),
        (position([], roll=(1, 8, 7)), "S-310 S-516 S-717", Idea.REGROUP, None),
    ],
)
def test_a_move_is_named_by_its_point_and_not_by_a_spare_die(before, move, idea, place):
    line = Line.begin(before)
    for step in notation.read(move).steps:
        routes = board.CLASSIC.routes(step.origin, step.landing)
        die = next(len(route) for route in routes if len(route) in line.dice)
        line = line.then((die, step.origin, step.landing, step.beam))
    assert Purposes(before).of(line)[:2] == (idea, place)


def test_up_to_five_moves_differ_from_each_other(offers):
    for before, offer in offers:
        outcomes = {play(before, each.move).position for each in offer}
        assert 1 <= len(outcomes) == len(offer) <= 5
        assert len({(each.idea, each.place) for each in offer}) == len(offer)


def test_a_win_comes_first(offers):
    for before, offer in offers:
        assert (offer[0].idea is Idea.WIN) == (find_win(before) is not None)


def test_every_needed_stone_in_reach_is_touched_by_some_move(offers):
    for before, offer in offers:
        steps = {step for each in offer for step in each.move.steps}
        for place in map(before.place_of, before.mover.needs):
            assert not (place and find_touch(before, place)) or Touch(place) in steps


def test_each_shows_the_chance_that_it_leaves_and_the_best_comes_first(offers):
    for before, offer in offers:
        left = (play(before, each.move).position for each in offer)
        judged = [installed().before_roll(each, each.active + 1)[each.active] for each in left]
        assert [each.chance for each in offer] == pytest.approx(judged, abs=1e-4)
        assert list(offer) == sorted(offer, key=lambda each: -each.chance)


def test_only_a_touch_may_throw_the_game_away_and_it_says_so(offers):
    for _, offer in offers:
        for each in offer:
            assert each.idea is Idea.TOUCH or not each.costly
            assert each.costly or offer[0].chance - each.chance < 0.081


def test_a_rival_on_the_pot_of_their_last_stone_comes_before_a_card():
    before = position([300, 936], roll=(6, 9, 8), stones=(3, 9, None))
    before = before.with_player(1, Player((336,), (Stone.ROL, Stone.SAM)))
    assert 336 not in play(before, suggest(before)[0].move).position.players[1].fields


def test_every_opening_roll_has_a_choice():
    for roll in {tuple(sorted(roll)): roll for roll in MOVING_ROLLS}.values():
        assert len(suggest(position(roll=roll))) >= 3


def test_two_cards_are_offered_in_one_move():
    both = suggest(position([336, 635], roll=(1, 3, 6), stones=(3, 6, None)))[0]
    assert {Touch(3), Touch(6)} <= set(both.move.steps)


def test_a_won_game_has_no_suggestions():
    assert suggest(position([336], cards=("BUK", "ROL", "SAM"))) == ()
