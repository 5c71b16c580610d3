"""Entering the waiting room, leaving it, and what a player is shown meanwhile."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import select

from pbem.i18n import N_, _
from pbem.services.accounts import players
from pbem.services.base import limits
from pbem.services.base.errors import RefusedError, TooOftenError
from pbem.services.base.site import Transaction
from pbem.services.waiting_room import matching, tables
from pbem.services.waiting_room.wishes import Wish
from pbem.store import locks
from pbem.store.games import Game
from pbem.store.players import Player
from pbem.store.waiting_room import RoomEntry

LIFETIME = timedelta(days=7)


@dataclass(frozen=True, slots=True)
class Waiting:
    wish: Wish
    entered_at: datetime
    expires_at: datetime
    any_rating_at: datetime | None
    """Also when computers fill the table, if they may. None once that time has come."""
    obstacle: str | None
    """Why the player is passed over just now."""

    def outlook(self, in_words: Callable[[datetime], str]) -> list[str]:
        """What happens next, for pages and mails alike."""
        said = [_("The game starts as soon as the table is full.")]
        if self.any_rating_at:
            near = N_("Until %(time)s we look for players near your rating, and then for anybody.")
            said.append(_(near, time=in_words(self.any_rating_at)))
        if self.wish.computers and self.any_rating_at and not self.obstacle:
            return [*said, _("Computers then take the seats that are still free.")]
        time = in_words(self.expires_at)
        return [*said, _("You wait until %(time)s at the longest.", time=time)]


def enter(tx: Transaction, player: Player, wish: Wish) -> Game | None:
    """The game, if a table is there at once. Entering again changes the wish and the expiry."""
    lock(tx, player)
    players.hold(tx, player)
    require(tx, player, wish)
    if not limits.ROOM_ENTRIES.allows(tx, player.id):
        raise TooOftenError(_("You have asked for too many games today. Please go on tomorrow."))
    return tables.look(tx, put(tx, player, wish))


def leave(tx: Transaction, player: Player) -> bool:
    """Whether the player was waiting."""
    lock(tx, player)
    entry = _entry(tx, player)
    if entry:
        tx.db.delete(entry)
    return entry is not None


def of(tx: Transaction, player: Player) -> Waiting | None:
    entry = _entry(tx, player)
    if entry is None:
        return None
    patient_until = entry.entered_at + matching.PATIENCE
    return Waiting(
        wish=Wish.of(entry),
        entered_at=entry.entered_at,
        expires_at=entry.expires_at,
        any_rating_at=patient_until if patient_until > tx.now else None,
        obstacle=tables.obstacle(tx, player),
    )


def require(tx: Transaction, player: Player, wish: Wish) -> None:
    wish.check()
    if obstacle := tables.obstacle(tx, player):
        raise RefusedError(obstacle)


def seated_by(tx: Transaction, game_id: int, player_id: int | None) -> Wish | None:
    """What the player had asked for, if this game is the room's."""
    entry = tx.db.scalar(select(RoomEntry).filter_by(game_id=game_id, player_id=player_id))
    return Wish.of(entry) if entry else None


def pass_on(tx: Transaction, player: Player, heir: Player) -> None:
    """`heir` gets the player's unfinished games, and waits in their place."""
    if _entry(tx, heir):
        leave(tx, player)
    for entry in tx.db.scalars(select(RoomEntry).filter_by(player_id=player.id)).all():
        if not (entry.game and entry.game.ended_at):
            entry.player = heir


def lock(tx: Transaction, player: Player) -> None:
    """The player, and then the whole room, so that two who come at once see each other."""
    players.lock(tx, player)
    locks.take(tx.db.connection(), locks.Lock.WAITING_ROOM)


def put(tx: Transaction, player: Player, wish: Wish) -> RoomEntry:
    """Under the `lock`. The time that a player has waited already still counts."""
    entry = _entry(tx, player) or RoomEntry(player=player, entered_at=tx.now)
    entry.size, entry.move_hours, entry.computers = wish.size, wish.move_hours, wish.computers
    entry.expires_at = tx.now + LIFETIME
    tx.db.add(entry)
    return entry


def _entry(tx: Transaction, player: Player) -> RoomEntry | None:
    own = select(RoomEntry).filter_by(player_id=player.id, game_id=None)
    return tx.db.scalar(own.execution_options(populate_existing=True))
