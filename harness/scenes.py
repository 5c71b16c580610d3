"""Scenes for the tests and the benchmark of the pictures."""

import random

from harness.positions import position, random_game
from pbem.engine import board
from pbem.render.pictures.scene import Arrow, Scene, arrows
from pbem.render.table import Sitter

NAMES = ("Anna", "Ben", "Clara", "David", "Emil", "Frieda")


def table(*names):
    return tuple(Sitter(name, seat % 6) for seat, name in enumerate(names))


def scene(*fields, names=NAMES, arrows=(), clearing=None, to_move=True, **details):
    where = position(*fields, **details)
    return Scene(where, table(*names[: len(where.players)]), tuple(arrows), clearing, to_move)


def played(seed, players, actions):
    """After each action of a random game, with the arrows of the last round."""
    log = []
    for progress in random_game(seed, players, actions):
        state = progress.state
        log.append(progress.events)
        last_round = [event for events in log[-len(state.position.seats) :] for event in events]
        sitters = table(*(f"{NAMES[n % 6]} {seed}" for n in range(len(state.position.players))))
        clearing = state.clearing.place if state.clearing else None
        yield Scene(state.position, sitters, arrows(last_round), clearing, not state.end)


def crowded(seed, moves=18):
    """Every piece of six players is out, and every step of a round ended in a beam far away."""
    rng = random.Random(seed)
    taken = rng.sample(sorted(board.FIELDS), 54)
    trails = []
    for step in range(moves):
        landing, beamed = taken[3 * step : 3 * step + 2]
        origin = rng.choice(board.paths(landing, rng.randint(1, 9)))[-1]
        trails += Arrow(step // 3, origin, landing, True), Arrow(step // 3, landing, beamed, False)
    own = [taken[9 * seat : 9 * seat + 9] for seat in range(6)]
    return scene(*own, arrows=trails, clearing=3, roll=(5, 5, 3), cards=("BUK", "SAM"))
