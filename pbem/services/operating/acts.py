"""What an operator does, by page or by command. Each act is logged in its own transaction."""

from collections.abc import Iterable, Sequence

from pbem.i18n import _
from pbem.services.accounts import operators, players
from pbem.services.base import user_input
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Transaction
from pbem.services.base.user_input import Contact
from pbem.services.lobby import hosting
from pbem.services.operating import failures, journal, people, readdressing, reports
from pbem.services.operating.journal import Actor
from pbem.services.succession import handing_on
from pbem.store.games import Game
from pbem.store.operating import Deed, Operator
from pbem.store.players import Player


def appoint(tx: Transaction, by: Actor, address: str) -> Player:
    player = players.known_or_new(tx, user_input.contact(address))
    if player.blocked:
        raise RefusedError(_("%(address)s is blocked.", address=player.address))
    if operators.include(tx, player.address):
        raise RefusedError(f"{player.address} is an operator already.")
    tx.db.add(Operator(address=player.address))
    journal.note(tx, by, Deed.APPOINT, player)
    return player


def dismiss(tx: Transaction, by: Actor, address: str) -> Player:
    contact = user_input.contact(address)
    if contact.address in tx.site.settings.operators:
        raise RefusedError(f"{contact.address} is named by PBEM_OPERATORS: take it out there.")
    right = tx.db.get(Operator, contact.address)
    if right is None:
        raise RefusedError(f"{contact.address} is no operator.")
    tx.db.delete(right)
    player = players.known_or_new(tx, contact)
    journal.note(tx, by, Deed.DISMISS, player)
    return player


def invite(tx: Transaction, by: Actor, guests: Iterable[Contact], language: str) -> dict[str, bool]:
    newly = people.invite(tx, guests, language)
    for address, is_new in newly.items():
        if is_new:
            journal.note(tx, by, Deed.INVITE, players.by_address(tx, address))
    return newly


def block(tx: Transaction, by: Actor, address: str) -> tuple[Player, int]:
    _spare_operators(tx, by, address)
    player, seats = people.block(tx, address)
    journal.note(tx, by, Deed.BLOCK, player)
    return player, seats


def unblock(tx: Transaction, by: Actor, address: str) -> Player:
    player = people.unblock(tx, address)
    journal.note(tx, by, Deed.UNBLOCK, player)
    return player


def readdress(tx: Transaction, by: Actor, old: str, new: str) -> Player:
    _spare_operators(tx, by, old)
    _spare_operators(tx, by, new)  # Or they would get the player's private notes.
    former = players.named(tx, old)
    was = former.address
    player = readdressing.readdress(tx, old, new)
    journal.note(tx, by, Deed.READDRESS, former, heir=player, details=f"{was} → {player.address}")
    return player


def close_game(tx: Transaction, by: Actor, game_id: int) -> Game:
    game = hosting.close(tx, game_id)
    journal.note(tx, by, Deed.CLOSE_GAME, game_id=game.id)
    return game


def hand_seat(tx: Transaction, by: Actor, game_id: int, holder: str, to: str) -> Player:
    former = players.named(tx, holder)
    heir = players.known_or_new(tx, user_input.contact(to), former)
    handing_on.hand_on(tx, game_id, former, heir)
    journal.note(tx, by, Deed.HAND_SEAT, former, heir=heir, game_id=game_id)
    return heir


def retry(tx: Transaction, by: Actor, ids: Sequence[str]) -> int:
    """Without ids, all that is stuck."""
    count = failures.retry(tx, ids) if ids else failures.retry_all(tx)
    if count:
        journal.note(tx, by, Deed.RETRY, details=", ".join(dict.fromkeys(ids)) or f"{count} ×")
    return count


def settle_report(tx: Transaction, by: Actor, remark_id: int, *, remove: bool) -> None:
    remark = reports.settle(tx, remark_id, remove=remove)
    deed = Deed.REMOVE_MESSAGE if remove else Deed.DISMISS_REPORT
    journal.note(tx, by, deed, remark.author, game_id=remark.game_id)


def _spare_operators(tx: Transaction, by: Actor, address: str) -> None:
    """One slip of the thumb would shut the last of them out."""
    if by.operator_id and operators.include(tx, user_input.contact(address).address):
        raise RefusedError(_("An operator's account can be changed only by a command."))
