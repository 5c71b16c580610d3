"""What a player has told the service to do in their place."""

from dataclasses import dataclass, replace
from enum import StrEnum

from pbem.engine.board import Field, Place
from pbem.engine.moves import HOME_ALL, KEEP, Answer
from pbem.engine.position import Position, Seat
from pbem.search.judge import clearings
from pbem.search.judge.judging import installed


class ClearingOrder(StrEnum):
    ASK = "ask"
    KEEP = "keep"
    HOME = "home"
    SENSIBLE = "sensible"


@dataclass(frozen=True, slots=True)
class StandingOrders:
    """Stored as JSON under these names, so a rename needs a migration."""

    clearing: ClearingOrder = ClearingOrder.ASK
    home_fields: tuple[Field, ...] = ()
    """The pieces that `HOME` sends home; none named means all."""
    hold_turns: int = 0

    def answer(self, position: Position, seat: Seat, place: Place) -> Answer | None:
        """To a clearing of `place`. None if the player is to be asked."""
        if self.clearing is ClearingOrder.SENSIBLE:
            found = clearings.sensible(position, seat, place, installed())
            return None if found.real_choice else found.answer
        if self.clearing is not ClearingOrder.HOME:
            return KEEP if self.clearing is ClearingOrder.KEEP else None
        named = tuple(field for field in position.on_ways(seat, place) if field in self.home_fields)
        return Answer(named) if self.home_fields else HOME_ALL

    def for_pieces_on(self, fields: tuple[Field, ...]) -> "StandingOrders":
        """An order names pieces, not fields: another piece that comes there later is not meant."""
        staying = tuple(field for field in self.home_fields if field in fields)
        if staying == self.home_fields:
            return self
        clearing = ClearingOrder.HOME if staying else ClearingOrder.KEEP
        return replace(self, clearing=clearing, home_fields=staying)

    def holding(self, turns: int) -> "StandingOrders":
        return replace(self, hold_turns=turns)
