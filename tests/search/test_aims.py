import random

import pytest

from harness.positions import position
from pbem.engine import board, notation, steps
from pbem.engine.moves import Touch, Walk
from pbem.engine.turn import Turn, play
from pbem.search.aims import MOST_WAYS, ways


def written(turn, aim):
    return [str(way) for way in ways(turn, aim)]


def reached(position, aim):
    return aim in position.mover.fields


def reachable(position, dice, aim):
    """By trying every step through the engine."""
    after = ((steps.apply(position, s), d) for d in dice for s in steps.legal_steps(position, d))
    return any(reached(each, aim) or reachable(each, dice - {die}, aim) for each, die in after)


def crowded(rng, roll):
    """Around two neighbouring places, where pieces meet; sometimes with nobody in the start."""
    fields = rng.sample(sorted(board.WAYS[2] | board.WAYS[3]), 14)
    own = rng.choice([1, 3, 9])
    return position(fields[:own], fields[9:], roll=roll)


def test_the_authors_way_to_a_pot_is_found():
    turn = Turn.begin(position([], roll=(1, 5, 6)))
    assert "S-210 S-210x200 200-236" in written(turn, 236)


def test_the_shortest_way_comes_first_and_is_not_repeated_with_a_needless_step():
    turn = Turn.begin(position([200, 618], roll=(1, 5, 6)))
    first, *others = written(turn, 236)
    assert first == "200-236" and not any(first in other for other in others)


def test_a_rival_is_sent_home_or_else_far_from_every_pot():
    turn = Turn.begin(position([231, 205], [233, 207], roll=(2, 5, 9)))
    assert written(turn, 233)[0] == "231-233xS"
    assert written(turn, 207)[0] == "205-207x212"


def test_a_way_goes_on_from_the_steps_taken_so_far():
    begun = play(position([203], roll=(2, 3, 6)), notation.read("203-200"))
    assert written(begun, Touch(2)) == ["200-236 T2"]
    assert written(begun, Touch(3)) == []


def test_a_way_that_gives_up_a_pot_with_a_stone_comes_last():
    turn = Turn.begin(position([236, 231], [233], roll=(2, 3, 9)))
    assert written(turn, 233)[0] == "231-233xS"


@pytest.mark.parametrize("seed", range(12))
def test_every_way_is_legal_and_none_is_missed(seed):
    rng = random.Random(seed)
    start = crowded(rng, rng.sample(range(1, 10), 3))
    first = next(s for die in start.roll for s in steps.legal_steps(start, die))
    whole, begun = Turn.begin(start), Turn.begin(start).then(first)
    for turn in whole, begun:
        for aim in {236, 336, *turn.position.players[1].fields} - {*turn.position.mover.fields}:
            found = ways(turn, aim)
            assert len(found) <= MOST_WAYS
            for way in found:
                done = turn
                for step in way.steps:
                    done = done.then(step)
                assert reached(done.position, aim) and isinstance(way.steps[-1], Walk)
            if turn is begun:
                possible = any(reachable(turn.position, dice, aim) for dice in turn.spare)
                assert bool(found) == possible, aim


def test_a_rival_is_reached_in_three_steps():
    turn = Turn.begin(position([], [238], roll=(1, 4, 5)))
    assert "S-210 S-210x200 200-238xS" in written(turn, 238)
