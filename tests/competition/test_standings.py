from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pbem.competition.results import Result
from pbem.competition.standings import ALL_PLAY_ALL, SWISS, TieBreak, standings

ENTRANTS = list(range(7))


@st.composite
def any_result(draw):
    table = draw(st.lists(st.sampled_from(ENTRANTS), min_size=1, max_size=4, unique=True))
    winners = draw(st.lists(st.sampled_from(table), unique=True))
    return Result(tuple(table), tuple(winners), tuple(draw(st.integers(0, 3)) for _ in table))


def wins(*tables):
    return [Result(table, table[:1]) for table in tables]


def values(tie_break, results, entrants=ENTRANTS):
    return {line.entrant: line.tie_breaks[0] for line in standings(entrants, results, [tie_break])}


@pytest.mark.parametrize(
    ("table", "winners", "points"),
    [
        ((1, 2), (2,), [0, 2]),
        ((1, 2, 3, 4), (1,), [4, 0, 0, 0]),
        ((1, 2, 3), (1, 3), [Fraction(3, 2), 0, Fraction(3, 2)]),
        ((1, 2), (), [0, 0]),
        ((1,), (1,), [2]),
        ((1,), (), [2]),
    ],
)
def test_the_winners_share_a_point_for_each_player(table, winners, points):
    assert [Result(table, winners).points(each) for each in table] == points


@pytest.mark.parametrize(
    "fields", [((), ()), ((1, 1), ()), ((1, 2), (3,)), ((1, 2), (1, 1)), ((1, 2), (1,), (3,))]
)
def test_a_result_that_cannot_be_is_refused(fields):
    with pytest.raises(ValueError):
        Result(*fields)


@given(st.lists(any_result(), max_size=12), st.sampled_from([ALL_PLAY_ALL, SWISS]), st.randoms())
def test_lines_add_the_results_up_and_are_ranked_without_ties(results, tie_breaks, random):
    lot = random.sample(ENTRANTS, len(ENTRANTS))
    lines = standings(lot, results, tie_breaks)
    assert [line.rank for line in lines] == list(range(1, 8))
    keys = [(line.points, line.tie_breaks, -lot.index(line.entrant)) for line in lines]
    assert keys == sorted(keys, reverse=True)
    for line in lines:
        assert line.points == sum(result.points(line.entrant) for result in results)
        assert line.games == sum(line.entrant in result.table for result in results)
        assert line.wins == sum(result.points(line.entrant) > 0 for result in results)
    assert standings(lot, results[::-1], tie_breaks) == lines


def test_of_two_who_are_level_the_winner_of_their_game_leads():
    results = wins((2, 1), (1, 3), (1, 4), (2, 3), (4, 2), (3, 4))
    lines = standings([1, 2, 3, 4], results, ALL_PLAY_ALL)
    assert [(line.entrant, line.tie_breaks[0]) for line in lines] == [
        (2, 2),
        (1, 0),
        (3, 2),
        (4, 0),
    ]


def test_a_win_counts_the_losers_points_and_a_shared_win_its_share():
    results = [*wins((1, 2), (2, 3), (2, 4)), Result((2, 5), (2, 5))]
    beaten = values(TieBreak.BEATEN, results)
    assert (beaten[1], beaten[5], beaten[2]) == (5, Fraction(5, 2), Fraction(1, 2))


def test_an_empty_seat_counts_as_an_opponent_with_ones_own_points():
    assert values(TieBreak.OPPONENTS, wins((1,), (2, 3), (1, 2)))[1] == 4 + 2
    assert values(TieBreak.OPPONENTS, wins((1, 2), (3, 4, 5)))[1] == 0 + 2


def test_the_points_of_one_who_has_left_still_count_for_their_opponents():
    assert values(TieBreak.OPPONENTS, wins((9, 1), (9, 2)), entrants=[1, 2]) == {1: 4, 2: 4}


def test_a_bye_does_not_lower_the_cards():
    results = [Result((1, 2), (1,), (3, 1)), Result((2, 3), (3,), (2, 3)), Result((1,), (1,))]
    cards = values(TieBreak.CARDS, results)
    assert (cards[1], cards[2], cards[4]) == (3, Fraction(3, 2), 0)
