from collections import Counter
from itertools import chain, combinations
from math import ceil

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pbem.competition.round_robin import MOST_AT_ONCE, games_each, rounds

AT_ONCE = st.none() | st.integers(1, 25)


def spread(counts):
    counts = list(counts)
    return max(counts) - min(counts)


@settings(max_examples=50)
@given(st.integers(2, 24), st.sampled_from([2, 3, 4]), AT_ONCE)
@example(200, 2, None)
@example(200, 3, None)
@example(200, 4, 4)
@example(9, 3, 1)
@example(16, 4, 1)
def test_all_meet_evenly_within_the_limit_and_share_the_seats(count, table_size, at_once):
    entrants = range(1000, 1000 - 3 * count, -3)
    schedule = rounds(entrants, table_size, at_once)
    tables = list(chain(*schedule))
    seats = min(count, table_size)
    assert {len(set(table)) for table in tables} == {seats}
    met = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    assert len(met) == count * (count - 1) // 2 and spread(met.values()) <= 1
    assert Counter(chain(*tables)) == dict.fromkeys(entrants, games_each(count, table_size))
    for seat in range(seats):
        sitting = Counter(table[seat] for table in tables)
        assert sitting.keys() == set(entrants) and spread(sitting.values()) <= 1
    for tables in schedule:
        assert max(Counter(chain(*tables)).values()) <= min(at_once or 99, MOST_AT_ONCE)


@given(st.integers(3, 45), st.integers(1, MOST_AT_ONCE))
def test_pairs_meet_once_in_the_fewest_rounds(count, at_once):
    schedule = rounds(range(count), 2, at_once)
    games = count * (count - 1) // 2
    assert sum(map(len, schedule)) == games
    assert len(schedule) == ceil(games / (count * at_once // 2))
    assert spread(map(len, schedule)) <= count


@pytest.mark.parametrize(
    ("count", "table_size"), [(7, 3), (9, 3), (13, 3), (15, 3), (21, 3), (13, 4), (16, 4), (40, 4)]
)
def test_where_all_can_meet_exactly_once_they_do(count, table_size):
    assert games_each(count, table_size) * (table_size - 1) == count - 1


@pytest.mark.parametrize(("count", "table_size", "expected"), [(9, 3, 4), (16, 4, 5)])
def test_a_square_field_plays_one_game_at_a_time_without_a_rest(count, table_size, expected):
    assert len(rounds(range(count), table_size, 1)) == expected


def test_one_table_plays_until_each_has_begun():
    assert rounds([7, 8, 9], 3, None) == [[(7, 8, 9), (8, 9, 7), (9, 7, 8)]]
    assert rounds([7, 8], 4, 1) in ([[(7, 8)], [(8, 7)]], [[(8, 7)], [(7, 8)]])


def test_all_at_once_is_cut_into_like_rounds():
    assert [len(tables) for tables in rounds(range(22), 2, None)] == [121, 110]


def test_the_search_gives_the_same_every_time():
    assert rounds(range(14), 4, 2) == rounds(range(14), 4, 2)


def test_one_alone_has_no_games():
    assert rounds([1], 2, None) == [] and games_each(1, 2) == 0


def test_no_game_at_once_is_refused():
    with pytest.raises(ValueError, match="at least one game"):
        rounds(range(4), 2, 0)
