"""Whether an address wants mail, and whether it can take any."""

from collections.abc import Iterable
from datetime import timedelta

from sqlalchemy import exists, select

from pbem.services.base.errors import UnknownLinkError
from pbem.services.base.site import Transaction
from pbem.services.notify import by_mail
from pbem.store.mails import INVITATIONS, Fate, MailKind, Outgoing
from pbem.store.players import MailStop, Player

# One bounce can be a provider's hiccup.
BOUNCES_TO_STOP = 2
BOUNCES_WITHIN = timedelta(days=30)


def by_token(tx: Transaction, token: str) -> Player:
    player = tx.db.scalar(select(Player).where(Player.unsubscribe_token == token))
    if player is None:
        raise UnknownLinkError
    return player


def stop(player: Player) -> None:
    player.mail_stop = player.mail_stop or MailStop.UNSUBSCRIBED


def refuse_invitations(player: Player) -> None:
    """A stranger has no games to hear of, so for them this ends sign-in mails too."""
    player.invitations = False
    if not player.confirmed:
        stop(player)


def allow_invitations(player: Player) -> None:
    player.invitations = True


def resume(tx: Transaction, player: Player) -> None:
    if player.mail_stop:
        forget_trouble(player)
        by_mail.send_waiting(tx, player)
        by_mail.order_digest(tx, player)


def heard_from(tx: Transaction, player: Player) -> None:
    """A reply from the address shows that mail reaches it after all."""
    player.bounces = 0
    if player.mail_stop is MailStop.BOUNCED:
        resume(tx, player)
    player.unreachable_since = None


def set_preferences(
    tx: Transaction, player: Player, *, mail: bool, receipts: bool, invitations: bool
) -> None:
    player.receipts, player.invitations = receipts, invitations
    if mail:
        resume(tx, player)
    else:
        stop(player)


def forget_trouble(player: Player) -> None:
    player.mail_stop, player.bounces, player.unreachable_since = None, 0, None


def pardon(player: Player) -> None:
    """Their bounces have turned out to be the site's own trouble."""
    if player.mail_stop in (None, MailStop.BOUNCED):
        forget_trouble(player)


def objection(mail: Outgoing) -> str | None:
    """Why the recipient must not be sent this mail."""
    player = mail.player
    if player.blocked:
        return "blocked"
    if mail.kind in INVITATIONS and not player.invitations:
        return "invitations refused"
    # A player must be able to sign in, to see why mail has stopped and to switch it on.
    if mail.kind is MailKind.SIGN_IN and player.confirmed:
        return None
    if player.mail_stop is MailStop.UNSUBSCRIBED and mail.thread is not None:
        return None if player.confirmed else player.mail_stop.value
    return player.mail_stop.value if player.mail_stop else None


def reported(tx: Transaction, keys: Iterable[str]) -> Outgoing | None:
    """The mail that a bounce or complaint is about. Without one of ours, it may be forged."""
    return tx.db.scalar(select(Outgoing).where(Outgoing.key.in_(keys)).order_by(Outgoing.id.desc()))


def bounced(tx: Transaction, mail: Outgoing) -> None:
    earlier = Outgoing.player_id == mail.player_id, Outgoing.created_at > tx.now - BOUNCES_WITHIN
    lately = tx.db.scalar(select(exists().where(Outgoing.fate == Fate.BOUNCED, *earlier)))
    mail.fate = Fate.BOUNCED
    mail.player.bounces = mail.player.bounces + 1 if lately else 1
    if mail.player.bounces >= BOUNCES_TO_STOP:
        mail.player.mail_stop = mail.player.mail_stop or MailStop.BOUNCED


def complained(mail: Outgoing) -> None:
    mail.player.mail_stop = MailStop.COMPLAINED
