"""What programs ask for: pages of games, and one player's decisions."""

from sqlalchemy import select
from sqlalchemy.orm import selectinload

from pbem.engine.state import Phase
from pbem.i18n import _
from pbem.search.standing_orders import ClearingOrder
from pbem.services.base.errors import NotFoundError
from pbem.services.base.site import Transaction
from pbem.services.games import views, visibility
from pbem.services.games.views import GameView
from pbem.services.play import orders, turns
from pbem.store.games import Ask, Game, Seat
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
