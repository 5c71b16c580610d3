from itertools import combinations

import pytest

from pbem.competition import swiss
from pbem.competition.results import Result
from pbem.competition.standings import SWISS, standings


@pytest.mark.parametrize("table_size", [2, 3, 4])
@pytest.mark.parametrize("count", [3, 14, 33])
def test_everybody_plays_each_round_and_nobody_meets_twice(count, table_size):
    results = []
    for _ in range(swiss.round_count(count, table_size)):
        ranking = [line.entrant for line in standings(range(count), results, SWISS)]
        tables = swiss.pair(ranking, results, table_size)
        assert sorted(each for table in tables for each in table) == list(range(count))
        results += [Result(table, table[:1]) for table in tables]
    pairs = [pair for result in results for pair in combinations(sorted(result.table), 2)]
    assert len(pairs) == len(set(pairs))
