"""What a player is shown of their own seat, and nobody else is."""

from dataclasses import dataclass

from pbem.engine.board import Field
from pbem.i18n import _
from pbem.search.standing_orders import StandingOrders
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Transaction
from pbem.services.games import clocks, lookup, offers, remarks, reporting
from pbem.services.games.remarks import Said
from pbem.store.games import Game, Seat
from pbem.store.players import Player


@dataclass(frozen=True, slots=True)
class OwnSeat:
    orders: StandingOrders
    why_asked: str
    """Why the orders have left the open clearing unanswered, if they have."""
    pieces: tuple[Field, ...]
    talk: list[Said]
    may_report: bool
    muted: list[int]
    deadline: str | None


def view(tx: Transaction, seat: Seat) -> OwnSeat:
    state, ask = seat.game.state, seat.open_ask
    return OwnSeat(
        orders=seat.orders,
        why_asked=offers.why_asked(seat),
        pieces=state.position.players[seat.number].fields if state else (),
        talk=remarks.read(tx, seat),
        may_report=bool(seat.game.spoken and reporting.reportable(tx, seat, most=1)),
        muted=seat.muted,
        deadline=clocks.shown_deadline(ask, tx.now) if ask and ask.told else None,
    )


def locked(tx: Transaction, game_id: int, player: Player) -> Seat:
    """A player's seat, with its game locked."""
    return own(lookup.locked(tx, game_id, player), player)


def own(game: Game, player: Player) -> Seat:
    seat = lookup.seat_of(game, player.id)
    if seat is None:
        raise RefusedError(_("You are not playing in this game."))
    return seat
