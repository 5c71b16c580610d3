"""Letting people in, and shutting them out.

A block is one flag. Whatever finds a player by a session, key or token asks for it, and so does
whatever sends; lifting it therefore brings all their links back.
"""

from collections.abc import Iterable

from sqlalchemy import update

from pbem.i18n import _
from pbem.services.accounts import players
from pbem.services.base import outbox, user_input
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Transaction
from pbem.services.lobby import hosting, leaving
from pbem.services.notify import devices
from pbem.services.play import seating
from pbem.services.tournaments import withdrawing
from pbem.services.waiting_room import entries
from pbem.store.games import Seat
from pbem.store.mails import Fate, MailKind, Outgoing
from pbem.store.players import Player


def invite(tx: Transaction, guests: Iterable[user_input.Contact], language: str) -> dict[str, bool]:
    """For each address, whether it is newly let in. Those are told by mail."""
    newly: dict[str, bool] = {}
    for contact in guests:
        player = players.known_or_new(tx, contact)
        if player.blocked:
            raise RefusedError(
                _("%(address)s is blocked: unblock them first.", address=player.address)
            )
        newly.setdefault(player.address, not (player.confirmed or player.admitted))
        if not (player.confirmed or player.admitted):
            player.admitted, player.language = True, language
            outbox.post(tx, MailKind.WELCOME, player)
    return newly


def block(tx: Transaction, address: str) -> tuple[Player, int]:
    """The player, who need not have been known, and in how many games they had a seat."""
    player = players.known_or_new(tx, user_input.contact(address))
    players.lock(tx, player)
    player.blocked = True
    devices.keep_only(player, [])
    entries.leave(tx, player)
    seats = len(leaving.unfinished_games(tx, player))
    leaving.leave_tables(tx, player, lambda seat: _unseat(tx, seat, player))
    withdrawing.leave_all(tx, player)
    # Or mail that waits for its hour would go out after the block is lifted, long outdated.
    unsent = update(Outgoing).filter_by(player_id=player.id, fate=None)
    tx.db.execute(unsent.values(due_at=None, fate=Fate.DROPPED, reason="blocked", details={}))
    return player, seats


def unblock(tx: Transaction, address: str) -> Player:
    contact = user_input.contact(address)
    player = players.by_address(tx, contact.address)
    if player is None or not player.blocked:
        raise RefusedError(_("%(address)s is not blocked.", address=contact.address))
    player.blocked = False
    return player


def _unseat(tx: Transaction, seat: Seat, player: Player) -> None:
    game = seat.game
    if game.host_id == player.id and game.share_token:
        hosting.share(game, on=True)  # The old link would let them in under another address.
    if game.state is None:
        seating.resign(tx, game, player)
    elif not seat.computer:
        seating.vacate(tx, seat)
