"""A player's hours: when they change, all that waits for one of them moves along."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import select

from pbem.services.accounts import players
from pbem.services.base import calendars, outbox
from pbem.services.base.site import Queue, Transaction
from pbem.services.games import asks, clocks
from pbem.store.mails import Call, MailKind, Outgoing, Rank
from pbem.store.players import Player


@contextmanager
def changing(tx: Transaction, player: Player) -> Iterator[None]:
    """Around whatever may set the time zone, the digest's hour or the quiet hours."""
    players.lock(tx, player)
    waiting, before = asks.locked_for(tx, player), _hours(player)
    yield
    if _hours(player) == before:
        return
    for ask in waiting:
        clocks.plan_reminder(ask, tx.now)
    awake = calendars.after_quiet(player, tx.now)
    # What has been tried waits for its next try, and not for an hour of the day.
    mails = select(Outgoing).filter_by(player_id=player.id, attempts=0, rank=Rank.OTHER.value)
    put_off = mails.where(Outgoing.due_at > tx.now).order_by(Outgoing.id)
    for mail in tx.db.scalars(put_off.with_for_update()):
        if mail.not_before and mail.ask and mail.ask.told:
            outbox.put_off(tx, mail, clocks.in_good_time(mail.ask, mail.not_before, tx.now))
        elif mail.not_before:
            outbox.put_off(tx, mail, mail.not_before)
        elif mail.kind is MailKind.DIGEST:
            mail.due_at = mail.owed_since = calendars.next_digest(player, tx.now)
        else:
            mail.due_at = mail.owed_since = awake
    calls = select(Call).filter_by(player_id=player.id, attempts=0).where(Call.due_at > tx.now)
    for call in tx.db.scalars(calls.with_for_update()):
        call.due_at = awake
    tx.to_wake.update((Queue.MAIL, Queue.WEBHOOK))


def _hours(player: Player) -> tuple[str, int, int, int]:
    return player.time_zone, player.digest_hour, player.quiet_from, player.quiet_until
