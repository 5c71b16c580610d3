"""Things that wait for the owner of an address to say yes."""

from datetime import datetime, timedelta

from sqlalchemy import select

from pbem.i18n import _
from pbem.services.accounts import players
from pbem.services.base import uptime
from pbem.services.base.errors import RefusedError, UnknownLinkError
from pbem.services.base.site import Transaction
from pbem.store.players import Confirmation, Intent, Player

LIFETIMES = {
    Intent.SIGN_IN: timedelta(hours=1),
    Intent.ADDRESS: timedelta(days=1),
    Intent.COMMAND: timedelta(days=3),
    Intent.MOVE: timedelta(days=90),  # As long as a decision can wait.
}


def request(tx: Transaction, player: Player, intent: Intent, **details: object) -> Confirmation:
    expires_at = tx.now + LIFETIMES[intent]
    confirmation = Confirmation(
        player=player, intent=intent, details=details, expires_at=expires_at
    )
    tx.db.add(confirmation)
    tx.db.flush()
    return confirmation


def find(tx: Transaction, token: str, intent: Intent, *, lock: bool = False) -> Confirmation:
    """Even if it is used or has expired."""
    query = select(Confirmation).where(Confirmation.token == token, Confirmation.intent == intent)
    if lock:
        query = query.with_for_update().execution_options(populate_existing=True)
    confirmation = tx.db.scalar(query)
    if confirmation is None:
        raise UnknownLinkError
    players.require_unblocked(confirmation.player)
    return confirmation


def is_pending(tx: Transaction, confirmation: Confirmation) -> bool:
    """A yes may have waited in the mailbox. The life of a link, though, is a matter of safety."""
    now = uptime.clock(tx) if confirmation.intent is Intent.COMMAND else tx.now
    return not confirmation.used and confirmation.expires_at > now


def pending(tx: Transaction, token: str, intent: Intent, *, lock: bool = False) -> Confirmation:
    confirmation = find(tx, token, intent, lock=lock)
    if not is_pending(tx, confirmation):
        raise RefusedError(_("This has expired, or was already used. Please ask for it again."))
    return confirmation


def redeem(tx: Transaction, token: str, intent: Intent) -> Confirmation:
    confirmation = pending(tx, token, intent, lock=True)
    confirmation.used = True
    return confirmation


def after_outage(tx: Transaction, since: datetime) -> None:
    asked = select(Confirmation).filter_by(intent=Intent.COMMAND, used=False)
    asked = asked.where(Confirmation.expires_at > since).with_for_update(skip_locked=True)
    for each in tx.db.scalars(asked):
        each.expires_at = tx.now + min(each.expires_at - since, LIFETIMES[Intent.COMMAND])
