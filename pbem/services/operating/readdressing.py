"""Mends an address that was mistyped, or whose mailbox is gone."""

from sqlalchemy import select

from pbem.i18n import _
from pbem.services.accounts import players
from pbem.services.base import user_input
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Transaction
from pbem.services.lobby import sign_in
from pbem.services.succession import seats
from pbem.store.mails import Fate, MailKind, Outgoing
from pbem.store.players import Player


def readdress(tx: Transaction, old: str, new: str) -> Player:
    """If the new address has an account already, that gets the seats in unfinished games."""
    was, now = user_input.contact(old), user_input.contact(new)
    player, holder = players.named(tx, old), players.by_address(tx, now.address)
    if player is holder:
        raise RefusedError(_("The two addresses are the same."))
    missed = select(Outgoing).filter_by(player_id=player.id, kind=MailKind.START)
    starts = tx.db.scalars(missed.where(Outgoing.fate.in_((Fate.BOUNCED, Fate.DROPPED)))).all()
    if holder and holder.confirmed:
        seats.give_all(tx, player, holder)
        player = holder
    else:
        sign_in.move(tx, player, now.address)
        if player.name == was.name or "<" in new:  # Or it would keep the typo.
            player.name = now.name
    for start in starts:
        if start.game:
            seats.tell_start(tx, start.game, player, late=start.details.get("late", False))
    return player
