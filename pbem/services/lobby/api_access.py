"""What programs ask for: lists of games, and one player's decisions, seats and invitations."""

from sqlalchemy import select
from sqlalchemy.orm import selectinload

from pbem.engine.state import Phase
from pbem.i18n import _
from pbem.search.standing_orders import ClearingOrder
from pbem.services.base.errors import NotFoundError
from pbem.services.base.site import Transaction
from pbem.services.games import company, lookup, views, visibility
from pbem.services.games.views import GameView
from pbem.services.play import orders, seating, turns
from pbem.store.games import Ask, Game, Invitation, Seat
from pbem.store.players import Player


def page(
    tx: Transaction, *, of: Player | None, phase: Phase | None, before: int | None, limit: int
) -> tuple[list[GameView], int | None]:
    """The public games or a player's own, newest first, and `before` for the next page."""
    if of:
        query = select(Game).join(Seat).where(Seat.player_id == of.id)
    else:
        query = select(Game).where(visibility.seen_by(None))
    if phase:
        query = query.where(Game.phase == phase)
    if before:
        query = query.where(Game.id < before)
    query = query.order_by(Game.id.desc()).limit(limit + 1).options(selectinload(Game.seats))
    found = tx.db.scalars(query).all()
    following = found[limit - 1].id if len(found) > limit else None
    return [views.of(game) for game in found[:limit]], following


def play(
    tx: Transaction, player: Player, ask_id: int, text: str, order: ClearingOrder | None
) -> Ask:
    ask = tx.db.get(Ask, ask_id)
    if ask is None or ask.seat.player_id != player.id:
        raise NotFoundError(_("You have no decision with this id."))
    ask = turns.locked(tx, ask.token)
    if order and ask.open:  # First, since the move may bring a double.
        orders.set_for_clearings(ask.seat, order)
    turns.play(tx, ask, text)
    return ask


def open_to(tx: Transaction, player: Player | None) -> list[GameView]:
    """The lobby's games, without those at which `player` cannot sit down."""
    listed = lookup.lobby(tx)
    if player is None:
        return listed
    return [
        view
        for view in listed
        if not view.seat_of(player.id)
        and not company.why_not_seated(tx, lookup.unchecked(tx, view.id), player)
    ]


def invitation(tx: Transaction, player: Player, invitation_id: int) -> Invitation:
    found = tx.db.scalar(select(Invitation).filter_by(id=invitation_id, player_id=player.id))
    if found is None:
        raise NotFoundError(_("You have no invitation with this id."))
    return found


def resign(tx: Transaction, player: Player, game_id: int) -> Game:
    """Resigning again changes nothing."""
    game = lookup.locked(tx, game_id, player)
    seat = lookup.seat_of(game, player.id)
    if not (seat and seat.out):
        seating.resign(tx, game, player)
    return game
