"""Lets computer players take the decisions that are due."""

from pbem.engine.moves import Answer, Move
from pbem.search.computer import choose_clearing, choose_move
from pbem.services.base import leases
from pbem.services.base.site import Queue, Site
from pbem.services.games import log
from pbem.services.play import advancing, receipts
from pbem.store.games import Agent, Ask


def think_next(site: Site) -> bool:
    """Takes one decision; False if none was due."""
    with site.writing() as tx:
        ask = leases.claim(tx, Ask, leases.brief(site.settings))
        if ask is None:
            return False
        seat, level, state = ask.seat, ask.seat.computer, ask.seat.game.state
    assert level and state

    # Thinking holds no lock, and has the position alone: never the seed, nor others' answers.
    choice: Move | Answer
    if state.clearing:
        choice = choose_clearing(state.position, seat.number, state.clearing.place, level)
    else:
        choice = choose_move(state.position, level, seed=seat.game_id << 20 | ask.decision)

    with site.writing() as tx:
        game = log.lock(tx, seat.game_id)
        ask = tx.db.get_one(Ask, ask.id)
        if not ask.open or not ask.seat.computer:
            return True
        if game.state and game.state.position == state.position:
            advancing.decide(tx, ask.seat, choice, Agent.COMPUTER)
            receipts.plan(tx, game)
        else:  # Somebody joined or resigned meanwhile.
            ask.due_at = tx.now
            tx.to_wake.add(Queue.THINK)
    return True
