"""Mail that is failing or was given up: listing it, and giving it another chance."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, case, literal, select, update
from sqlalchemy.orm import joinedload

from pbem import logs
from pbem.services.base import user_input
from pbem.services.base.errors import NotFoundError
from pbem.services.base.site import Queue, Transaction
from pbem.services.mailroom import inbox
from pbem.store.columns import ID_PATTERN, Moment
from pbem.store.mails import Fate, Incoming, Outgoing

FAILING = Outgoing.fate.is_(None) & Outgoing.reason.is_not(None)
FAILED = Outgoing.fate == Fate.FAILED
FAILED_INCOMING = Incoming.outcome == inbox.GIVEN_UP.text

_LONGEST_TEXT = 300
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
            to, reason = mail.player.address, _harmless(mail.reason or "")
            yield Failure(f"out-{mail.id}", state, mail.owed_since, mail.kind, to, reason)
    for got in tx.db.scalars(select(Incoming).where(FAILED_INCOMING).order_by(Incoming.id)):
        sender = _harmless(got.sender or "-")
        reason = f"{got.error or 'no worker got through it'}; see the log for mail {got.id}"
        yield Failure(f"in-{got.id}", "failed", got.received_at, "incoming", sender, reason)


def retry_all(tx: Transaction) -> int:
    return _send_again(tx, FAILING | FAILED) + _read_again(tx, FAILED_INCOMING)


def retry(tx: Transaction, names: Iterable[str]) -> int:
    """By the ids of `listed`. One that is not among them refuses all."""
    distinct = dict.fromkeys(names)
    for name in distinct:
        way, _, digits = name.partition("-")
        number, found = int(digits) if re.fullmatch(ID_PATTERN, digits) else None, 0
        if number and way == "out":
            found = _send_again(tx, (FAILING | FAILED) & (Outgoing.id == number))
        elif number and way == "in":
            found = _read_again(tx, FAILED_INCOMING & (Incoming.id == number))
        if not found:
            raise NotFoundError(f"{name!r} is not among the ids that `pbem mail list` shows.")
    return len(distinct)


def _send_again(tx: Transaction, which: ColumnElement[bool]) -> int:
    """One statement, so that no worker can claim a mail between the look and the change."""
    now = literal(tx.now, Moment)
    in_hand = Outgoing.tried_at.is_(None) & Outgoing.due_at.is_not(None)
    again = update(Outgoing).values(
        fate=None,
        created_at=now,
        owed_since=case((FAILED, now), else_=Outgoing.owed_since),
        # A lease stays, or a second worker would send the mail too.
        due_at=case((in_hand, Outgoing.due_at), else_=now),
        attempts=case((in_hand, 1), else_=0),
    )
    tx.to_wake.add(Queue.MAIL)
    return tx.db.connection().execute(again.where(which)).rowcount


def _read_again(tx: Transaction, which: ColumnElement[bool]) -> int:
    again = update(Incoming).values(outcome=None, error=None, attempts=0, due_at=tx.now)
    tx.to_wake.add(Queue.INBOUND)
    return tx.db.connection().execute(again.where(which)).rowcount


def _harmless(text: str) -> str:
    """Servers quote our addresses, tokens and all, and could send a terminal's control codes."""
    return logs.hidden(user_input.one_line(text))[:_LONGEST_TEXT]
