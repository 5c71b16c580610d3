"""Giving standing orders. One that fits the open decision takes it at once."""

from collections.abc import Sequence
from dataclasses import replace

from pbem.engine.board import Field
from pbem.engine.position import Position
from pbem.i18n import _
from pbem.search.standing_orders import ClearingOrder
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Transaction
from pbem.services.play import advancing, seating
from pbem.store.games import Seat

DEFAULT_HOLD = 8
MAX_HOLD = 20


def for_clearings(
    tx: Transaction, seat: Seat, order: ClearingOrder, fields: Sequence[Field] = ()
) -> None:
    set_for_clearings(seat, order, fields)
    advancing.proceed(tx, seat.game)


def set_for_clearings(seat: Seat, order: ClearingOrder, fields: Sequence[Field] = ()) -> None:
    """Without acting on it yet."""
    position = _require_orders(seat)
    if order is ClearingOrder.SENSIBLE and not seat.game.hints:
        raise RefusedError(
            _("This game is played without suggestions, so the computer answers for nobody.")
        )
    chosen = sorted(
        set(map(position.board.canonical, fields if order is ClearingOrder.HOME else ()))
    )
    for field in chosen:
        if field not in position.players[seat.number].fields:
            raise RefusedError(_("You have no piece on %(field)s.", field=field))
    seat.orders, seat.timeouts = replace(seat.orders, clearing=order, home_fields=tuple(chosen)), 0


def hold(tx: Transaction, seat: Seat, turns: int) -> None:
    """With 0 turns it is switched off."""
    set_hold(seat, turns)
    advancing.proceed(tx, seat.game)


def set_hold(seat: Seat, turns: int) -> None:
    """Without acting on it yet: given with a move, a hold begins with the turn after."""
    _require_orders(seat)
    if not 0 <= turns <= MAX_HOLD:
        raise RefusedError(_("You can hold for at most %(limit)s turns.", limit=MAX_HOLD))
    seat.orders, seat.timeouts = seat.orders.holding(turns), 0


def _require_orders(seat: Seat) -> Position:
    """Refuses a seat that can take no orders."""
    seating.require_running(seat)
    state = seat.game.state
    assert state
    if seat.computer:
        raise RefusedError(_("The computer plays this seat. Take it back first."))
    return state.position
