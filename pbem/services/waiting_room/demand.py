"""What others are waiting for, so that a player can choose the table that is nearly full."""

from collections import Counter

from sqlalchemy import select
from sqlalchemy.orm import joinedload

from pbem.services.accounts import programs
from pbem.services.base.site import Transaction
from pbem.services.waiting_room import tables
from pbem.services.waiting_room.wishes import Wish
from pbem.store.players import Player
from pbem.store.waiting_room import RoomEntry

_MOST = 3


def elsewhere(tx: Transaction, player: Player) -> list[Wish]:
    """Other than the player's own. It names nobody, and takes no account of ratings or mutes."""
    query = select(RoomEntry).filter_by(game_id=None).order_by(RoomEntry.id)
    waiting = tx.db.scalars(query.options(joinedload(RoomEntry.player))).all()
    own = next((Wish.of(each) for each in waiting if each.player_id == player.id), None)
    wanted = Counter(
        Wish(each.size, each.move_hours, bool(own and own.computers))
        for each in waiting
        if programs.may_meet(player, each.player) and not tables.obstacle(tx, each.player)
    )
    others = (wish for wish in wanted if wish != own)
    return sorted(others, key=lambda wish: wish.size - wanted[wish])[:_MOST]
