"""Proving an address by a mailed link or code: to sign in, or to move an account to it."""

from sqlalchemy import exists, select

from pbem.i18n import _
from pbem.services.accounts import admission, codes, confirmations, operators, players
from pbem.services.base import limits, outbox, user_input
from pbem.services.base.errors import RefusedError, TooOftenError
from pbem.services.base.site import Transaction
from pbem.services.games import visibility
from pbem.services.lobby import invitations, mailed_links
from pbem.services.notify import subscriptions
from pbem.store.mails import MailKind
from pbem.store.players import Confirmation, Intent, MailStop, Player


def request(
    tx: Transaction, address: str, *, client: str, then: str, with_code: bool = True
) -> str:
    """Mails a link that leads on to the path `then`. Answers alike, whoever may come in."""
    contact = user_input.contact(address)
    if not limits.SIGN_INS_FROM_CLIENT.allows(tx, client):
        raise TooOftenError(
            _("Too many sign-in mails were asked for. Please try again in an hour.")
        )
    _count_mail_to(tx, contact)
    if operators.include(tx, contact.address):  # A setting may name one who has never been here.
        players.known_or_new(tx, contact)
    if admission.allows(tx, players.by_address(tx, contact.address), path=then):
        player = players.known_or_new(tx, contact)
        confirmation = confirmations.request(tx, player, Intent.SIGN_IN, then=then)
        if with_code:
            codes.offer(confirmation)
        outbox.post(tx, MailKind.SIGN_IN, player, link=confirmation.token)
    return contact.address


def complete(tx: Transaction, token: str, name: str | None, time_zone: str) -> tuple[Player, str]:
    """The player, and the path where they wanted to go."""
    confirmation = confirmations.redeem(tx, token, Intent.SIGN_IN)
    admission.require(tx, confirmation.player, path=confirmation.details["then"])
    players.welcome(confirmation.player, name, time_zone)
    return confirmation.player, confirmation.details["then"]


def next_address(tx: Transaction, player: Player, address: str) -> user_input.Contact:
    """Counts the wish to move there, and the mail that this takes."""
    contact = user_input.contact(address)
    if contact.address == player.address:
        raise RefusedError(_("That is your address already."))
    if not limits.ADDRESS_CHANGES.allows(tx, player.id):
        raise TooOftenError(
            _("You have tried too many addresses today. Please try again tomorrow.")
        )
    _count_mail_to(tx, contact)
    return contact


def request_address(tx: Transaction, player: Player, address: str) -> str:
    contact = next_address(tx, player, address)
    confirmation = confirmations.request(tx, player, Intent.ADDRESS, address=contact.address)
    codes.offer(confirmation)
    # It goes to the new address as to a player of its own, so that its refusals hold.
    outbox.post(tx, MailKind.ADDRESS, players.known_or_new(tx, contact), link=confirmation.token)
    return contact.address


def request_for_address(tx: Transaction, token: str, *, client: str, then: str) -> None:
    """Mails the account that wants to move a link to sign in. Nobody learns its address."""
    confirmation = confirmations.pending(tx, token, Intent.ADDRESS)
    if not limits.SIGN_INS_FOR_ADDRESS_LINK.allows(tx, token):
        raise TooOftenError(_("The link was sent several times just now. Please check your mail."))
    request(tx, confirmation.player.address, client=client, then=then, with_code=False)


def is_awaited_address(tx: Transaction, stranger: Player) -> bool:
    """Whether an account wants to move to this address, which signing in with it would prevent."""
    moving = exists().where(
        Confirmation.intent == Intent.ADDRESS,
        Confirmation.details["address"].as_string() == stranger.address,
        Confirmation.expires_at > tx.now,
        ~Confirmation.used,
    )
    return not stranger.confirmed and bool(tx.db.scalar(select(moving)))


def complete_address(tx: Transaction, token: str, player: Player) -> None:
    """Takes the link and the player too, or a mistyped address would give the account away."""
    confirmation = confirmations.redeem(tx, token, Intent.ADDRESS)
    if confirmation.player is not player:
        raise RefusedError(_("This link belongs to another account. Sign in with the old address."))
    address = confirmation.details["address"]
    holder = players.by_address(tx, address)
    # Whoever has signed in with the new address meanwhile, and never sat down, meant this account.
    asked_at = confirmation.expires_at - confirmations.LIFETIMES[Intent.ADDRESS]
    if holder and holder is not player and holder.created_at >= asked_at:
        players.lock(tx, player)
        players.lock(tx, holder)
        holder.confirmed &= bool(tx.db.scalar(select(visibility.seated(holder.id).exists())))
    move(tx, player, address)


def move(tx: Transaction, player: Player, address: str) -> None:
    holder = players.by_address(tx, address)
    for each in filter(None, (player, holder)):  # A block holds for an account and its address.
        players.lock(tx, each)
        players.require_unblocked(each)
    if holder and holder.confirmed:
        raise RefusedError(
            _(
                "This address has an account of its own. If you do not need that one, sign in with"
                " it, delete it in the settings, and ask for the change again."
            )
        )
    mailed_links.lock_games(tx, player)
    if holder:
        # The stranger's row stays for the mails that name it, under an address that is none.
        holder.address = f"moved-{holder.id}"
        invitations.pass_on(tx, holder, player)
        holder.invitations, holder.mail_stop = False, MailStop.UNSUBSCRIBED
        mailed_links.revoke(tx, holder)
        tx.db.flush()
    player.address = address
    subscriptions.forget_trouble(player)
    mailed_links.revoke(tx, player)  # Whoever reads the old mailbox may no longer play.


def _count_mail_to(tx: Transaction, contact: user_input.Contact) -> None:
    if not limits.SIGN_INS_TO_ADDRESS.allows(tx, contact.address):
        raise TooOftenError(
            _("This address has had too many mails today. Use the latest, or try again tomorrow.")
        )
