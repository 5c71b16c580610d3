"""Finding games."""

from dataclasses import dataclass

from sqlalchemy import Select, exists, select
from sqlalchemy.orm import selectinload

from pbem.engine.state import Phase
from pbem.i18n import _
from pbem.services.base.errors import NotFoundError, UnknownLinkError
from pbem.services.base.site import Transaction
from pbem.services.games import log, views, visibility
from pbem.services.games.views import GameView
from pbem.store.games import Access, Game, Invitation, Seat
from pbem.store.players import Player

MOST_LISTED = 100
_MOST_FINISHED = 20


@dataclass(frozen=True, slots=True)
class Overview:
    waiting: list[GameView]
    running: list[GameView]
    resigned: list[GameView]
    """The others play on."""
    finished: list[GameView]


def visible(tx: Transaction, game_id: int, viewer_id: int | None) -> Game:
    game = tx.db.get(Game, game_id)
    if game is None or not visibility.may_see(game, viewer_id):
        raise NotFoundError(_("There is no such game, or it is private."))
    return game


def started(tx: Transaction, game_id: int, viewer_id: int | None) -> Game:
    game = visible(tx, game_id, viewer_id)
    if game.state is None:
        raise NotFoundError(_("The game has not started yet."))
    return game


def locked(tx: Transaction, game_id: int, player: Player) -> Game:
    return log.lock(tx, visible(tx, game_id, player.id).id)


def seat_of(game: Game, player_id: int | None) -> Seat | None:
    return next((seat for seat in game.seats if player_id and seat.player_id == player_id), None)


def by_share_token(tx: Transaction, token: str) -> Game:
    game = tx.db.scalar(select(Game).where(Game.share_token == token))
    if game is None:
        raise UnknownLinkError
    return game


def overview(tx: Transaction, player: Player) -> Overview:
    own = select(Game).where(exists().where(Seat.game_id == Game.id, Seat.player_id == player.id))
    current = _listed(tx, own.where(Game.phase != Phase.OVER).order_by(Game.id), player.id)
    ended = own.where(Game.phase == Phase.OVER).order_by(Game.ended_at.desc())
    waiting = [
        game
        for game in current
        if (seat := game.seat_of(player.id)) and seat.waited_for and not seat.computer
    ]
    resigned = [game for game in current if (seat := game.seat_of(player.id)) and seat.holding.out]
    running = [game for game in current if game not in waiting + resigned]
    finished = _listed(tx, ended.limit(_MOST_FINISHED), player.id)
    return Overview(waiting, running, resigned, finished)


def invitations(tx: Transaction, player: Player) -> list[Invitation]:
    unanswered = select(Invitation).where(
        Invitation.player_id == player.id, Invitation.reaction.is_(None)
    )
    found = tx.db.scalars(unanswered.join(Game).where(Game.phase != Phase.OVER))
    return list(found) if player.invitations else []


def lobby(tx: Transaction) -> list[GameView]:
    """Open games with a free seat, also running ones that take latecomers, the newest first."""
    query = select(Game).where(Game.access == Access.OPEN, Game.phase != Phase.OVER)
    query = query.where(Game.latecomers | (Game.phase == Phase.OPEN))
    newest = _listed(tx, query.order_by(Game.id.desc()).limit(MOST_LISTED))
    return [game for game in newest if game.free_seats]


def _listed(tx: Transaction, query: Select[Game], reader_id: int | None = None) -> list[GameView]:
    games = tx.db.scalars(query.options(selectinload(Game.seats)))
    return [views.of(game, reader_id) for game in games]


def unchecked(tx: Transaction, game_id: int) -> Game:
    """A private game too, so it is for the operator and the workers."""
    game = tx.db.get(Game, game_id)
    if game is None:
        raise NotFoundError(_("There is no game %(number)s.", number=game_id))
    return game
