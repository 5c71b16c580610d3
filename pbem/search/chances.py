"""How likely a player is to be able to touch a stone on their next turn, exactly."""

from fractions import Fraction
from functools import lru_cache

from pbem.engine.board import PLACES, Place
from pbem.engine.dice import ROLLS, Roll, as_double
from pbem.engine.position import Position, Seat
from pbem.search.line import Line
from pbem.search.routes import reaching_pairs

MOVING_ROLLS: tuple[Roll, ...] = tuple(roll for roll in ROLLS if not as_double(roll))
# One die must show the place's number. The colours of the other two do not matter to a move.
_OTHER_DICE = {
    place: {
        roll: (min({*roll} - {place}), max({*roll} - {place}))
        for roll in MOVING_ROLLS
        if place in roll
    }
    for place in PLACES
}


@lru_cache(maxsize=128)  # What names a suggestion is asked again for its sentence.
def touching_rolls(position: Position, seat: Seat, place: Place) -> tuple[Roll, ...]:
    """The rolls with which `seat` could touch the stone on `place` if nothing moved till then."""
    line = Line.begin(position, seat)
    if position.players[seat].out or not line.needs or place not in line.stones:
        return ()
    others = _OTHER_DICE[place]
    reaching = reaching_pairs(line, place, others.values())
    return tuple(roll for roll, pair in others.items() if pair in reaching)


def chance(position: Position, seat: Seat, place: Place) -> Fraction:
    """The share of `touching_rolls` among the 162 rolls that are no double."""
    return Fraction(len(touching_rolls(position, seat, place)), len(MOVING_ROLLS))
