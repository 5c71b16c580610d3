"""The legal move that comes closest to one that was refused."""

import re
from contextlib import suppress
from dataclasses import replace

from pbem.engine import game as rules
from pbem.engine import notation
from pbem.engine.errors import IllegalStepError, RuleError
from pbem.engine.moves import Answer, Move, Walk
from pbem.engine.turn import Turn
from pbem.inbound.grammar.phrases import CONTACT
from pbem.inbound.grammar.prose import NUMBER, TO
from pbem.services.base.errors import RefusedError
from pbem.services.games import offers
from pbem.store.games import Ask

_STEP = re.compile(
    rf"(?:(?<![\w'])(s|{NUMBER})(?:tart)?(?:{TO}| )?)?({NUMBER})(?: ?x ?(s|{NUMBER}))?"
    r"|\bt ?([1-9])\b"
)
_SLIPS = str.maketrans("oil", "011")


def _respelled(words: str) -> str:
    """The steps that words like "S-31O, then 315" probably stand for."""
    steps, landing = [], ""
    for *names, place in _STEP.findall(CONTACT.sub(" ", words.lower())):
        origin, target, beam = (name.translate(_SLIPS) for name in names)
        step = f"t{place}" if place else f"{origin or landing}-{target}{beam and 'x'}{beam}"
        with suppress(RuleError):
            steps.append(str(notation.read(step)))
            landing = target
    return " ".join(steps)


def legal_reading(ask: Ask, attempt: str) -> Move | Answer | None:
    """Never a pass or a `keep` that was not written: doing nothing is close to no move."""
    state = ask.seat.game.state
    assert state
    with suppress(RuleError, RefusedError):
        choice = offers.choice(ask, (not state.clearing and _respelled(attempt)) or attempt)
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
