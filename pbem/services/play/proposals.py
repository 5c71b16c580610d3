"""A move that was read from a reply and shown back to its writer, but is not played yet.

An ask has one at most. It waits for a yes, or, if it is held, for an hour without a protest.
"""

from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import Select, exists, select

from pbem import i18n
from pbem.services.accounts import confirmations
from pbem.services.base import outbox
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Transaction
from pbem.services.play import receipts, turns
from pbem.store.games import Ask, Proposal
from pbem.store.mails import MailKind, Outgoing
from pbem.store.players import Intent

HELD_FOR = timedelta(hours=1)


def play(tx: Transaction, ask: Ask, proposal: Proposal, *, on_trial: bool = False) -> Proposal:
    """Returns it with its move in notation. A refusal changes nothing, and nor does a trial."""
    with tx.db.begin_nested() as attempt:
        turns.play(tx, ask, proposal.move, say=proposal.say, hold=proposal.hold)
        played = replace(proposal, move=str(ask.answer), guessed=False)
        if on_trial:
            attempt.rollback()
    return played


def put(tx: Transaction, ask: Ask, proposal: Proposal) -> str:
    """Returns a token for the mail that shows it, so that a yes to that mail means this move."""
    assert ask.seat.player
    ask.proposal, ask.held_until = proposal, None
    shown = confirmations.request(tx, ask.seat.player, Intent.MOVE, ask=ask.id, move=proposal.move)
    return shown.token


def hold(tx: Transaction, ask: Ask) -> None:
    ask.held_until = tx.now + HELD_FOR


def due(until: datetime) -> Select[int]:
    """The asks whose hour has passed. It counts only once the mail that says so has left."""
    too_late_to_protest = exists().where(
        Outgoing.ask_id == Ask.id,
        Outgoing.kind == MailKind.HELD,
        Outgoing.due_at.is_not(None) | (Outgoing.tried_at > until - HELD_FOR),
    )
    return select(Ask.id).where(Ask.held_until <= until, ~too_late_to_protest)


def play_held(tx: Transaction, ask: Ask) -> bool:
    """Whether the locked ask had a held move, and that could still be played."""
    proposal, player = ask.proposal if ask.held_until else None, ask.seat.player
    ask.drop_proposal()
    if proposal is None or player is None or player.blocked:
        return False
    with i18n.speaking(player.language):
        try:
            play(tx, ask, proposal)
        except RefusedError as error:  # Somebody's resigning has changed the board.
            outbox.post(
                tx, MailKind.REFUSAL, player, ask=ask, reason=str(error), typed=proposal.move
            )
            return False
        if player.receipts:
            details = receipts.details(tx, ask, proposal)
            outbox.post(tx, MailKind.RECEIPT, player, ask=ask, **details)
            receipts.plan(tx, ask.seat.game)
    return True
