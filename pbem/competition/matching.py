"""A Swiss round at tables of two: the cheapest perfect matching."""

from collections.abc import Iterator
from itertools import combinations

import rustworkx

from pbem.competition.history import TWELFTHS, History
from pbem.competition.results import Table

# Two places in the ranking. In an odd field, the one past the last stands for the bye.
Pair = tuple[int, int]

# Each kind of cost outweighs all that follow it. The library counts in 128 bits.
_REPEAT, _SECOND_BYE, _SCORE_GAP, _HIGH_BYE, _CLASH = (1 << bits for bits in (105, 95, 65, 50, 25))
# Up to here, all ways to pair a round can be tried: there are 945.
_SMALL_FIELD = 10


def tables_of_two(history: History, rounds_follow: bool) -> list[Table]:
    count = len(history.scores)
    costs = _costs(history)
    pairs = _leaving_a_way_on(costs, count) if rounds_follow and count <= _SMALL_FIELD else None
    return [tuple(place for place in pair if place < count) for pair in pairs or _cheapest(costs)]


def _costs(history: History) -> dict[Pair, int]:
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
        # The bye is an opponent who is a win behind the last player.
        behind = min(scores) - 2 * TWELFTHS
        for place, byes in enumerate(history.empty_seats.tolist()):
            costs[place, count] = (
                byes * _SECOND_BYE
                + (scores[place] - behind) ** 2 * _SCORE_GAP
                + (count - place) * _HIGH_BYE
            )
    return costs


def _cheapest(costs: dict[Pair, int]) -> set[Pair]:
    ceiling = max(costs.values()) + 1
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list([(a, b, ceiling - cost) for (a, b), cost in costs.items()])
    return rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)


def _leaving_a_way_on(costs: dict[Pair, int], count: int) -> set[Pair] | None:
    """The cheapest round without a repeat or a second bye that allows another such round."""
    places = list(range(count + count % 2))
    fresh = {pair for pair, cost in costs.items() if cost < _SECOND_BYE}
    rounds = sorted(
        _all_rounds(places, fresh), key=lambda pairs: sum(map(costs.__getitem__, pairs))
    )
    return next((pairs for pairs in rounds if any(_all_rounds(places, fresh - pairs))), None)


def _all_rounds(places: list[int], allowed: set[Pair]) -> Iterator[set[Pair]]:
    if not places:
        yield set()
    for other in places[1:]:
        if (pair := (places[0], other)) in allowed:
            for rest in _all_rounds([place for place in places if place not in pair], allowed):
                yield {pair, *rest}
