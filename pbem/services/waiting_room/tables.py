"""Seats those whom `matching` puts together. Whoever calls this holds the room's lock."""

from datetime import timedelta

from sqlalchemy import select

from pbem.i18n import _
from pbem.search.computer import Level
from pbem.services.accounts import programs
from pbem.services.archive import ratings
from pbem.services.base.site import Transaction
from pbem.services.games import mutes
from pbem.services.lobby import hosting
from pbem.services.waiting_room import matching
from pbem.services.waiting_room.matching import Seeker
from pbem.services.waiting_room.wishes import Wish
from pbem.store.archive import Profile
from pbem.store.games import Game
from pbem.store.players import Player
from pbem.store.waiting_room import RoomEntry

_SOON = timedelta(seconds=1)


def look(tx: Transaction, entry: RoomEntry) -> Game | None:
    """Starts a game for this entry, or else sets the time of the next look."""
    alike = select(RoomEntry).filter_by(game_id=None, size=entry.size, move_hours=entry.move_hours)
    waiting = tx.db.scalars(alike.where(RoomEntry.expires_at > tx.now)).all()
    held = _hold(tx, [each.player_id for each in waiting])
    ready = {e.player_id: e for e in waiting if e.player in held and not obstacle(tx, e.player)}
    table = _table(tx, entry, ready) if entry.player_id in ready else None
    everybody_seen = len(held) == len(waiting)
    if table is None or (table.computers and not everybody_seen):
        step = matching.STEP - (tx.now - entry.entered_at) % matching.STEP
        entry.due_at = min(tx.now + (step if everybody_seen else _SOON), entry.expires_at)
        return None
    seated = sorted((ready[each.id] for each in table.people), key=lambda each: each.id)
    company: list[Player | Level] = [*(each.player for each in seated), *table.computers]
    game = hosting.start_unhosted(tx, company, hosting.Options(move_hours=entry.move_hours))
    for each in seated:
        each.game, each.due_at = game, None
    return game


def obstacle(tx: Transaction, player: Player) -> str | None:
    """Why a game would only stand and wait for this player."""
    if player.blocked:
        return _("The operator of this site has blocked this account.")
    if player.vacation_until and player.vacation_until > tx.now:
        return _("No game is found for you while you are on vacation.")
    if (player.mail_stop or player.unreachable_since) and not player.program:
        return _("No game is found for you while our mail is switched off or does not reach you.")
    return None


def _hold(tx: Transaction, player_ids: list[int]) -> set[Player]:
    """Waits for nobody, since whoever is changing a player may be waiting for the room."""
    query = select(Player).where(Player.id.in_(player_ids))
    query = query.with_for_update(read=True, skip_locked=True)
    return set(tx.db.scalars(query.execution_options(populate_existing=True)))


def _table(tx: Transaction, entry: RoomEntry, ready: dict[int, RoomEntry]) -> matching.Table | None:
    rated = select(Profile.player_id, Profile.points).where(Profile.player_id.in_(ready))
    points = {who: each for who, each in tx.db.execute(rated) if each is not None}
    seekers = {
        who: Seeker(
            id=who,
            points=points.get(who, ratings.FIRST_POINTS),
            wish=Wish.of(each),
            waited=max(tx.now - each.entered_at, timedelta()),
        )
        for who, each in ready.items()
    }
    apart = {frozenset((each.by, each.of)) for each in mutes.among(tx, ready)}

    def may_meet(one: Seeker, other: Seeker) -> bool:
        is_muted = {one.id, other.id} in apart
        return not is_muted and programs.may_meet(ready[one.id].player, ready[other.id].player)

    seeker = seekers.pop(entry.player_id)
    return matching.table_for(seeker, list(seekers.values()), may_meet)
