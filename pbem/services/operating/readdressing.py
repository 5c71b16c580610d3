"""Mends an address that was mistyped, or whose mailbox is gone."""

from sqlalchemy import select

from pbem.services.accounts import players
from pbem.services.base import outbox, user_input
from pbem.services.base.errors import NotFoundError, RefusedError
from pbem.services.base.site import Transaction
from pbem.services.games import company, lookup
from pbem.services.lobby import leaving, mailed_links, sign_in
from pbem.services.notify import notifications
from pbem.services.tournaments import upkeep
from pbem.services.waiting_room import entries
from pbem.store.mails import Fate, MailKind, Outgoing
from pbem.store.players import Player


def readdress(tx: Transaction, old: str, new: str) -> Player:
    """If the new address has an account already, that gets the seats in unfinished games."""
    was, now = user_input.contact(old), user_input.contact(new)
    player, holder = players.by_address(tx, was.address), players.by_address(tx, now.address)
    if player is None:
        raise NotFoundError(f"No player has the address {was.address}.")
    if player is holder:
        raise RefusedError("The two addresses are the same.")
    missed = select(Outgoing).filter_by(player_id=player.id, kind=MailKind.START)
    starts = tx.db.scalars(missed.where(Outgoing.fate.in_((Fate.BOUNCED, Fate.DROPPED)))).all()
    if holder and holder.confirmed:
        _give_seats(tx, player, holder)
        player = holder
    else:
        sign_in.move(tx, player, now.address)
        if player.name == was.name or "<" in new:  # Or it would keep the typo.
            player.name = now.name
    for start in starts:  # They hold the value against which the dice can be checked.
        if start.game and start.game.ended_at is None:
            late = start.details.get("late", False)
            outbox.post(tx, MailKind.START, player, game=start.game, late=late)
    return player


def _give_seats(tx: Transaction, player: Player, heir: Player) -> None:
    for each in player, heir:
        players.lock(tx, each)
    players.require_unblocked(heir)
    entries.pass_on(tx, player, heir)
    mailed_links.lock_games(tx, player)
    mailed_links.revoke(tx, player)
    for game in leaving.unfinished_games(tx, player):
        seat = lookup.seat_of(game, player.id)
        if seat is None or lookup.seat_of(game, heir.id):
            raise RefusedError(f"{heir.address} has a seat in game {game.id} already.")
        seat.player = heir
        company.pass_on(tx, game, player, heir)
        if game.host is player:
            game.host = heir
        if seat.open_ask:
            notifications.announce(tx, seat.open_ask)
    upkeep.hand_on(tx, player, heir)
    # They would bring the seats' new links to the old address.
    for mail in tx.db.scalars(select(Outgoing).filter_by(player_id=player.id, fate=None)):
        mail.fate, mail.due_at, mail.reason = Fate.DROPPED, None, "readdressed"
