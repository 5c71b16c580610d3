"""Sends the outbox: claim a row, write and send the mail outside any lock, record the outcome."""

import logging
import threading
from contextlib import closing, nullcontext
from dataclasses import dataclass, field
from datetime import datetime
from html import escape

from sqlalchemy import bindparam, select
from sqlalchemy.orm import joinedload

from pbem.mail import message
from pbem.mail.addresses import Addresses
from pbem.mail.letter import Letter
from pbem.mail.local_mailbox import LocalMailbox
from pbem.mail.smtp import NotSentError, Smtp, Transport
from pbem.mail.status import Fault, Refusal
from pbem.services.accounts import players
from pbem.services.base import leases
from pbem.services.base.site import Site, Transaction
from pbem.services.games import clocks, log, lookup, offers
from pbem.services.mailroom import claims, composing, setbacks
from pbem.services.mailroom.claims import Claim
from pbem.services.mailroom.contents.draft import NeedlessError
from pbem.services.notify import by_mail, newcomers, unreachable
from pbem.services.play import receipts
from pbem.settings import Settings
from pbem.store.columns import new_token
from pbem.store.games import Ask
from pbem.store.mails import Fate, MailKind, Outgoing, Rank
from pbem.store.players import MailStop

logger = logging.getLogger(__name__)

# More at once would finish no sooner, and each holds its pictures and a connection to the database.
_WRITERS = threading.Semaphore(2)
_WITH_ASK_AND_GAME = (
    select(Outgoing)
    .where(Outgoing.id == bindparam("key"))
    .options(joinedload(Outgoing.ask), joinedload(Outgoing.game))
)


@dataclass(slots=True)
class _Attempt:
    written_at: datetime
    games_by_ask: dict[int, int] = field(default_factory=dict)
    """The decisions that the mail tells of, and whose clocks wait for it."""
    heard: dict[int, int] = field(default_factory=dict)
    lessons: list[str] = field(default_factory=list)
    receipt_id: int | None = None
    trouble: Exception | None = None


def transport(settings: Settings) -> Transport:
    if settings.smtp_url:
        return Smtp(settings.smtp_url, Addresses(settings).domain, settings.timeout_seconds)
    return local_mailbox(settings)


def local_mailbox(settings: Settings) -> LocalMailbox:
    return LocalMailbox(settings.data_dir / "mailbox")


def send_next(site: Site, transport: Transport) -> bool:
    """Deals with one mail; False if none was due."""
    claim = claims.take(site)
    if claim:
        send(site, claim, transport)
    return claim is not None


def send(site: Site, claim: Claim, transport: Transport) -> Exception | None:
    """Returns what kept the mail from going out."""
    attempt = _Attempt(site.clock())
    try:
        with nullcontext() if claim.rank is Rank.LINK else _WRITERS:
            if claim.ask_id:
                offers.settle(site, claim.ask_id)
            with site.reading() as tx:
                mail = loaded(tx, claim.mail_id)
                untold = [ask for ask in setbacks.asks_in(tx, mail) if not ask.told]
                attempt = _Attempt(tx.now, {ask.id: ask.seat.game_id for ask in untold})
                receipt = receipts.to_carry(tx, mail)
                attempt.receipt_id = receipt.id if receipt else None
                parcel, draft = composing.parcel(tx, mail, receipt)
                attempt.heard, attempt.lessons = draft.heard, list(draft.lessons)
        transport.send(parcel)
    except (NeedlessError, NotSentError) as error:
        attempt.trouble = error
    except Exception as error:
        # A mail that cannot be written must not hold up the ones behind it.
        logger.exception("Mail %s could not be written.", claim.mail_id)
        attempt.trouble = error
    leases.record(site, lambda tx: _record(tx, claim, attempt))
    return attempt.trouble


def loaded(tx: Transaction, mail_id: int) -> Outgoing:
    """With its ask, its game and all who sit there, in two queries."""
    mail = tx.db.scalars(_WITH_ASK_AND_GAME, {"key": mail_id}).one()
    tx.db.info["seats"] = mail.game and mail.game.seats  # The ask's seat is then known too.
    return mail


def send_note(site: Site, to: str, kind: str, subject: str, text: str, key: str = "") -> None:
    """A mail for the operator, which goes at once or raises `NotSentError`."""
    settings, key = site.settings, key or new_token()
    html = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in text.split("\n\n"))
    envelope = message.Envelope(
        to=to,
        key=key,
        token=key,
        number=0,
        date=site.clock(),
        unsubscribe=settings.base_url,
        thread=None,
        headers={"X-PBEM-Kind": kind},
    )
    with closing(transport(settings)) as connection:
        connection.send(message.pack(Letter(subject, text, html), envelope, settings))


def _record(tx: Transaction, claim: Claim, attempt: _Attempt) -> None:
    player, trouble = players.get(tx, claim.player_id), attempt.trouble
    if trouble or player.unreachable_since:
        players.lock(tx, player)
    was_unreachable = player.unreachable_since
    log.lock_all(tx, [*attempt.games_by_ask.values(), *attempt.heard])
    # Locked, since a block or a bounce may be settling its fate just now.
    mail = tx.db.get(Outgoing, claim.mail_id, with_for_update=True)
    if mail is None or mail.fate or (mail.tried_at and mail.attempts == claim.attempt):
        return
    if trouble is None:
        _sent(tx, mail, attempt)
        if was_unreachable:
            unreachable.reached(tx, player)
    elif isinstance(trouble, NeedlessError):
        _dropped(tx, mail, attempt)
    else:
        known = isinstance(trouble, NotSentError) and trouble.refusal
        setbacks.refused(tx, mail, known or Refusal(Fault.OURS, str(trouble)), claim.tried_before)
    if attempt.lessons:
        newcomers.note(tx, mail, attempt.lessons)
    if mail.kind is MailKind.DIGEST and mail.fate:
        by_mail.order_digest(tx, player)


def _sent(tx: Transaction, mail: Outgoing, attempt: _Attempt) -> None:
    _start_clocks(tx, attempt)
    mail.fate, mail.due_at, mail.tried_at, mail.reason = Fate.SENT, None, tx.now, None
    if attempt.receipt_id:
        receipts.carried(tx, mail, attempt.receipt_id)
    facts = {"mail": mail.id, "kind": mail.kind.value, "game": mail.game_id}
    logger.info("Mail %s was sent.", mail.id, extra=facts)
    for game_id, last in attempt.heard.items():
        if seat := lookup.seat_of(lookup.unchecked(tx, game_id), mail.player_id):
            setbacks.note_heard(mail, seat)
            seat.heard = max(seat.heard, last)


def _dropped(tx: Transaction, mail: Outgoing, attempt: _Attempt) -> None:
    mail.fate, mail.due_at, mail.tried_at = Fate.DROPPED, None, tx.now
    mail.reason = str(attempt.trouble)
    if mail.player.mail_stop is MailStop.BOUNCED:
        unreachable.note(tx, mail, setbacks.asks_in(tx, mail))
    elif mail.player.mail_stop:  # Who wants no mail has none to wait for.
        _start_clocks(tx, attempt)


def _start_clocks(tx: Transaction, attempt: _Attempt) -> None:
    for ask_id in attempt.games_by_ask:
        clocks.start(tx.db.get_one(Ask, ask_id), attempt.written_at)
