"""Giving standing orders. One that fits the open decision takes it at once."""

from collections.abc import Sequence
from dataclasses import dataclass

from pbem.engine import board
from pbem.engine.board import Field
from pbem.i18n import _, all_of, ngettext
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Transaction
from pbem.services.play import advancing, seating
from pbem.store.games import ClearingOrder, Seat

DEFAULT_HOLD = 8
MAX_HOLD = 20


@dataclass(frozen=True, slots=True)
class Orders:
    """For the seat's own player alone."""

    clearing: ClearingOrder
    home_fields: Sequence[Field]
    hold_turns: int

    @property
    def sentence(self) -> str:
        if self.clearing is ClearingOrder.ASK:
            clearing = _("You are asked about clearings.")
        elif self.clearing is ClearingOrder.KEEP:
            clearing = _("In a clearing your pieces stay, and you are not asked.")
        elif self.home_fields:
            fields = all_of(self.home_fields)
            clearing = _("A clearing sends home only what stands on %(fields)s.", fields=fields)
        else:
            clearing = _("A clearing sends all your pieces on its ways home.")
        if not self.hold_turns:
            return clearing
        holding = ngettext(
            "You hold for one more turn.", "You hold for up to %(num)s more turns.", self.hold_turns
        )
        return f"{holding} {clearing}"


def of(seat: Seat) -> Orders:
    return Orders(seat.clearing_order, seat.home_fields, seat.hold_turns)


def for_clearings(
    tx: Transaction, seat: Seat, order: ClearingOrder, fields: Sequence[Field] = ()
) -> None:
    own = _pieces(seat)
    chosen = sorted(set(map(board.canonical, fields))) if order is ClearingOrder.HOME else []
    for field in chosen:
        if field not in own:
            raise RefusedError(_("You have no piece on %(field)s.", field=field))
    seat.clearing_order, seat.home_fields, seat.timeouts = order, chosen, 0
    advancing.proceed(tx, seat.game)


def hold(tx: Transaction, seat: Seat, turns: int) -> None:
    """With 0 turns it is switched off."""
    set_hold(seat, turns)
    advancing.proceed(tx, seat.game)


def set_hold(seat: Seat, turns: int) -> None:
    """Without acting on it yet: given with a move, a hold begins with the turn after."""
    _pieces(seat)
    if not 0 <= turns <= MAX_HOLD:
        raise RefusedError(_("You can hold for at most %(limit)s turns.", limit=MAX_HOLD))
    seat.hold_turns, seat.timeouts = turns, 0


def _pieces(seat: Seat) -> tuple[Field, ...]:
    """Refuses a seat that can take no orders."""
    seating.require_running(seat)
    state = seat.game.state
    assert state
    if seat.computer:
        raise RefusedError(_("The computer plays this seat. Take it back first."))
    return state.position.players[seat.number].fields
