"""The network's sizes, and the weights that it starts from."""

import numpy as np

from pbem.search import evaluation
from pbem.search.judge.inputs import MAY_COME, WANTED
from pbem.search.judge.network import Weights

# Layer by layer: how many values it gives, and how many each of its parts takes.
_LAYERS = (
    (40, {"place": 51}),
    (12, {"seen": 40}),
    (32, {"standing": 40, "before": 12, "after": 12}),
    (32, {"lying": 32, "homes": 32, "stone": 16}),
    (32, {"own": 32, "rivals": 32, "player": 24}),
    (1, {"race": 32, "direct": 32, "count": 24}),
)
# What a card adds to the logarithm of the odds, roughly.
_CARD = 0.65


def weights(seed: str) -> Weights:
    """It plays much as `strong` does: the layers are silent, and the count of cards decides."""
    rng = np.random.default_rng(list(seed.encode()))
    chosen = {
        name: rng.standard_normal((gives, takes), np.float32) * 0.7 / sum(parts.values()) ** 0.5
        for gives, parts in _LAYERS
        for name, takes in parts.items()
    }
    for name in _LAYERS[-1][1]:
        chosen[name][:] = 0
    strong, (count,) = evaluation.Weights(), chosen["count"]
    next_card = np.array([strong.third_card, strong.second_card, 1])
    claims = np.outer([1 / WANTED, strong.appearance / MAY_COME] * 2, next_card).ravel()
    count[1:3] = 1 + strong.second_card, 1
    count[-1 - len(claims) :] = *claims, 3 * strong.reserve
    count *= _CARD
    return chosen
