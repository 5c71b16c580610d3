"""Who may come in. On a site that is by invitation, a stranger needs somebody's word."""

from sqlalchemy import exists, select

from pbem.engine.state import Phase
from pbem.i18n import _
from pbem.services.accounts import operators
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Transaction
from pbem.store.games import Game, Invitation, Reaction
from pbem.store.players import Player
from pbem.store.tournaments import Participant, Status, Tournament

_SHARED_LINK = "/join/"


def allows(tx: Transaction, player: Player | None, *, path: str = "") -> bool:
    """None stands for an unknown address. `path` is the page that they are heading for."""
    if player and player.blocked:
        return False
    if not tx.site.settings.invite_only or _is_shared_link(tx, path):
        return True
    if player is None:
        return False
    is_let_in = player.confirmed or player.admitted or operators.include(tx, player.address)
    return is_let_in or _is_invited(tx, player)


def require(tx: Transaction, player: Player | None, *, path: str = "") -> None:
    if not allows(tx, player, path=path):
        raise RefusedError(_("This site is by invitation. Ask a member to invite you to a game."))


def _is_invited(tx: Transaction, player: Player) -> bool:
    invited = Invitation.player_id == player.id, Invitation.inviter.has(~Player.blocked)
    stands = Invitation.reaction.is_distinct_from(Reaction.WITHDRAWN)
    entry = select(Participant).filter_by(player_id=player.id).join(Tournament)
    entry = entry.where(
        Participant.status != Status.REMOVED, Tournament.organiser.has(~Player.blocked)
    )
    return bool(tx.db.scalar(select(exists().where(*invited, stands) | entry.exists())))


def _is_shared_link(tx: Transaction, path: str) -> bool:
    if not path.startswith(_SHARED_LINK):
        return False
    shared = Game.share_token == path.removeprefix(_SHARED_LINK).lower()
    return bool(tx.db.scalar(select(exists().where(shared, Game.phase != Phase.OVER))))
