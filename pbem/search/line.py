"""A move in the making, as the search sees it: the engine's `Turn` without its checks."""

from typing import NamedTuple

from pbem.engine import board
from pbem.engine.board import START, Field, Place
from pbem.engine.moves import Move, Touch, Walk
from pbem.engine.position import Position, Seat, StonePlaces
from pbem.engine.stones import STONES, Stone
from pbem.search.bits import BIT, CIRCLES, POT, Bits, around, bits_of

Stride = tuple[int, Field, Field, Field | None]
"""A step as die, origin, landing and beam. One that lands in the start is a touch."""


class Line(NamedTuple):
    own: Bits
    rivals: Bits
    sides: tuple[Bits, ...]
    """`rivals` seat by seat. The mover's entry is empty."""
    stones: StonePlaces
    needs: tuple[Stone, ...]
    dice: tuple[int, ...]
    """Those not yet used."""
    strides: tuple[Stride, ...] = ()

    @classmethod
    def begin(cls, position: Position, seat: Seat | None = None) -> "Line":
        """Before the first step of `seat`, by default the active one."""
        seat = position.active if seat is None else seat
        sides = [bits_of(player.fields) for player in position.players]
        own, sides[seat] = sides[seat], 0
        needs = position.players[seat].needs
        return cls(own, sum(sides), tuple(sides), position.stones, needs, position.roll)

    @property
    def move(self) -> Move:
        return Move(
            tuple(
                Touch(die) if landing == START else Walk(origin, landing, beam)
                for die, origin, landing, beam in self.strides
            )
        )

    @property
    def outcome(self) -> tuple[Bits, tuple[Bits, ...], StonePlaces]:
        """Equal for two lines from one position exactly if they end alike."""
        return self.own, self.sides, self.stones

    def stone_on(self, place: Place) -> Stone | None:
        return STONES[self.stones.index(place)] if place in self.stones else None

    def can_touch(self, place: Place) -> bool:
        return bool(
            self.own & POT[place] and place in self.dice and place in self.stones and self.needs
        )

    def rival_on(self, field: Field) -> Seat:
        return next(seat for seat, side in enumerate(self.sides) if side & BIT[field])

    def beam_targets(self, origin: Field, landing: Field) -> Bits:
        """The fields open to the piece on `landing`. A small circle adds the start to these."""
        stays = self.own ^ BIT[origin]
        colour = stays if stays & BIT[landing] else self.sides[self.rival_on(landing)]
        return (CIRCLES[landing] | around(colour)) & ~(stays | self.rivals)

    def then(self, stride: Stride) -> "Line":
        """After a walk that is known to be legal."""
        die, origin, landing, beam = stride
        own, rivals, sides, stones, needs, dice, strides = self
        own ^= BIT[origin]
        if beam is not None and own & BIT[landing]:
            own |= BIT[beam]
        elif beam is not None:
            seat, change = self.rival_on(landing), BIT[landing] | BIT[beam]
            rivals ^= change
            sides = (*sides[:seat], sides[seat] ^ change, *sides[seat + 1 :])
        own |= BIT[landing]
        return Line(own, rivals, sides, stones, needs, without(dice, die), (*strides, stride))

    def touching(self, place: Place) -> "Line":
        stone = self.stone_on(place)
        return self._replace(
            own=self.own ^ POT[place],
            stones=tuple(None if lies == place else lies for lies in self.stones),
            needs=tuple(needed for needed in self.needs if needed is not stone),
            dice=without(self.dice, place),
            strides=(*self.strides, (place, board.pot(place), START, None)),
        )


def without(dice: tuple[int, ...], die: int) -> tuple[int, ...]:
    index = dice.index(die)
    return dice[:index] + dice[index + 1 :]
