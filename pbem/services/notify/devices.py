"""A player's devices. Only somebody who has one can be set to be told by push."""

from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import select

from pbem.i18n import _
from pbem.mail.webhook import Target, WebhookError
from pbem.services.accounts import players
from pbem.services.base import limits, outbox
from pbem.services.base.errors import RefusedError, TooOftenError
from pbem.services.base.site import Transaction
from pbem.services.games import asks
from pbem.services.notify import by_mail, by_push
from pbem.store import locks
from pbem.store.devices import Device, PushKey
from pbem.store.mails import Call, MailKind, Push
from pbem.store.players import Notify, Player

MOST = 8
# Microsoft's are longer than a webhook may be.
MAX_ENDPOINT = 2000


@dataclass(frozen=True, slots=True)
class Listed:
    device: Device
    test: Call | None
    """Its latest push, if that was a test."""


def public_key(tx: Transaction) -> str:
    """The site's key is made when the first browser asks for it."""
    from pbem.mail import web_push  # noqa: PLC0415

    locks.take(tx.db.connection(), locks.Lock.SETUP)
    if tx.db.get(PushKey, 1) is None:
        tx.db.add(PushKey(id=1, private=web_push.new_private_key()))
    return web_push.public_key(tx.db.get_one(PushKey, 1).private)


def target(endpoint: str) -> Target:
    """Where its name leads is checked at each push."""
    with suppress(WebhookError):
        found = Target.parse(endpoint, MAX_ENDPOINT)
        if found.tls and ":" not in found.host:
            return found
    raise RefusedError(_("The browser named a push service whose address cannot be used."))


def add(
    tx: Transaction, player: Player, label: str, endpoint: str, p256dh: str, auth: str
) -> Device:
    """The first one also makes pushes the player's choice, or it would stay silent."""
    from pbem.mail import web_push  # noqa: PLC0415

    if not web_push.can_encrypt_for(p256dh, auth):
        raise RefusedError(_("The browser gave keys that cannot be used."))
    if known := recognise(tx, player, endpoint):
        known.p256dh, known.auth = p256dh, auth
        return known
    players.lock(tx, player)
    if len(player.devices) >= MOST:
        raise RefusedError(_("You can have %(most)s devices. Please remove one first.", most=MOST))
    device = Device(label=label, endpoint=endpoint, p256dh=p256dh, auth=auth, created_at=tx.now)
    player.devices.append(device)
    tx.db.flush()
    if len(player.devices) == 1:
        notify = Notify.PUSH if player.notify is Notify.NEVER else Notify.PUSH_THEN_MAIL
        by_mail.choose(
            tx, player, notify, player.digest_hour, (player.quiet_from, player.quiet_until)
        )
    return device


def recognise(tx: Transaction, player: Player, endpoint: str) -> Device | None:
    """The device that the player is using. If it was another account's, it no longer is."""
    target(endpoint)
    return _own(tx, player.id, tx.db.scalar(select(Device).filter_by(endpoint=endpoint)))


def pass_on(tx: Transaction, token: str, player_id: int | None) -> bool:
    """Its browser is now signed in as this player, or as nobody. Says whether the device stays."""
    return bool(_own(tx, player_id, tx.db.scalar(select(Device).filter_by(token=token))))


def listed(tx: Transaction, player: Player) -> list[Listed]:
    calls = select(Call).filter_by(player_id=player.id).order_by(Call.id.desc()).limit(1)
    return [
        Listed(device, latest if latest and latest.push is Push.TEST else None)
        for device in player.devices
        for latest in [tx.db.scalar(calls.filter_by(device_id=device.id))]
    ]


def test(tx: Transaction, player: Player, device_id: int) -> None:
    device = next((each for each in player.devices if each.id == device_id), None)
    if device is None:
        raise RefusedError(_("This device has been removed."))
    if not limits.WEBHOOK_TESTS.allows(tx, player.id):
        raise TooOftenError(_("That was too many tests. Please try again in an hour."))
    by_push.test(tx, device)


def remove(tx: Transaction, player: Player, device_id: int) -> None:
    players.lock(tx, player)
    keep_only(player, [each for each in player.devices if each.id != device_id])


def keep_only(player: Player, kept: list[Device]) -> None:
    """Pushes that are on their way to the others will find them gone, and become mails."""
    player.devices = kept
    if player.notify.pushes and not kept:
        player.notify = Notify.AT_ONCE


def lose(tx: Transaction, player: Player, device: Device) -> None:
    """Its push service says that it is gone, and since when nobody knows. The games are locked."""
    pushed = [ask for ask in asks.waiting_for(tx, player) if by_push.has_arrived(tx, ask)]
    if player.wants_push and player.devices == [device]:
        outbox.post(tx, MailKind.TROUBLE, player, what="push", device=device.label)
    keep_only(player, [each for each in player.devices if each is not device])
    for ask in pushed:
        if not by_push.has_arrived(tx, ask):
            by_mail.take_over(tx, player, ask)


def _own(tx: Transaction, player_id: int | None, device: Device | None) -> Device | None:
    if device and device.player_id != player_id:
        remove(tx, players.get(tx, device.player_id), device.id)
        tx.db.flush()
        return None
    return device
