"""Telling a player by a push to each of their devices. `push_delivery` sends it."""

from datetime import datetime, timedelta

from sqlalchemy import exists, select

from pbem.i18n import _
from pbem.services.base import calendars
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Queue, Transaction
from pbem.services.notify import presence
from pbem.store.devices import Device
from pbem.store.games import Ask, Game
from pbem.store.mails import Call, Push
from pbem.store.players import Notify, Player

# Time to answer for somebody who is playing on the site, before their phone rings.
HEAD_START = timedelta(minutes=2)
MAIL_AFTER_HOURS = (1, 2, 3, 6, 12, 24)

ARRIVED = Call.push.is_not(None) & Call.outcome.startswith("2")


class PushChannel:
    def tell(self, tx: Transaction, player: Player, ask: Ask, *, reminder: bool = False) -> None:
        for device in _devices(player):
            is_there = not reminder and presence.mail_waits_until(tx, player, ask)
            at = min(is_there, tx.now + HEAD_START) if is_there else tx.now
            push = Push.REMINDER if reminder else Push.ASK
            _order(tx, device, push, at, ask.seat.game, ask)


def stands_for_mail(player: Player, ask: Ask, *, reminder: bool = False) -> bool:
    """Whether no mail is ordered beside the push. A lost turn shows that pushes go unseen."""
    first = player.notify is Notify.PUSH_THEN_MAIL and not reminder
    return (first or player.notify is Notify.PUSH) and bool(
        _devices(player) and not ask.seat.timeouts
    )


def mail_after(player: Player, hours: int) -> None:
    """It counts from the next push on."""
    if hours not in MAIL_AFTER_HOURS:
        raise RefusedError(_("Please choose one of the times that are offered for the mail."))
    player.mail_after_hours = hours


def news(tx: Transaction, player: Player, push: Push, game: Game) -> None:
    """For what asks no decision. Its mail is sent in any case."""
    for device in _devices(player):
        _order(tx, device, push, tx.now, game)


def test(tx: Transaction, device: Device) -> None:
    _order(tx, device, Push.TEST, tx.now)


def waits_until(tx: Transaction, call: Call) -> datetime:
    """Asked before each try, since neither a retry nor a late start may ring at night."""
    return tx.now if call.push is Push.TEST else calendars.after_quiet(call.player, tx.now)


def has_arrived(tx: Transaction, ask: Ask) -> bool:
    """Whether a push service has taken word of it, for a device that is still there."""
    devices = select(Device.id).filter_by(player_id=ask.seat.player_id)
    own = Call.player_id == ask.seat.player_id, Call.ask_id == ask.id, Call.device_id.in_(devices)
    return bool(tx.db.scalar(select(exists().where(ARRIVED, *own))))


def reaches(player: Player) -> bool:
    return any(not device.failing for device in _devices(player))


def _devices(player: Player) -> list[Device]:
    return player.devices if player.wants_push else []


def _order(
    tx: Transaction,
    device: Device,
    push: Push,
    due_at: datetime,
    game: Game | None = None,
    ask: Ask | None = None,
) -> None:
    to = {"player_id": device.player_id, "device_id": device.id}
    tx.db.add(Call(push=push, game=game, ask=ask, created_at=tx.now, due_at=due_at, **to))
    tx.to_wake.add(Queue.WEBHOOK)
