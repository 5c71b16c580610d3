from itertools import chain, count, islice, pairwise

from hypothesis import given
from hypothesis import strategies as st

from pbem.competition.league import divisions, exchanged, next_season

TWO_OF_SIX = [[1, 2, 3, 4, 5, 6], [11, 12, 13, 14, 15, 16]]


def members(season):
    return [set(division) for division in season]


def earned_levels(ranked):
    earned = {each: level for level, division in enumerate(ranked) for each in division}
    for level, (upper, lower) in enumerate(pairwise(ranked)):
        places = exchanged(len(upper), len(lower))
        earned |= dict.fromkeys(upper[-places:], level + 1) | dict.fromkeys(lower[:places], level)
    return earned


def test_a_field_that_stays_the_same_only_exchanges_places():
    for size in range(3, 201):
        first = divisions(range(size), 2)
        assert list(chain(*first)) == list(range(size))
        assert len(first) == 1 if size <= 9 else {len(each) for each in first} <= {5, 6, 7, 8}
        second = next_season(first, (), [], 2)
        levels = {each: level for level, division in enumerate(second) for each in division}
        assert levels == earned_levels(first)


def test_two_go_down_and_two_come_up():
    assert members(next_season(TWO_OF_SIX, (), [], 2)) == [
        {1, 2, 3, 4, 11, 12},
        {5, 6, 13, 14, 15, 16},
    ]


def test_a_gap_is_filled_from_below_and_a_newcomer_starts_at_the_bottom():
    assert members(next_season(TWO_OF_SIX, {2}, [99], 2)) == [
        {1, 3, 4, 11, 12, 13},
        {5, 6, 14, 15, 16, 99},
    ]


def test_three_newcomers_to_a_full_division_get_one_of_their_own():
    assert next_season([range(8)], (), [20, 21, 22], 2) == [list(range(8)), [20, 21, 22]]


def test_a_league_that_grows_by_one_each_season_keeps_its_divisions_small():
    season = divisions(range(3), 4)
    for newcomer in range(3, 60):
        season = next_season(season, (), [newcomer], 4)
        assert all(3 <= len(division) <= 9 for division in season)


@given(st.integers(3, 60), st.randoms(use_true_random=True))
def test_nobody_ends_below_what_they_earned_however_the_field_changes(size, random):
    season, strangers = divisions(range(size), 2), count(size)
    for _ in range(6):
        ranked = [random.sample(division, len(division)) for division in season]
        leaving = random.choice([0, 0.1, 0.6, 1])
        leavers = {each for each in chain(*ranked) if random.random() < leaving}
        newcomers = list(islice(strangers, random.choice([0, 1, 2, 5, 30])))
        season = next_season(ranked, leavers, newcomers, 2)
        ladder, earned = list(chain(*season)), earned_levels(ranked)
        assert sorted(ladder) == sorted({*earned, *newcomers} - leavers)
        assert ladder[len(ladder) - len(newcomers) :] == newcomers
        assert all(min(3, len(ladder)) <= len(division) <= 12 for division in season)
        for level, division in enumerate(season):
            for each in set(division) - set(newcomers):
                makes_up_a_new_one = each in ranked[-1][-2:] and len(division) == 3
                assert level <= earned[each] + makes_up_a_new_one
