"""Random positions, crowded where it matters so that beams and blocks are common."""

import random

from hypothesis import strategies

from pbem.engine import board
from pbem.engine.position import Player, Position
from pbem.engine.stones import STONES
from pbem.search.chances import MOVING_ROLLS


def random_position(seed):
    rng = random.Random(seed)
    roll = rng.choice(MOVING_ROLLS)
    stones = [place if rng.random() < 0.8 else None for place in rng.sample(roll, 3)]
    focus = rng.choice(roll)
    pools = [
        board.SMALL_CIRCLES[focus],
        board.LARGE_CIRCLES[focus],
        [board.pot(place) + offset for place in roll for offset in (-1, 0, 0, 1)],
        sorted(board.FIELDS),
    ]
    weights = [rng.random() for _ in pools]
    taken, players = set(), []
    for _ in range(rng.randint(2, 6)):
        fields, size = set(), rng.choice((0, 1, 2, 3, 4, 6, 8, 9, 9))
        while len(fields) < size:
            fields |= {rng.choice(rng.choices(pools, weights)[0])} - taken
        taken |= fields
        cards = sorted(rng.sample(STONES, rng.randint(0, 2)))
        players.append(Player(tuple(sorted(fields)), tuple(cards)))
    active = rng.randrange(len(players))
    if rng.random() < 0.2:
        players.insert(0, Player(out=True))
        active += 1
    return Position(tuple(players), tuple(stones), active, roll)


positions = strategies.integers(0, 2**32).map(random_position)
