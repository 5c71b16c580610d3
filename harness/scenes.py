"""Scenes for the tests and the benchmark of the pictures."""

import random
from itertools import chain

from harness.positions import position, random_game
from pbem.engine import board, events, game
from pbem.engine.dice import seeded
from pbem.render.pictures.scene import Arrow, Scene, arrows
from pbem.render.table import Sitter
from pbem.search.computer import Level, choose_clearing, choose_move

NAMES = ("Anna", "Ben", "Clara", "David", "Emil", "Frieda")


def table(*names):
    return tuple(Sitter(name, seat % 6) for seat, name in enumerate(names))


def scene(*fields, names=NAMES, arrows=(), clearing=None, to_move=True, viewer=None, **details):
    where = position(*fields, **details)
    sitters = table(*names[: len(where.players)])
    return Scene(where, sitters, tuple(arrows), clearing, to_move, viewer)


def mid_game(players, seed):
    """Each turn of a game of `medium` computers from round 4 on, as the one to move sees it."""
    dice = seeded(str(seed))
    progress, moves = game.start(players, dice), [[]]
    while not (state := progress.state).end:
        for event in progress.events:
            moves[-1].append(event)
            if isinstance(event, events.Moved):
                moves.append([])
        seat, where = state.waiting_for[0], state.position
        if state.clearing:
            choice = choose_clearing(where, seat, state.clearing.place, Level.MEDIUM)
        else:
            choice = choose_move(where, Level.MEDIUM, state.decision)
            if len(moves) > 3 * players:
                last_round = arrows(chain(*moves[-players - 1 :]))
                yield Scene(where, table(*NAMES[:players]), last_round, viewer=seat)
        progress = game.decide(state, seat, choice, dice)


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
    return scene(*own, arrows=trails, clearing=3, roll=(5, 5, 3), cards=("BUK", "SAM"), viewer=0)
