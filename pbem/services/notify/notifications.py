"""Telling whoever has to decide, in the way that they have chosen."""

from pbem.services.base.site import Queue, Transaction
from pbem.services.games import clocks
from pbem.services.notify.by_mail import MailChannel
from pbem.services.notify.by_push import PushChannel
from pbem.services.notify.channels import Channel
from pbem.services.notify.webhooks import WebhookChannel
from pbem.store.games import Ask

CHANNELS: tuple[Channel, ...] = (MailChannel(), PushChannel(), WebhookChannel())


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
