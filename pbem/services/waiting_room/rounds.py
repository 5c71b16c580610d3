"""The sweep's round of the waiting room: wider looks, expiry, and games that were called off."""

import logging
from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime

from sqlalchemy import Row, select

from pbem.services.base import outbox, uptime
from pbem.services.base.site import Site, Transaction
from pbem.services.games import lookup
from pbem.services.play import first_moves
from pbem.services.waiting_room import entries, tables
from pbem.services.waiting_room.wishes import Wish
from pbem.store import locks
from pbem.store.games import Game
from pbem.store.mails import MailKind
from pbem.store.players import Player
from pbem.store.waiting_room import RoomEntry

logger = logging.getLogger(__name__)

_AT_ONCE = 100


def make(site: Site) -> None:
    with site.reading() as tx:
        if not _due(tx, tx.now):
            return
        due = _due(tx, uptime.counted_until(tx))  # A reply may say "stop waiting".
    for entry_id, player_id in due:
        try:
            with site.writing() as tx:
                entries.lock(tx, tx.db.get_one(Player, player_id))
                _attend(tx, tx.db.get(RoomEntry, entry_id))
        except Exception:  # One entry's fault must not keep the others waiting.
            logger.exception("The waiting room failed for entry %s.", entry_id)


def after_outage(tx: Transaction, since: datetime) -> None:
    """Nobody else could come meanwhile, so that time is neither patience nor lifetime spent."""
    locks.take(tx.db.connection(), locks.Lock.WAITING_ROOM)
    waiting = select(RoomEntry).filter_by(game_id=None).where(RoomEntry.expires_at > since)
    for entry in tx.db.scalars(waiting):
        lost = tx.now - max(since, entry.entered_at)
        entry.entered_at, entry.expires_at = entry.entered_at + lost, entry.expires_at + lost
        entry.due_at = tx.now


def _due(tx: Transaction, until: datetime) -> Sequence[Row[int, int]]:
    query = select(RoomEntry.id, RoomEntry.player_id).where(RoomEntry.due_at <= until)
    return tx.db.execute(query.order_by(RoomEntry.due_at).limit(_AT_ONCE)).all()


def _attend(tx: Transaction, entry: RoomEntry | None) -> None:
    if entry is None or entry.due_at is None or entry.due_at > tx.now:
        return
    if entry.game:
        _after_call_off(tx, entry, entry.game)
    elif entry.expires_at > tx.now:
        tables.look(tx, entry)
    else:
        outbox.post(tx, MailKind.ROOM, entry.player, what="expired", **asdict(Wish.of(entry)))
        tx.db.delete(entry)


def _after_call_off(tx: Transaction, entry: RoomEntry, game: Game) -> None:
    """Whoever has moved waits again. The others may be gone too, so they are only offered that."""
    entry.due_at, player = None, entry.player
    seat = lookup.seat_of(game, player.id)
    turned_up = seat and first_moves.is_made(tx, seat)
    following = None
    if turned_up and not (entries.of(tx, player) or tables.obstacle(tx, player)):
        following = tables.look(tx, entries.put(tx, player, Wish.of(entry)))
    outbox.post(
        tx, MailKind.ROOM, player, game=game, what="called-off", seated_again=bool(following)
    )
