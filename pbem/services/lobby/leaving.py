"""Taking a player from all their tables at once, when they are blocked or delete their account."""

from collections.abc import Callable, Sequence

from sqlalchemy import select

from pbem.engine.state import Phase
from pbem.services.base.site import Transaction
from pbem.services.games import gathering, log, lookup
from pbem.services.lobby import joining
from pbem.store.games import Game, Invitation, Seat
from pbem.store.players import Player
from pbem.store.tournaments import Participant, Tournament


def unfinished_games(tx: Transaction, player: Player) -> list[Game]:
    """Those in which the player still holds a seat."""
    query = select(Seat).join(Game).where(Seat.player_id == player.id, Game.phase != Phase.OVER)
    return [seat.game for seat in tx.db.scalars(query.order_by(Game.id)) if not seat.out]


def lock_tournaments(tx: Transaction, player: Player) -> None:
    """It comes before their games' locks. No round then seats them, or enters them again."""
    own = select(Participant.tournament_id).filter_by(player_id=player.id)
    locking = select(Tournament.id).where(Tournament.id.in_(own)).order_by(Tournament.id)
    tx.db.flush()
    locked: Sequence[int] = []
    # The writer before us may have opened another season.
    while (found := tx.db.scalars(locking.with_for_update(key_share=True)).all()) != locked:
        locked = found
        tx.db.expire_all()


def leave_tables(tx: Transaction, player: Player, leave: Callable[[Seat], None]) -> None:
    """Declines their invitations, and calls `leave` for each seat that they still hold."""
    lock_tournaments(tx, player)
    is_awaited = Invitation.reaction.is_(None) | Invitation.due_at.is_not(None)
    invited = select(Invitation).filter_by(player_id=player.id).where(is_awaited)
    concerned = {game.id for game in unfinished_games(tx, player)}
    concerned |= {invitation.game_id for invitation in tx.db.scalars(invited)}
    # All are locked before any is changed, and in one order, so that nobody waits in a circle.
    for game in [log.lock(tx, game_id) for game_id in sorted(concerned)]:
        seat = lookup.seat_of(game, player.id)
        if game.phase is Phase.OVER or (seat and (seat.out or seat.unseated)):
            continue
        if seat:
            leave(seat)
        elif invitation := gathering.invitation_of(game, player.id):
            joining.decline(tx, invitation)  # The table may be waiting for just this answer.
