from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pbem.competition.groups import advancing, draw, finalists


def test_seeds_are_dealt_like_a_snake():
    assert draw(range(1, 13), 2) == [[1, 6, 7, 12], [2, 5, 8, 11], [3, 4, 9, 10]]


@pytest.mark.parametrize("table_size", [2, 3, 4])
def test_neither_the_groups_nor_the_final_grow_too_large(table_size):
    for count in range(3, 201):
        groups = draw(range(count), table_size)
        sizes = [len(group) for group in groups]
        assert sorted(chain(*groups)) == list(range(count))
        assert min(count, max(3, table_size)) <= min(sizes) <= max(sizes) <= min(min(sizes) + 1, 15)
        final = finalists(groups, table_size)
        assert len(final) == len(groups) * advancing(len(groups), table_size)
        assert 2 <= len(final) <= min(16, count - 1)


def test_winners_are_seeded_before_runners_up():
    assert finalists([[1, 2, 3], [], [4], [5, 6, 7]], 2) == [1, 4, 5, 2, 6]


@given(st.lists(st.integers(0, 3), min_size=1, max_size=14), st.sampled_from([2, 3, 4]))
def test_the_best_who_are_left_go_on_and_two_if_there_are_two(sizes, table_size):
    groups = [list(range(10 * number, 10 * number + size)) for number, size in enumerate(sizes)]
    final = finalists(groups, table_size)
    assert len(set(final)) == len(final) >= min(2, sum(sizes))
    for group in groups:
        going_on = [each for each in final if each in group]
        assert going_on == group[: max(len(going_on), advancing(len(groups), table_size))]
