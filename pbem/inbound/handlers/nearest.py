"""The legal move that comes closest to one that was refused."""

from contextlib import suppress
from dataclasses import replace

from pbem.engine import game as rules
from pbem.engine.errors import IllegalStepError, RuleError
from pbem.engine.moves import Answer, Move, Walk
from pbem.engine.turn import Turn
from pbem.services.base.errors import RefusedError
from pbem.services.games import offers
from pbem.store.games import Ask


def legal_reading(ask: Ask, attempt: str) -> Move | Answer | None:
    """Never a pass or a `keep` that was not written: doing nothing is close to no move."""
    state = ask.seat.game.state
    assert state
    with suppress(RuleError, RefusedError):
        choice = offers.choice(ask, attempt)
        if state.clearing:
            rules.sent_home(state, ask.seat.number, choice)
            return choice
        if isinstance(choice, Move):
            mended = _mended(Turn.begin(state.position), choice)
            return mended if mended.steps or not choice.steps else None
    return None


def _mended(turn: Turn, move: Move) -> Move:
    """An illegal step gives way to the nearest legal one, and the piece goes on from there."""
    landed: dict[int, int] = {}
    for step in move.steps:
        meant = step
        if isinstance(step, Walk):
            meant = replace(step, origin=landed.get(step.origin, step.origin))
        try:
            turn = turn.then(meant)
        except IllegalStepError as error:
            if error.nearest:
                turn = turn.then(error.nearest)
            if isinstance(step, Walk) and isinstance(error.nearest, Walk):
                landed[step.landing] = error.nearest.landing
    return turn.move
