"""Moves an account to a new address by replies alone: a yes from each of the two mailboxes.

The old one has the last word. Otherwise whoever owns a mistyped address could take the account.
"""

from pbem import i18n
from pbem.i18n import _
from pbem.services.accounts import confirmations, players
from pbem.services.base import outbox
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Transaction
from pbem.services.lobby import sign_in
from pbem.store.mails import MailKind
from pbem.store.players import Confirmation, Intent, Player

# The commands that the two answers confirm. Nobody can type them.
NEW_MAILBOX, OLD_MAILBOX = "new mailbox", "old mailbox"


def begin(tx: Transaction, player: Player, address: str) -> None:
    newcomer = players.known_or_new(tx, sign_in.next_address(tx, player, address), player)
    # Its token stays unsent for now. Revoking the player's links ends the whole move with it.
    last = _confirmation(tx, player, OLD_MAILBOX, newcomer.address)
    with i18n.speaking(newcomer.language):
        question = _("Somebody wants to get their games at this address from now on.")
        question += "\n" + _("Is that you?")
    token = _confirmation(tx, newcomer, NEW_MAILBOX, str(last.id)).token
    # It answers no mail of theirs, so their refusal of mail holds.
    outbox.post(tx, MailKind.CONFIRM, newcomer, at=tx.now, token=token, question=question)


def prove(tx: Transaction, holder: Player, last_id: int) -> None:
    """The new mailbox has said yes, so the old one is asked."""
    last = tx.db.get(Confirmation, last_id)
    if last is None:
        raise RefusedError(_("This has expired, or was already used. Please ask for it again."))
    confirmations.pending(tx, last.token, Intent.COMMAND)
    if holder.confirmed:
        raise RefusedError(
            _("This address has an account of its own. Whoever runs this site can join the two.")
        )
    with i18n.speaking(last.player.language):
        question = _("Do you want to change your address to %(address)s?", address=holder.address)
        question += "\n" + _(
            "Somebody has said yes from that mailbox. Agree only if that was you: whoever reads it"
            " gets your games, and no more mail comes here."
        )
    outbox.post(tx, MailKind.CONFIRM, last.player, thread=[], token=last.token, question=question)


def complete(tx: Transaction, player: Player, address: str) -> None:
    sign_in.move(tx, player, address)
    text = _("Your games now come to this address. Earlier mails can no longer be answered.")
    headline = _("Your address is changed")
    outbox.post(tx, MailKind.NOTICE, player, at=tx.now, headline=headline, text=text)


def _confirmation(tx: Transaction, player: Player, verb: str, argument: str) -> Confirmation:
    details = {"verb": verb, "arguments": [argument], "game": None}
    return confirmations.request(tx, player, Intent.COMMAND, **details)
