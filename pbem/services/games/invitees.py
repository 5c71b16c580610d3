"""Finding invitations, and the guests who want none."""

from sqlalchemy import Select, exists, select

from pbem.services.accounts import players
from pbem.services.base.errors import UnknownLinkError
from pbem.services.base.site import Transaction
from pbem.store.games import Invitation
from pbem.store.players import MailStop, Player

# A member without mail still finds an invitation on the site. A stranger would never see it.
_WANTS_NONE = ~Player.invitations | (
    ~Player.confirmed & Player.mail_stop.in_([MailStop.UNSUBSCRIBED, MailStop.COMPLAINED])
)


def by_token(tx: Transaction, token: str) -> Invitation:
    invitation = tx.db.scalar(select(Invitation).where(Invitation.token == token))
    if invitation is None:
        raise UnknownLinkError
    players.require_unblocked(invitation.player)
    return invitation


def invitations(tx: Transaction, player: Player) -> list[Invitation]:
    return list(tx.db.scalars(select(Invitation).filter_by(player_id=player.id)))


def takes_invitations(tx: Transaction, player: Player) -> bool:
    return not tx.db.scalar(select(exists().where(Player.id == player.id, _WANTS_NONE)))


def unwanted() -> Select[int]:
    """The open invitations of those who have since turned invitations off, in whatever way."""
    is_open = select(Invitation.id).where(Invitation.reaction.is_(None))
    return is_open.where(Invitation.player.has(_WANTS_NONE))
