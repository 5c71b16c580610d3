"""What is wrong with a step, and which legal step comes closest to it."""

from collections.abc import Collection

from pbem.engine import steps
from pbem.engine.board import START, Field
from pbem.engine.errors import Cause, Fault
from pbem.engine.moves import Step, Touch, Walk
from pbem.engine.position import Position

# A step that ends farther than this from the one that was typed is another idea, not a slip.
NEAR = 6


def fitting_dice(position: Position, step: Step, dice: Collection[int]) -> set[int] | Fault:
    """Those of `dice` with which `step` is legal, or why there is none."""
    if position.mover.has_won:
        return Fault(Cause.AFTER_WIN)
    if not dice:
        return Fault(Cause.DICE_SPENT)
    if isinstance(step, Touch):
        return _touch_fault(position, step, dice) or {step.place}
    if fault := _origin_fault(position, step.origin):
        return fault
    fitting = _walk_dice(position, step, dice)
    if isinstance(fitting, Fault):
        return fitting
    return _beam_fault(position, step) or fitting


def _touch_fault(position: Position, step: Touch, dice: Collection[int]) -> Fault | None:
    pot = position.board.pot(step.place)
    if position.stone_on(step.place) is None:
        return Fault(Cause.NO_STONE, pot)
    if not steps.can_touch(position, step.place):
        return Fault(Cause.NOT_ON_POT, pot)
    return None if step.place in dice else Fault(Cause.NO_DIE, needs=(step.place,))


def _origin_fault(position: Position, origin: Field) -> Fault | None:
    if origin in steps.origins(position):
        return None
    if origin == START:
        return Fault(Cause.START_EMPTY)
    owner = position.occupant(origin)
    return Fault(Cause.NO_PIECE if owner is None else Cause.FOREIGN_PIECE, origin, owner)


def _walk_dice(position: Position, step: Walk, dice: Collection[int]) -> set[int] | Fault:
    if step.landing == START:
        return Fault(Cause.INTO_START)
    routes = position.board.routes(step.origin, step.landing)
    if not routes:
        return Fault(Cause.NO_WAY)
    rolled = [path for path in routes if len(path) in dice]
    if not rolled:
        return Fault(Cause.NO_DIE, needs=tuple(sorted({len(path) for path in routes})))
    rivals = steps.rival_fields(position)
    if clear := {len(path) for path in rolled if rivals.isdisjoint(path[:-1])}:
        return clear
    blocker = next(field for field in rolled[0] if field in rivals)
    return Fault(Cause.BLOCKED, blocker, position.occupant(blocker))


def _beam_fault(position: Position, step: Walk) -> Fault | None:
    owner = position.occupant(step.landing)
    if owner is None:
        return None if step.beam is None else Fault(Cause.NOTHING_TO_BEAM, step.landing)
    targets = steps.beam_targets(position, step.origin, step.landing)
    if step.beam in targets:
        return None
    if not targets:
        return Fault(Cause.NOWHERE_TO_BEAM, step.landing, owner)
    if step.beam is None:
        return Fault(Cause.BEAM_MISSING, step.landing, owner)
    if step.beam == START:
        return Fault(Cause.BEAM_HOME, step.landing, owner)
    if step.beam != step.origin and position.occupant(step.beam) is not None:
        return Fault(Cause.BEAM_OCCUPIED, step.beam)
    return Fault(Cause.BEAM_OUT_OF_REACH, step.beam, owner)


def nearest_step(position: Position, step: Step, dice: Collection[int]) -> Step | None:
    """The legal step that the player most likely meant, if any is close."""
    legal = [other for die in sorted(dice) for other in steps.legal_steps(position, die)]
    if isinstance(step, Touch):
        return next((other for other in legal if isinstance(other, Touch)), None)

    def gap(one: Field, other: Field) -> int:
        # No way leads into the start, so distances to it are measured from it.
        return position.board.distances(min(one, other))[max(one, other)]

    def difference(other: Walk) -> tuple[int, int]:
        # People mistake the count more often than the piece.
        walk = 2 * gap(step.origin, other.origin) + gap(step.landing, other.landing)
        if other.beam is None:
            return walk, 0
        return walk, gap(step.origin if step.beam is None else step.beam, other.beam)

    nearest = min((s for s in legal if isinstance(s, Walk)), key=difference, default=None)
    return nearest if nearest and difference(nearest)[0] <= NEAR else None
