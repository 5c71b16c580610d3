"""Who may see a game: everybody, or if it is private, those who have a seat in it."""

from sqlalchemy import ColumnElement, Select, select

from pbem.store.archive import EVERYBODY
from pbem.store.games import Access, Game, Seat


def audiences(game: Game) -> list[int]:
    """As the archive's index names them."""
    if is_public(game.access):
        return [EVERYBODY]
    return [seat.player_id for seat in game.seats if seat.player_id]


def audiences_of(viewer_id: int | None) -> list[int]:
    return [EVERYBODY, viewer_id] if viewer_id else [EVERYBODY]


def is_public(access: Access) -> bool:
    return access is not Access.PRIVATE


def may_see(game: Game, viewer_id: int | None) -> bool:
    return not set(audiences(game)).isdisjoint(audiences_of(viewer_id))


def seen_by(viewer_id: int | None) -> ColumnElement[bool]:
    """`may_see`, for a query of games."""
    public = Game.access.in_(list(filter(is_public, Access)))
    return public | Game.id.in_(seated(viewer_id)) if viewer_id else public


def seated(player_id: int) -> Select[int]:
    """The games that a player sees even if they are private."""
    return select(Seat.game_id).where(Seat.player_id == player_id)
