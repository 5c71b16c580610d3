"""Who may organise a tournament, and what they may pick out of it."""

from sqlalchemy import select

from pbem.i18n import _
from pbem.services.base.errors import NotFoundError, RefusedError
from pbem.services.base.site import Transaction
from pbem.store.players import Player
from pbem.store.tournaments import Pairing, Participant, Tournament


def require_organiser(tournament: Tournament, player: Player) -> None:
    if tournament.organiser_id != player.id:
        raise RefusedError(_("Only the organiser of the tournament can do that."))


def participant(tx: Transaction, tournament: Tournament, participant_id: int) -> Participant:
    own = select(Participant).filter_by(id=participant_id, tournament_id=tournament.id)
    found = tx.db.scalar(own)
    if found is None:
        raise NotFoundError(_("There is no such player in this tournament."))
    return found


def settled_pairing(tx: Transaction, tournament: Tournament, pairing_id: int) -> Pairing:
    pairing = tx.db.get(Pairing, pairing_id)
    if pairing is None or pairing.tournament_id != tournament.id:
        raise NotFoundError(_("There is no such game in this tournament."))
    if pairing.settled is None:
        raise RefusedError(_("This game has no result yet."))
    return pairing
