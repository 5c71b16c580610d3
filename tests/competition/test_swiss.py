from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations
from math import ceil
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbem.competition import swiss
from pbem.competition.results import Result
from pbem.competition.standings import SWISS, standings

TABLE_SIZES = st.sampled_from([2, 3, 4])
SEEDS = st.integers(0, 10_000)


def next_round(active, results, table_size):
    ranking = [line.entrant for line in standings(active, results, SWISS)]
    tables = swiss.pair(ranking, results, table_size)
    assert sorted(each for table in tables for each in table) == sorted(active)
    assert len(tables) == ceil(len(active) / table_size)
    assert max(map(len, tables)) - min(map(len, tables)) <= 1
    return tables


def played(count, table_size, seed, rounds=None):
    random, results = Random(seed), []
    for _ in range(rounds or swiss.round_count(count, table_size)):
        tables = next_round(range(count), results, table_size)
        results += [Result(table, (random.choice(table),)) for table in tables]
    return results


def meetings(tables):
    return Counter(pair for table in tables for pair in combinations(sorted(table), 2))


def seatings(players, sizes):
    if not sizes:
        yield []
    for size in set(sizes):
        others = list(sizes)
        others.remove(size)
        for fellows in combinations(players[1:], size - 1):
            for rest in seatings([each for each in players[1:] if each not in fellows], others):
                yield [(players[0], *fellows), *rest]


@settings(max_examples=40)
@given(st.integers(3, 40), TABLE_SIZES, SEEDS)
def test_nobody_meets_twice_and_at_most_one_wins_every_game(count, table_size, seed):
    results = played(count, table_size, seed)
    assert set(meetings(result.table for result in results).values()) == {1}
    if swiss.suits(count, table_size):
        assert sum(line.wins == line.games for line in standings(range(count), results, ())) <= 1


@pytest.mark.parametrize("table_size", [2, 3, 4])
def test_the_largest_field_has_no_repeat_and_takes_turns_at_beginning(table_size):
    tables = [result.table for result in played(199, table_size, seed=1)]
    assert set(meetings(tables).values()) == {1}
    surplus = Counter(table[0] for table in tables)
    for table in tables:
        surplus.subtract(dict.fromkeys(table, Fraction(1, len(table))))
    assert max(map(abs, surplus.values())) <= Fraction(3, 2)
    assert max(Counter(each for t in tables if len(t) < table_size for each in t).values()) == 1


@pytest.mark.parametrize("table_size", [2, 3, 4])
def test_the_rounds_can_thin_every_suitable_field_out_to_one(table_size):
    for count in range(3, 201):
        rounds = swiss.round_count(count, table_size)
        assert table_size**rounds >= count if swiss.suits(count, table_size) else rounds == 1
        assert rounds <= 8


@pytest.mark.parametrize("count", [3, 5, 6])
def test_a_field_that_does_not_suit_has_no_second_round_at_tables_of_three(count):
    first = swiss.pair(range(count), [], 3)
    for second in seatings(list(range(count)), [len(table) for table in first]):
        assert meetings(first) & meetings(second)
    assert not swiss.suits(count, 3)


@settings(max_examples=40)
@given(TABLE_SIZES, SEEDS, st.integers(1, 5), st.lists(st.integers(0, 12), min_size=1, max_size=9))
def test_after_withdrawals_no_seating_repeats_less(table_size, seed, rounds, staying):
    results, active = played(13, table_size, seed, rounds), sorted(set(staying))
    met = meetings(result.table for result in results)

    def repeats(tables):
        return sum(met[pair] ** 2 for pair in meetings(tables))

    tables = next_round(active, results, table_size)
    assert repeats(tables) == min(map(repeats, seatings(active, [len(each) for each in tables])))


def test_a_field_that_has_shrunk_is_not_paired_into_a_corner():
    # By the scores 0-1, 2-3 and 4-5 would follow, and leave only the triangles 0-2-4 and 1-3-5.
    won = [(0, 3), (1, 4), (2, 5), (0, 5), (1, 2), (3, 4), (6, 7), (8, 9), (6, 8), (7, 9)]
    results = [Result(table, table[:1]) for table in won]
    for _ in range(2):
        results += [Result(table, table[:1]) for table in next_round(range(6), results, 2)]
    assert set(meetings(result.table for result in results).values()) == {1}


def test_the_best_do_not_meet_in_the_first_round_and_the_last_has_the_bye():
    assert swiss.pair([11, 12, 13, 14, 15, 16, 17, 18], [], 2) == [
        (11, 15),
        (16, 12),
        (13, 17),
        (18, 14),
    ]
    assert swiss.pair(range(7), [], 2)[-1] == (6,)
    assert [sorted(table) for table in swiss.pair(range(9), [], 3)] == [
        [0, 3, 6],
        [1, 4, 7],
        [2, 5, 8],
    ]


@pytest.mark.parametrize("table_size", [2, 3, 4])
def test_winners_meet_winners(table_size):
    results = played(table_size**3, table_size, seed=2, rounds=1)
    winners = {result.winners[0] for result in results}
    for table in next_round(range(table_size**3), results, table_size):
        assert len({each in winners for each in table}) == 1


@settings(max_examples=25)
@given(st.integers(1, 15), SEEDS)
def test_nobody_has_two_byes(half, seed):
    byes = [result.table for result in played(2 * half + 1, 2, seed) if len(result.table) == 1]
    assert len(set(byes)) == len(byes) == swiss.round_count(2 * half + 1, 2)


@pytest.mark.parametrize("table_size", [2, 3, 4])
def test_the_last_entrant_has_a_bye(table_size):
    assert swiss.pair([5], played(13, table_size, seed=1), table_size) == [(5,)]
    assert swiss.pair([], [], table_size) == []


@pytest.mark.parametrize("table_size", [2, 3, 4])
def test_the_order_of_the_results_makes_no_difference(table_size):
    results = played(4, table_size, seed=3, rounds=2)
    assert (
        len({tuple(swiss.pair(range(4), each, table_size)) for each in permutations(results)}) == 1
    )
