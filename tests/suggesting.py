"""For tests that need several suggestions. How many the judge finds changes with its training."""

from pbem.search.ideas import Suggestion
from pbem.search.plans import planned
from pbem.search.purposes import Purposes
from pbem.store.games import Game


def suggest_plans(world, game_id):
    """Stores a move for each of the first ideas, before any mail or page has shown others."""
    with world.site.writing() as tx:
        game = tx.db.get_one(Game, game_id)
        purposes, (ask,) = Purposes(game.state.position), game.open_asks
        ask.suggestions = tuple(
            Suggestion(line.move, *purposes.of(line), chance=0.25)
            for line, _idea in planned(game.state.position)[:5]
        )
