"""The solver's baseline and oracle: trying all steps through the engine."""

from collections.abc import Collection

from pbem.engine import steps
from pbem.engine.board import Place
from pbem.engine.moves import Touch
from pbem.engine.position import Position


def can_touch_all(position: Position, places: Collection[Place]) -> bool:
    """Whether some move touches the stones on all these places.

    It keeps the dice for those touches aside and stops at the first success, as anybody would.
    """
    if not all(place in position.stones and place in position.roll for place in places):
        return False
    return _search(position, frozenset(places), frozenset(position.roll) - frozenset(places))


def _search(position: Position, places: frozenset[Place], spare: frozenset[int]) -> bool:
    if not places:
        return True
    if position.mover.has_won:
        return False
    for place in places:
        if steps.can_touch(position, place):
            touched = steps.apply(position, Touch(place))
            if _search(touched, places - {place}, spare):
                return True
    return any(
        _search(steps.apply(position, step), places, spare - {die})
        for die in sorted(spare)
        for step in steps.legal_steps(position, die)
    )
