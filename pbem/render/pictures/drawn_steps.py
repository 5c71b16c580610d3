"""A move taken apart for drawing: each step with its number and its trails."""

from dataclasses import dataclass
from itertools import product

from pbem.engine import board, events, steps, turn
from pbem.engine.board import START, Field, Path, Place
from pbem.engine.moves import Move, Touch, Walk
from pbem.engine.position import Position
from pbem.render.pictures.scene import arrows
from pbem.render.pictures.trails import Trail


@dataclass(frozen=True, slots=True)
class DrawnStep:
    number: int
    end: Field | Touch
    fields: tuple[Field, ...]
    """Where pieces leave and arrive, but for the start."""
    trails: tuple[Trail, ...] = ()

    @property
    def touched(self) -> Place | None:
        return self.end.place if isinstance(self.end, Touch) else None


def taken_apart(before: Position, move: Move) -> tuple[list[DrawnStep], Position]:
    """The steps, and the position to show with them.

    A touch sends stone and piece to the start, which would leave nothing to see, so they stay.
    """
    played, ways, drawn = turn.play(before, move), iter(_ways(before, move)), []
    after = played.position
    for number, deed in enumerate(played.deeds, start=1):
        if isinstance(deed.step, Walk):
            walk, *beams = arrows([events.Moved(before.active, (deed,))])
            ends = walk.origin, walk.target, *(beam.target for beam in beams)
            fields = tuple(end for end in ends if end != START)
            trails = Trail(walk, next(ways)), *map(Trail, beams)
            drawn.append(DrawnStep(number, walk.target, fields, trails))
        elif deed.stone:
            pot = board.pot(deed.step.place)
            drawn.append(DrawnStep(number, deed.step, (pot,)))
            after = after.with_stone(deed.stone, deed.step.place)
            if after.occupant(pot) is None and after.mover.in_start:
                after = after.with_player(before.active, after.mover.moved(START, pot))
    return drawn, after


def _ways(position: Position, move: Move) -> tuple[Path, ...]:
    """For each walk its fields: past no rival, and with a die that no other step needs."""
    dice = set(position.roll) - {step.place for step in move.steps if isinstance(step, Touch)}
    choices = []
    for step in move.steps:
        if isinstance(step, Walk):
            rivals = steps.rival_fields(position)
            ways = steps.routes(step.origin, step.landing)
            choices.append([w for w in ways if len(w) in dice and rivals.isdisjoint(w[:-1])])
        position = steps.apply(position, step)
    return next(ways for ways in product(*choices) if len(set(map(len, ways))) == len(ways))
