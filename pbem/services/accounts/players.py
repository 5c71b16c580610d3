"""Players and their settings."""

from contextlib import suppress

from sqlalchemy import select
from sqlalchemy.exc import IntegrityError

from pbem.i18n import LANGUAGES, _, current_language
from pbem.services.base import user_input
from pbem.services.base.errors import NotFoundError, RefusedError
from pbem.services.base.site import Transaction
from pbem.settings import time_zones
from pbem.store.players import MailStop, Player


def get(tx: Transaction, player_id: int) -> Player:
    return tx.db.get_one(Player, player_id)


def by_address(tx: Transaction, address: str) -> Player | None:
    return tx.db.scalar(select(Player).where(Player.address == address))


def named(tx: Transaction, typed: str) -> Player:
    address = user_input.contact(typed).address
    if player := by_address(tx, address):
        return player
    raise NotFoundError(_("No player has the address %(address)s.", address=address))


def by_session(tx: Transaction, token: str) -> Player | None:
    return tx.db.scalar(select(Player).where(Player.session_token == token, ~Player.blocked))


def require_unblocked(player: Player | None) -> None:
    """For whatever finds a player by a mailed token."""
    if player and player.blocked:
        raise NotFoundError(_("The operator of this site has blocked this account."))


def lock(tx: Transaction, player: Player) -> None:
    """Makes changes to one player take turns. It comes before any game's lock."""
    tx.db.flush()
    tx.db.refresh(player, with_for_update={"key_share": True})


def hold(tx: Transaction, player: Player) -> None:
    """Refuses a player who was just blocked or deleted, and makes either wait for the commit."""
    tx.db.flush()
    tx.db.refresh(player, with_for_update={"read": True})
    require_unblocked(player)
    if player.is_gone:
        raise NotFoundError(_("This account has been deleted."))


def known_or_new(
    tx: Transaction,
    contact: user_input.Contact,
    inviter: Player | None = None,
    language: str | None = None,
) -> Player:
    """Somebody new is addressed in the language and time of whoever brought them in."""
    if player := by_address(tx, contact.address):
        if not player.confirmed:
            take_name(player, contact)
        return player
    player = Player(
        address=contact.address,
        name=contact.name,
        name_guessed=contact.guessed,
        language=language or (inviter.language if inviter else current_language()),
        time_zone=(inviter or tx.site.settings).time_zone,
        created_at=tx.now,
    )
    # Another request may be bringing in the same address; then its row is the one.
    with suppress(IntegrityError), tx.db.begin_nested():
        tx.db.add(player)
    return tx.db.scalars(select(Player).where(Player.address == contact.address)).one()


def welcome(player: Player, name: str | None = None, time_zone: str = "") -> None:
    """The owner of an address has answered. A stranger now picks their own name and language."""
    if name is not None and (player.name_guessed or not player.confirmed):
        rename(player, name)
    if not player.confirmed:
        player.language = current_language()
        player.time_zone = time_zone if time_zone in time_zones() else player.time_zone
        if player.mail_stop is MailStop.UNSUBSCRIBED:  # They refused us, but now want to play.
            player.mail_stop = None
        player.confirmed = True


def rename(player: Player, name: str) -> None:
    player.name, player.name_guessed = user_input.name(name), False


def take_name(player: Player, contact: user_input.Contact) -> None:
    """A name that comes with the address, as in a mail's From, is better than a guess."""
    if player.name_guessed and not contact.guessed:
        player.name, player.name_guessed = contact.name, False


def replace_guess(player: Player, name: str) -> None:
    """All that a mailed link may do to an account: put a name in the place of a guess."""
    if not player.name_guessed and user_input.name(name) != player.name:
        raise RefusedError(_("You have a name already. You can change it in the settings."))
    rename(player, name)


def set_profile(player: Player, *, name: str, language: str, time_zone: str) -> None:
    if language not in LANGUAGES:
        raise RefusedError(_("Please choose one of the languages offered."))
    if time_zone not in time_zones():
        raise RefusedError(_("Please choose one of the time zones offered."))
    rename(player, name)
    player.language, player.time_zone = language, time_zone
