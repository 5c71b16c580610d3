"""Short ways to write positions and dice in tests."""

import random

from pbem.engine import game, steps
from pbem.engine.dice import seeded
from pbem.engine.moves import Answer
from pbem.engine.position import Player, Position
from pbem.engine.stones import Stone
from pbem.engine.turn import Turn


def position(*fields, roll=(1, 3, 6), stones=(3, 2, 1), cards=(), active=0):
    """One list of fields for each seat, at least two seats; `cards` are the active player's."""
    fields = (*fields, *[()] * (2 - len(fields)))
    held = tuple(sorted(map(Stone, cards)))
    players = tuple(
        Player(tuple(sorted(own)), held if seat == active else ())
        for seat, own in enumerate(fields)
    )
    return Position(players, tuple(stones), active, tuple(roll))


def loaded_dice(*rolls, first=1):
    """Dice that give `rolls`, of which the first has the number `first`."""
    return lambda number: rolls[number - first]


def random_choice(state, seat, rng):
    if state.clearing:
        own = state.position.players[seat].on_ways(state.clearing.place)
        return Answer(tuple(field for field in own if rng.random() < 0.3))
    turn = Turn.begin(state.position)
    while turn.dice and rng.random() < 0.9:
        legal = list(steps.legal_steps(turn.position, rng.choice(turn.dice)))
        if not legal:
            break
        turn = turn.then(rng.choice(legal))
    return turn.move


def random_game(seed, players, actions):
    """Each `Progress` of a game of random decisions, with people joining and resigning."""
    rng, dice = random.Random(seed), seeded(str(seed))
    progress = game.start(players, dice)
    yield progress
    for _ in range(actions):
        state, chance = progress.state, rng.random()
        if state.end:
            return
        if chance < 0.02 and len(state.position.seats) < 6:
            progress = game.join(state)
        elif chance > 0.985:
            progress = game.resign(state, rng.choice(state.position.seats), dice)
        else:
            seat = rng.choice(state.waiting_for)
            progress = game.decide(state, seat, random_choice(state, seat, rng), dice)
        yield progress
