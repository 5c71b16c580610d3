"""The network, written once for NumPy's arrays and for PyTorch's.

It looks at each player on each place, then at the contest for that place, then at each player's
prospects for each stone, and last at the race. So one set of weights serves any number of players.
"""

from collections.abc import Callable, Mapping

from pbem.search.judge.inputs import Array, Inputs

Weights = Mapping[str, Array]


def scores(weights: Weights, given: Inputs, relu: Callable[[Array], Array]) -> Array:
    """By player and layout. Their softmax over the players is the chances."""
    _, players, _, count = given.places.shape
    stones = len(given.lying)

    def layer(**parts: Array) -> Array:
        first, *more = (weights[name] @ part.reshape(len(part), -1) for name, part in parts.items())
        for each in more:
            first += each
        return first.reshape(len(first), players, -1)

    standing = relu(layer(place=given.places))
    seen = layer(seen=standing)
    before, after = given.earlier @ seen, given.earlier.T @ seen
    contest = relu(layer(standing=standing, before=before, after=after))

    by_place = contest.reshape(len(contest), players, -1, count)
    lying = by_place[:, :, given.lying, list(range(count))] * given.on_board
    homes = contest.reshape(len(contest), players, stones, -1, count).sum(3)
    prospects = relu(layer(lying=lying, homes=homes, stone=given.stones))

    own = prospects.reshape(len(prospects), players, stones, count).sum(2)
    rivals = (given.earlier + given.earlier.T) @ own / (players - 1)
    race = relu(layer(own=own, rivals=rivals, player=given.players))
    return layer(race=race, direct=own, count=given.players)[0]
