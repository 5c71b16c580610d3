"""Mail that is failing or was given up: listing it, and giving it another chance."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, case, literal, select, update
from sqlalchemy.orm import joinedload

from pbem.i18n import _
from pbem.services.base import redacting
from pbem.services.base.errors import NotFoundError
from pbem.services.base.site import Queue, Transaction
from pbem.services.mailroom import inbox
from pbem.services.notify import subscriptions, unreachable
from pbem.store.columns import ID_PATTERN, Moment
from pbem.store.mails import IN_HAND, Fate, Incoming, Outgoing
from pbem.store.players import MailStop, Player

FAILING = Outgoing.fate.is_(None) & Outgoing.reason.is_not(None)
FAILED = Outgoing.fate == Fate.FAILED
FAILED_INCOMING = Incoming.outcome == inbox.GIVEN_UP.text

_BATCH = 500


@dataclass(frozen=True, slots=True)
class Failure:
    id: str
    state: str
    since: datetime
    kind: str
    address: str
    reason: str


def listed(tx: Transaction) -> Iterator[Failure]:
    for state, which in (("failing", FAILING), ("failed", FAILED)):
        query = select(Outgoing).where(which).options(joinedload(Outgoing.player))
        for mail in tx.db.scalars(query.order_by(Outgoing.id).execution_options(yield_per=_BATCH)):
            to, reason = mail.player.address, redacting.from_server(mail.reason or "")
            yield Failure(f"out-{mail.id}", state, mail.owed_since, mail.kind, to, reason)
    for player, mail in _bouncing(tx):
        reason = redacting.from_server(mail.reason or "") + "; a typo is mended by `pbem readdress`"
        since = player.unreachable_since or mail.owed_since
        yield Failure(f"out-{mail.id}", "bounced", since, mail.kind, player.address, reason)
    for got in tx.db.scalars(select(Incoming).where(FAILED_INCOMING).order_by(Incoming.id)):
        sender = redacting.from_server(got.sender or "-")
        reason = f"{got.error or 'no worker got through it'}; see the log for mail {got.id}"
        yield Failure(f"in-{got.id}", "failed", got.received_at, "incoming", sender, reason)


def retriable(tx: Transaction) -> ColumnElement[bool]:
    """The outgoing mail of `listed`."""
    return FAILING | FAILED | Outgoing.id.in_([mail.id for _player, mail in _bouncing(tx)])


def retry_all(tx: Transaction) -> int:
    bounced = sum(_try_address_again(tx, mail) for _, mail in _bouncing(tx))
    return bounced + _send_again(tx, FAILING | FAILED) + _read_again(tx, FAILED_INCOMING)


def retry(tx: Transaction, names: Iterable[str]) -> int:
    """By the ids of `listed`. One that is not among them refuses all."""
    distinct = dict.fromkeys(names)
    for name in distinct:
        way, _dash, digits = name.partition("-")
        number, found = int(digits) if re.fullmatch(ID_PATTERN, digits) else None, 0
        if number and way == "out":
            found = _send_again(tx, (FAILING | FAILED) & (Outgoing.id == number))
            found += sum(_try_address_again(tx, m) for _p, m in _bouncing(tx) if m.id == number)
        elif number and way == "in":
            found = _read_again(tx, FAILED_INCOMING & (Incoming.id == number))
        if not found:
            shown = repr(name[:40])
            raise NotFoundError(_("%(id)s is not among the mails that are stuck.", id=shown))
    return len(distinct)


def _bouncing(tx: Transaction) -> list[tuple[Player, Outgoing]]:
    """Players whose games wait, each with their last mail that will not be tried again."""
    stopped = (Outgoing.fate == Fate.DROPPED) & (Outgoing.reason == MailStop.BOUNCED.value)
    lost = select(Outgoing).where((Outgoing.fate == Fate.BOUNCED) | stopped)
    last = lost.order_by(stopped, Outgoing.id.desc()).limit(1)
    players = dict.fromkeys(seat.player for seat in unreachable.seats(tx))
    return [
        (player, mail)
        for player in players
        if player and player.bounces and (mail := tx.db.scalar(last.filter_by(player_id=player.id)))
    ]


def _try_address_again(tx: Transaction, mail: Outgoing) -> int:
    if mail.player.mail_stop is MailStop.BOUNCED:
        subscriptions.resume(tx, mail.player)
        return 1
    return _send_again(tx, Outgoing.id == mail.id)


def _send_again(tx: Transaction, which: ColumnElement[bool]) -> int:
    """One statement, so that no worker can claim a mail between the look and the change."""
    now = literal(tx.now, Moment)
    again = update(Outgoing).values(
        fate=None,
        created_at=now,
        owed_since=case((FAILED, now), else_=Outgoing.owed_since),
        # A lease stays, or a second worker would send the mail too.
        due_at=case((IN_HAND, Outgoing.due_at), else_=now),
        attempts=case((IN_HAND, 1), else_=0),
    )
    tx.to_wake.add(Queue.MAIL)
    return tx.db.connection().execute(again.where(which)).rowcount


def _read_again(tx: Transaction, which: ColumnElement[bool]) -> int:
    again = update(Incoming).values(outcome=None, error=None, attempts=0, due_at=tx.now)
    tx.to_wake.add(Queue.INBOUND)
    return tx.db.connection().execute(again.where(which)).rowcount
