"""Sends a push. A clock starts once a push service has taken it; if none does, mail takes over."""

import logging
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import ColumnElement, exists, select

from pbem.mail.webhook import Resolver
from pbem.services.accounts import players
from pbem.services.base import leases
from pbem.services.base.site import Site, Transaction
from pbem.services.games import asks, clocks, gathering
from pbem.services.notify import by_mail, by_push, calls, devices, push_texts
from pbem.services.notify.calls import Outcome
from pbem.store.devices import Device, PushKey
from pbem.store.games import Ask
from pbem.store.mails import Call, Fate, MailKind, Outgoing, Push
from pbem.store.players import Notify

logger = logging.getLogger(__name__)

# While nothing else has told the player, a push gets six minutes.
RETRIES_BEFORE_MAIL = 2
_KEPT_FOR_A_PHONE_THAT_IS_OFF = timedelta(days=14)


@dataclass(frozen=True, slots=True)
class _Request:
    endpoint: str
    body: bytes
    headers: dict[str, str]


def deliver(site: Site, call_id: int, resolver: Resolver) -> None:
    outcome = None
    try:
        with site.reading() as tx:
            request = _request(tx, call_id)
        if request:
            target = devices.target(request.endpoint)
            outcome = calls.post(site, resolver, target, request.body, request.headers)
    except Exception:  # A push that cannot be written must not leave its player untold.
        logger.exception("Push %s could not be written.", call_id)
        outcome = Outcome("unwritten")
    leases.record(site, lambda tx: _record(tx, call_id, outcome))


def _request(tx: Transaction, call_id: int) -> _Request | None:
    from pbem.mail import web_push  # noqa: PLC0415

    call = tx.db.get(Call, call_id)
    device = call and tx.db.get(Device, call.device_id)
    if not (call and device and _is_wanted(tx, call)):
        return None
    deadline = call.ask and clocks.expected_deadline(call.ask, tx.now)
    longest = _KEPT_FOR_A_PHONE_THAT_IS_OFF
    body, headers = web_push.request(
        web_push.Sender(tx.db.get_one(PushKey, 1).private, tx.site.settings.sender_address),
        web_push.Recipient(device.endpoint, device.p256dh, device.auth),
        push_texts.content(tx, call),
        topic=push_texts.topic(call),
        now=tx.now,
        keep=min(max(deadline - tx.now, timedelta()), longest) if deadline else longest,
    )
    return _Request(device.endpoint, body, headers)


def _is_wanted(tx: Transaction, call: Call) -> bool:
    if call.game is None:
        return True
    same = Call.device_id == call.device_id, Call.game_id == call.game_id
    if not call.player.wants_push or _any(tx, call, Call.id > call.id, *same):
        return False
    if call.push is Push.INVITATION:
        invitation = gathering.invitation_of(call.game, call.player_id)
        return invitation is not None and invitation.reaction is None
    return call.ask is None or _is_asked(call, call.ask)


def _is_asked(call: Call, ask: Ask) -> bool:
    own = ask.open and ask.seat.player_id == call.player_id and not ask.seat.computer
    return own and (call.push is Push.ASK or ask.deadline is not None)


def _record(tx: Transaction, call_id: int, outcome: Outcome | None) -> None:
    """Without an outcome, the push was no longer needed or had no device to go to."""
    if (call := tx.db.get(Call, call_id)) is None:
        return
    players.lock(tx, call.player)
    asks.locked_for(tx, call.player)
    if (call := tx.db.get(Call, call_id, populate_existing=True)) is None:
        return  # Its player was erased meanwhile.
    call.due_at = None
    if outcome:
        _note(tx, call, outcome)
    if call.due_at is None and call.ask and _is_asked(call, call.ask):
        if outcome and outcome.delivered:
            _arrived(tx, call, call.ask)
        elif not _told_otherwise(tx, call, call.ask):
            by_mail.order(tx, call.player, call.ask, reminder=call.push is Push.REMINDER)


def _note(tx: Transaction, call: Call, outcome: Outcome) -> None:
    is_all = call.ask and not _any(tx, call, by_push.ARRIVED, *_alike(call))
    retries = RETRIES_BEFORE_MAIL if is_all else len(calls.RETRIES)
    call.outcome, call.due_at = outcome.text, outcome.next_try(call.attempts, tx.now, retries)
    if device := tx.db.get(Device, call.device_id):
        if outcome.gone:
            devices.lose(tx, call.player, device)
        elif call.due_at is None:
            device.failing = not outcome.delivered


def _arrived(tx: Transaction, call: Call, ask: Ask) -> None:
    player = call.player
    if ask.told:
        return
    clocks.start(ask, tx.now)
    if player.notify is Notify.PUSH_THEN_MAIL and not _is_mailed(tx, call):
        by_mail.order(tx, player, ask)
        wanted = tx.now + timedelta(hours=player.mail_after_hours)
        by_mail.put_off(tx, ask, clocks.in_good_time(ask, wanted, tx.now))


def _told_otherwise(tx: Transaction, call: Call, ask: Ask) -> bool:
    """Or about to be: by a push to another device, a newer one, or mail."""
    if call.push is Push.ASK and ask.told:
        return True
    hopeful = by_push.ARRIVED | Call.due_at.is_not(None)
    return _any(tx, call, hopeful, *_alike(call)) or _is_mailed(tx, call)


def _is_mailed(tx: Transaction, call: Call) -> bool:
    kinds = [MailKind.REMINDER] if call.push is Push.REMINDER else [MailKind.TURN, MailKind.CLEAR]
    own = Outgoing.player_id == call.player_id, Outgoing.ask_id == call.ask_id
    current = Outgoing.due_at.is_not(None) | (
        (Outgoing.created_at >= call.created_at) & (Outgoing.fate != Fate.DROPPED)
    )
    return bool(tx.db.scalar(select(exists().where(*own, Outgoing.kind.in_(kinds), current))))


def _alike(call: Call) -> tuple[ColumnElement[bool], ...]:
    return Call.ask_id == call.ask_id, Call.push == call.push, Call.created_at >= call.created_at


def _any(tx: Transaction, call: Call, *conditions: ColumnElement[bool]) -> bool:
    """Among the calls of the same player."""
    return bool(tx.db.scalar(select(exists().where(Call.player_id == call.player_id, *conditions))))
