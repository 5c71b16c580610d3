"""Ending a game over its players' heads."""

from pbem.engine import game as rules
from pbem.engine.state import Phase
from pbem.services.errors import NotFoundError, RefusedError
from pbem.services.operating import ids
from pbem.services.play import course, log
from pbem.services.site import Transaction
from pbem.services.tables import seating
from pbem.store.games import Game


def close(tx: Transaction, game_id: str) -> Game:
    number = ids.number(game_id)
    if number is None or tx.db.get(Game, number) is None:
        raise NotFoundError(f"There is no game with the id {game_id!r}.")
    game = log.lock(tx, number)
    if game.phase is Phase.OVER:
        raise RefusedError(f"Game {game.id} is over already.")
    if game.state:
        course.advance(tx, game, rules.close(game.state))
    else:
        seating.call_off(tx, game, by_operator=True)
    return game
