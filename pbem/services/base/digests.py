"""The one mail a day of a player who wants no more. Whoever has something for it orders it."""

from sqlalchemy import select

from pbem.services.base import calendars, outbox
from pbem.services.base.site import Transaction
from pbem.store.mails import MailKind, Outgoing
from pbem.store.players import Notify, Player


def order(tx: Transaction, player: Player) -> None:
    """Does nothing for those who take no digest, or whose next one is ordered."""
    if player.turn_mail is not Notify.DIGEST or player.mail_stop:
        return
    own = select(Outgoing.id).filter_by(player_id=player.id, kind=MailKind.DIGEST)
    # Locked, or a sender could finish that digest without seeing what counts on it.
    unsent = own.where(Outgoing.due_at.is_not(None)).order_by(Outgoing.id)
    if not tx.db.scalars(unsent.with_for_update(read=True)).all():
        outbox.post(tx, MailKind.DIGEST, player, at=calendars.next_digest(player, tx.now))
