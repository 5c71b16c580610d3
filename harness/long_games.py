"""Games of any length, with a true log."""

import random

from harness.positions import random_choice
from pbem.engine import game as rules
from pbem.engine.dice import seeded
from pbem.engine.moves import PASS
from pbem.services.games import log
from pbem.services.play import advancing
from pbem.services.replay import imports, records
from pbem.store.games import CallOff


def play_on(world, game_id, turns):
    """Random moves up to that turn, but none that wins. Nobody is asked for them by mail."""
    rng = random.Random(0)
    with world.site.writing() as tx:
        game = log.lock(tx, game_id)
        while (state := game.state).turn < turns:
            seat, dice = state.waiting_for[0], seeded(game.seed)
            progress = rules.decide(state, seat, random_choice(state, seat, rng), dice)
            if progress.state.end:
                progress = rules.decide(state, seat, PASS, dice)
            log.append(tx, game, progress, None)
        advancing.advance(tx, game, rules.Progress(game.state))


def finished(world, turns):
    """The addresses of its replay, and of that of its imported record."""
    game_id = world.start("anna", "ben")
    play_on(world, game_id, turns)
    with world.site.writing() as tx:
        game = log.lock(tx, game_id)
        advancing.close(tx, game, CallOff.OPERATOR)
        token = imports.keep(tx, records.of(tx, game), client=str(game_id), player_id=None)
    return f"/games/{game_id}/replay", f"/imported/{token}"
