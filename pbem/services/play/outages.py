"""Noticing that the service was down, and giving that time back to every clock."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.exc import IntegrityError

from pbem.engine.state import Phase
from pbem.services.base.site import Site, Transaction
from pbem.services.games import clocks, log
from pbem.services.play import proposals
from pbem.store.games import Game
from pbem.store.heartbeat import Heartbeat

BEAT = timedelta(seconds=30)
# A longer silence between two beats means that the service was down.
OUTAGE = timedelta(minutes=2)
GAMES_AT_ONCE = 100


def beat(site: Site, after_outage: Callable[[Transaction, datetime], None]) -> bool:
    """Notes that the service is up. False while some games have yet to get their time back.

    `after_outage` is told once of each, with the time at which it began.
    """
    with site.reading() as tx:
        heartbeat = tx.db.get(Heartbeat, 1)
    if heartbeat is None:
        with suppress(IntegrityError), site.writing() as tx:  # Another sweep may be quicker.
            tx.db.add(Heartbeat(id=1, at=tx.now))
        return True
    if heartbeat.down_since is None and tx.now - heartbeat.at < BEAT:
        return True
    with site.writing() as tx:
        heartbeat = tx.db.get_one(Heartbeat, 1, with_for_update=True)
        if tx.now - heartbeat.at > OUTAGE:
            after_outage(tx, heartbeat.at)
            heartbeat.down_since, heartbeat.given_back_to = heartbeat.down_since or heartbeat.at, 0
        heartbeat.at = max(heartbeat.at, tx.now)
        if heartbeat.down_since:
            _give_back_to_some(tx, heartbeat, heartbeat.down_since)
        return heartbeat.down_since is None


def _give_back_to_some(tx: Transaction, heartbeat: Heartbeat, since: datetime) -> None:
    """A few games for each sweep, since one transaction over all would lock every player out."""
    rest = select(Game.id).where(Game.id > heartbeat.given_back_to, Game.phase != Phase.OVER)
    game_ids = tx.db.scalars(rest.order_by(Game.id).limit(GAMES_AT_ONCE)).all()
    for game_id in game_ids:
        game = log.lock(tx, game_id)
        for ask in game.open_asks:
            if ask.deadline and ask.deadline > since:
                clocks.give_back(ask, since, tx.now)
            if ask.held_until and ask.held_until > since:  # Nobody could have cancelled meanwhile.
                ask.held_until = tx.now + min(ask.held_until - since, proposals.HELD_FOR)
        if game.lapses_at and game.lapses_at > since:
            game.lapses_at += tx.now - max(since, game.created_at)
        heartbeat.given_back_to = game_id
    if len(game_ids) < GAMES_AT_ONCE:
        heartbeat.down_since = None
