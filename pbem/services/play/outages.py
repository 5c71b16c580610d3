"""Noticing that the service was down or offline, and giving that time back to every clock."""

import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta

from sqlalchemy import select, update
from sqlalchemy.exc import IntegrityError

from pbem.engine.state import Phase
from pbem.services.base import uptime
from pbem.services.base.site import Site, Transaction
from pbem.services.games import clocks, log
from pbem.services.play import proposals, stand_ins
from pbem.store.games import Game, Invitation
from pbem.store.heartbeat import Heartbeat
from pbem.store.mails import Bookmark

logger = logging.getLogger(__name__)

BEAT = timedelta(seconds=30)
GAMES_AT_ONCE = 100


def beat(site: Site, after_outage: Callable[[Transaction, datetime], None]) -> bool:
    """Notes that the service is up. False during an outage, and until every game has it back.

    `after_outage` is told once of each, when it is over, with the time at which it began.
    """
    with site.reading() as tx:
        heartbeat = tx.db.get(Heartbeat, 1)
        goes_on = heartbeat and heartbeat.cut_off_since and uptime.is_mailbox_overdue(tx)
    if heartbeat is None:
        with suppress(IntegrityError), site.writing() as tx:  # Another sweep may be quicker.
            tx.db.add(Heartbeat(id=1, at=tx.now))
        return True
    if tx.now - heartbeat.at >= BEAT or (heartbeat.cut_off_since and not goes_on):
        with site.writing() as tx:
            heartbeat = _note(tx, after_outage)
    if heartbeat.down_since:
        with site.writing() as tx:
            heartbeat = tx.db.get_one(Heartbeat, 1, with_for_update=True)
            if heartbeat.down_since:
                _give_back_to_some(tx, heartbeat, heartbeat.down_since)
    return not (heartbeat.cut_off_since or heartbeat.down_since)


def _note(tx: Transaction, after_outage: Callable[[Transaction, datetime], None]) -> Heartbeat:
    heartbeat = tx.db.get_one(Heartbeat, 1, with_for_update=True)
    since = uptime.outage_since(tx)
    if tx.now - heartbeat.at > uptime.OUTAGE:  # A mail that a dying connection withheld.
        tx.db.execute(update(Bookmark).values(stuck_since=None))
    heartbeat.at = max(heartbeat.at, tx.now)
    heartbeat.cut_off_since = since if uptime.is_mailbox_overdue(tx) else None
    if since and not heartbeat.cut_off_since and tx.now - since > uptime.OUTAGE:
        logger.info("The time since %s is given back to every clock.", since)
        after_outage(tx, since)
        heartbeat.down_since, heartbeat.given_back_to = heartbeat.down_since or since, 0
    return heartbeat


def _give_back_to_some(tx: Transaction, heartbeat: Heartbeat, since: datetime) -> None:
    """A few games for each sweep, since one transaction over all would lock every player out."""
    rest = select(Game.id).where(Game.id > heartbeat.given_back_to, Game.phase != Phase.OVER)
    game_ids = tx.db.scalars(rest.order_by(Game.id).limit(GAMES_AT_ONCE)).all()
    for game_id in game_ids:
        _give_back(tx, log.lock(tx, game_id), since)
        heartbeat.given_back_to = game_id
    if len(game_ids) < GAMES_AT_ONCE:
        heartbeat.down_since = None


def _give_back(tx: Transaction, game: Game, since: datetime) -> None:
    for ask in game.open_asks:
        if ask.deadline and ask.deadline > since:
            clocks.give_back(ask, since, tx.now)
        if ask.held_until and ask.held_until > since:  # Nobody could have cancelled meanwhile.
            ask.held_until = tx.now + min(ask.held_until - since, proposals.HELD_FOR)
        stand_ins.give_back(ask, since, tx.now)
    lost = tx.now - max(since, game.created_at)
    if game.lapses_at and game.lapses_at > since:
        game.lapses_at += lost
    if not (game.state or game.latecomers):  # It waits for a mistyped address to be corrected.
        to_correct = select(Invitation).filter_by(game_id=game.id).where(Invitation.due_at > since)
        for invitation in tx.db.scalars(to_correct):
            assert invitation.due_at
            invitation.due_at += lost
