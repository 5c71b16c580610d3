"""Telling whoever has to decide, in the way that they have chosen."""

from collections.abc import Iterable
from datetime import datetime

from sqlalchemy import select

from pbem.services.base.site import Queue, Transaction
from pbem.services.games import clocks, log
from pbem.services.notify.by_mail import MailChannel
from pbem.services.notify.channels import Channel
from pbem.services.notify.webhooks import WebhookChannel
from pbem.store.games import Ask

CHANNELS: tuple[Channel, ...] = (MailChannel(), WebhookChannel())


def announce(tx: Transaction, ask: Ask) -> None:
    player = ask.seat.player
    clocks.stop(ask)
    if ask.seat.computer:
        ask.due_at = tx.now
        tx.to_wake.add(Queue.THINK)
        return
    assert player
    ask.due_at = None
    for channel in CHANNELS:
        channel.tell(tx, player, ask)


def remind(tx: Transaction, ask: Ask) -> None:
    player = ask.seat.player
    assert player
    for channel in CHANNELS:
        channel.tell(tx, player, ask, reminder=True)
    clocks.reminded(ask, tx.now)


def told(tx: Transaction, ask_ids: Iterable[int], at: datetime) -> None:
    """Their notification has gone out, or will not through no fault of ours."""
    untold = tx.db.scalars(select(Ask).where(Ask.id.in_(ask_ids), ~Ask.told)).all()
    log.lock_all(tx, [ask.seat.game_id for ask in untold])
    for ask in untold:
        clocks.start(ask, at)
