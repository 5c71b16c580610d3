"""Ending a game over its players' heads."""

from pbem.engine import game as rules
from pbem.engine.state import Phase
from pbem.services.errors import RefusedError
from pbem.services.play import course, log
from pbem.services.site import Transaction
from pbem.services.tables import games, seating
from pbem.store.games import Game


def close(tx: Transaction, game_id: int) -> Game:
    game = log.lock(tx, games.unchecked(tx, game_id).id)
    if game.phase is Phase.OVER:
        raise RefusedError(f"Game {game.id} is over already.")
    if game.state:
        course.advance(tx, game, rules.close(game.state))
    else:
        seating.call_off(tx, game, by_operator=True)
    return game
