"""A move in the making: steps taken one after another, each with a die of its own."""

from dataclasses import dataclass

from pbem.engine import faults, steps
from pbem.engine.errors import Fault, IllegalStepError
from pbem.engine.moves import Move, Step, Touch
from pbem.engine.position import Position, Seat
from pbem.engine.stones import Stone


@dataclass(frozen=True, slots=True)
class Deed:
    """A step with what it met: the owner of the piece that it beamed, or the stone it touched."""

    step: Step
    beamed: Seat | None = None
    stone: Stone | None = None


@dataclass(frozen=True, slots=True)
class Turn:
    position: Position
    # Notation names no dice, and a step can fit two of them, so every reading is kept open.
    spare: frozenset[frozenset[int]]
    deeds: tuple[Deed, ...] = ()

    @classmethod
    def begin(cls, position: Position) -> "Turn":
        return cls(position, frozenset({frozenset(position.roll)}))

    @property
    def dice(self) -> tuple[int, ...]:
        """The dice that the next step may use."""
        return tuple(sorted(frozenset().union(*self.spare)))

    @property
    def move(self) -> Move:
        return Move(tuple(deed.step for deed in self.deeds))

    def then(self, step: Step) -> "Turn":
        before = self.position
        fitting = faults.fitting_dice(before, step, self.dice)
        if isinstance(fitting, Fault):
            nearest = faults.nearest_step(before, step, self.dice)
            raise IllegalStepError(len(self.deeds) + 1, step, fitting, self.dice, nearest)
        if isinstance(step, Touch):
            deed = Deed(step, stone=before.stone_on(step.place))
        else:
            deed = Deed(step, beamed=before.occupant(step.landing))
        spare = frozenset(left - {die} for left in self.spare for die in left & fitting)
        return Turn(steps.apply(before, step), spare, (*self.deeds, deed))


def play(position: Position, move: Move) -> Turn:
    """Make a whole move, or raise `IllegalStepError` for its first illegal step."""
    turn = Turn.begin(position)
    for step in move.steps:
        turn = turn.then(step)
    return turn
