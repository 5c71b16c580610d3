"""A Swiss round at tables of two: the cheapest perfect matching."""

from itertools import combinations

import rustworkx

from pbem.competition.history import History
from pbem.competition.results import Table

# Each kind of cost outweighs all that follow it. The library counts in 128 bits.
_REPEAT, _SECOND_BYE, _HIGH_BYE, _SCORE_GAP, _CLASH = (1 << bits for bits in (100, 90, 80, 50, 25))


def tables_of_two(history: History) -> list[Table]:
    count = len(history.scores)
    scores, meetings = history.scores.tolist(), history.meetings.tolist()
    gaps, clashes = history.score_gaps().tolist(), history.first_move_clashes().tolist()
    # The upper half of those who are level meets the lower half.
    strides = [scores.count(score) // 2 for score in scores]
    costs = {
        (a, b): meetings[a][b] ** 2 * _REPEAT
        + gaps[a][b] * _SCORE_GAP
        + clashes[a][b] * _CLASH
        + (b - a - (0 if gaps[a][b] else strides[a])) ** 2
        for a, b in combinations(range(count), 2)
    }
    if count % 2:
        for place, byes in enumerate(history.empty_seats.tolist()):
            costs[place, count] = byes * _SECOND_BYE + (count - place) * _HIGH_BYE
    ceiling = max(costs.values()) + 1
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list([(a, b, ceiling - cost) for (a, b), cost in costs.items()])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return [tuple(place for place in pair if place < count) for pair in matching]
