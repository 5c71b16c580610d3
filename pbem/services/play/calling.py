"""Ending a game that has run out of time, by the judge's verdict."""

from pbem.engine import game as rules
from pbem.engine import verdicts
from pbem.engine.events import Answered
from pbem.engine.state import State
from pbem.search.judge import clearings, judging, master
from pbem.search.judge.judging import Chances
from pbem.services.base.site import Transaction
from pbem.services.play import advancing, proposals
from pbem.store.games import Game


def call(tx: Transaction, game: Game) -> tuple[int, ...]:
    """Ends a locked game that has started, and returns its `winners`. One that is over stays so."""
    for ask in game.open_asks:
        proposals.play_held(tx, ask)
    assert game.state
    if not game.state.end:  # A held move can win.
        chances = verdicts.in_percent(_chances(game.state))
        advancing.advance(tx, game, rules.call(game.state, chances))
    return winners(game.state)


def winners(state: State) -> tuple[int, ...]:
    """Of any game that is over: its winner, or those who share it, or nobody if it was closed."""
    assert state.end
    return state.end.sharers if state.end.winner is None else (state.end.winner,)


def _chances(state: State) -> Chances:
    """From what anybody can see. The open decision is taken as the judge would take it."""
    position, judge = state.position, judging.installed()
    if state.clearing is None:
        return master.chances(position, judge)
    # Also for those who have answered, since the chances would give their secret away.
    place = state.clearing.place
    answers = [
        Answered(seat, clearings.sensible(position, seat, place, judge).answer.fields)
        for seat in position.seats
    ]
    return judge.before_roll(rules.cleared(position, answers), position.active)
