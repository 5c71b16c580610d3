"""How likely a player is to be able to touch a stone on their next turn, exactly."""

from fractions import Fraction

from pbem.engine.board import Place
from pbem.engine.dice import ROLLS, Roll, as_double
from pbem.engine.position import Position, Seat
from pbem.search.line import Line
from pbem.search.touch import touches

MOVING_ROLLS: tuple[Roll, ...] = tuple(roll for roll in ROLLS if not as_double(roll))


def touching_rolls(position: Position, seat: Seat, place: Place) -> tuple[Roll, ...]:
    """The rolls with which `seat` could touch the stone on `place` if nothing moved till then."""
    if position.players[seat].out:
        return ()
    line = Line.begin(position, seat)
    # The dice's colours do not matter to a move, so rolls of the same numbers are solved once.
    hands = {tuple(sorted(roll)) for roll in MOVING_ROLLS if place in roll}
    touching = {hand for hand in hands if any(touches(line._replace(dice=hand), (place,)))}
    return tuple(roll for roll in MOVING_ROLLS if tuple(sorted(roll)) in touching)


def chance(position: Position, seat: Seat, place: Place) -> Fraction:
    """The share of `touching_rolls` among the 162 rolls that are no double."""
    return Fraction(len(touching_rolls(position, seat, place)), len(MOVING_ROLLS))
