"""Telling a player by mail: at once, in a daily digest, or not at all."""

from datetime import datetime

from sqlalchemy import select

from pbem.i18n import _
from pbem.services.base import digests, outbox
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Transaction
from pbem.services.games import asks, clocks, remarks
from pbem.services.notify import by_push, hours, presence
from pbem.store.games import Ask
from pbem.store.mails import Fate, MailKind, Outgoing
from pbem.store.players import MailStop, Notify, Player


class MailChannel:
    def tell(self, tx: Transaction, player: Player, ask: Ask, *, reminder: bool = False) -> None:
        if not by_push.stands_for_mail(player, ask, reminder=reminder):
            order(tx, player, ask, reminder=reminder)


def order(tx: Transaction, player: Player, ask: Ask, *, reminder: bool = False) -> None:
    if reminder:
        if player.turn_mail is not Notify.NEVER:
            outbox.post(tx, MailKind.REMINDER, player, ask=ask)
    elif player.turn_mail is Notify.NEVER or player.mail_stop not in (None, MailStop.BOUNCED):
        clocks.start(ask, tx.now)  # There is no mail for the clock to wait for.
    elif player.turn_mail is Notify.DIGEST and not player.mail_stop:
        digests.order(tx, player)
    else:  # To an address that bounces it is dropped, and the table is told.
        outbox.post(tx, _kind(ask), player, ask=ask)
        if until := presence.mail_waits_until(tx, player, ask):
            put_off(tx, ask, until)


def take_over(tx: Transaction, player: Player, ask: Ask) -> None:
    """From a push that may never have been shown. Unless a mail has gone too, the clock waits."""
    own = select(Outgoing).filter_by(player_id=player.id, ask=ask)
    if tx.db.scalar(own.filter_by(fate=Fate.SENT).limit(1)) is None:
        for mail in _untried(tx, ask):
            mail.due_at, mail.fate, mail.reason = None, Fate.DROPPED, "sent sooner"
        clocks.stop(ask)
        order(tx, player, ask)


def put_off(tx: Transaction, ask: Ask, until: datetime) -> None:
    """The mail that `tell` has ordered goes no sooner, and not at all if the ask is decided first.

    Of two times the later holds. The clock waits for the mail, unless something else starts it.
    """
    for mail in _untried(tx, ask):
        outbox.put_off(tx, mail, max(until, mail.not_before or until))


def send_now(tx: Transaction, ask: Ask) -> None:
    """For a player who has just asked for it, whatever they usually want."""
    assert ask.seat.player
    for mail in _untried(tx, ask):
        if mail.not_before:
            mail.due_at, mail.fate, mail.reason = None, Fate.DROPPED, "sent sooner"
    outbox.post(tx, _kind(ask), ask.seat.player, ask=ask, at=tx.now)


def send_waiting(tx: Transaction, player: Player) -> None:
    """After their mail was stopped, or their links were replaced."""
    for ask in [] if player.program else asks.waiting_for(tx, player):
        send_now(tx, ask)


def order_digest(tx: Transaction, player: Player) -> None:
    """If there is anything for it to say."""
    wanted = player.turn_mail is Notify.DIGEST
    if wanted and (asks.waiting_for(tx, player) or remarks.with_news(tx, player)):
        digests.order(tx, player)


def choose(
    tx: Transaction, player: Player, notify: Notify, digest_hour: int, quiet: tuple[int, int]
) -> None:
    """What has not gone out yet is ordered again, the new way."""
    if not all(0 <= hour < 24 for hour in (digest_hour, *quiet)):
        raise RefusedError(_("An hour is a number from 0 to 23."))
    with hours.changing(tx, player):
        if notify.pushes and not player.devices:
            raise RefusedError(_("Please turn notifications on for a device first."))
        unsent = _unsent(tx, player)
        waiting = asks.waiting_for(tx, player)  # Only now has a move that counts on them committed.
        unmailed = player.notify is Notify.NEVER and notify is Notify.AT_ONCE
        player.notify, player.digest_hour = notify, digest_hour
        player.quiet_from, player.quiet_until = quiet
    untold = [ask for ask in waiting if unmailed or not ask.told]
    for mail in unsent:
        follows_push = notify is Notify.PUSH_THEN_MAIL and mail.ask and mail.ask.told
        stays = follows_push or player.turn_mail is Notify.AT_ONCE
        if mail.not_before and not mail.attempts and stays:
            untold = [ask for ask in untold if ask is not mail.ask]
        elif mail.ask in (None, *untold) or (mail.not_before and not mail.attempts):
            mail.due_at, mail.fate, mail.reason = None, Fate.DROPPED, "preferences changed"
    for ask in untold:
        MailChannel().tell(tx, player, ask)
        by_push.PushChannel().tell(tx, player, ask)
    order_digest(tx, player)


def _kind(ask: Ask) -> MailKind:
    return MailKind.CLEAR if ask.clearing else MailKind.TURN


def _untried(tx: Transaction, ask: Ask) -> list[Outgoing]:
    own = select(Outgoing).filter_by(player_id=ask.seat.player_id, ask=ask, kind=_kind(ask))
    untried = own.where(Outgoing.due_at.is_not(None), Outgoing.attempts == 0)
    return list(tx.db.scalars(untried.with_for_update()))


def _unsent(tx: Transaction, player: Player) -> list[Outgoing]:
    own = select(Outgoing).where(Outgoing.player_id == player.id, Outgoing.due_at.is_not(None))
    telling = own.where(Outgoing.kind.in_((MailKind.TURN, MailKind.CLEAR, MailKind.DIGEST)))
    return list(tx.db.scalars(telling.order_by(Outgoing.id).with_for_update()))
