"""Ending a game over its players' heads."""

from pbem.engine.state import Phase
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Transaction
from pbem.services.games import log, lookup
from pbem.services.play import advancing
from pbem.store.games import Game


def close(tx: Transaction, game_id: int) -> Game:
    game = log.lock(tx, lookup.unchecked(tx, game_id).id)
    if game.phase is Phase.OVER:
        raise RefusedError(f"Game {game.id} is over already.")
    advancing.close(tx, game, by_operator=True)
    return game
