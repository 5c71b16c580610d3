"""Games with a mistake that any judge sees: a win that was passed up."""

from pbem.engine import game as rules
from pbem.engine import turn
from pbem.engine.dice import seeded
from pbem.engine.moves import KEEP, PASS
from pbem.search.computer import Level, choose_move
from pbem.search.review import summary
from pbem.services.games import log
from pbem.services.play import advancing
from pbem.services.replay.replays import Source
from pbem.services.review import making, orders
from tests.replay.playing import loaded


def erred(world, game_id, agent=None, before=lambda ask: None):
    """Whoever can win first passes instead, and then resigns. Returns that turn and seat."""
    with world.site.writing() as tx:
        game = log.lock(tx, game_id)
        while True:
            state = game.state
            seat = game.seats[state.waiting_for[0]]
            choice = KEEP if state.clearing else choose_move(state.position, Level.MEDIUM, 0)
            if not state.clearing and turn.play(state.position, choice).position.mover.has_won:
                before(seat.open_ask)
                advancing.decide(tx, seat, PASS, agent)
                advancing.advance(
                    tx, game, rules.resign(game.state, seat.number, seeded(game.seed))
                )
                return state.turn, seat.number
            advancing.decide(tx, seat, choice)


def reviewed(world, game_id):
    replay = loaded(world, game_id)
    with world.site.writing() as tx:
        orders.order(tx, replay, client=str(game_id))
    assert making.review_next(world.site)
    return replay


def standing(world, game_id):
    with world.site.reading() as tx:
        return orders.standing(tx, Source(game_id))


def last_mistake(world, game_id):
    points = summary.turning_points(standing(world, game_id).findings)
    return [point.turn.number for point in points if point.mistake][-1]
