"""Finding tournaments, and the people in them."""

from sqlalchemy import select

from pbem.i18n import _
from pbem.services.accounts import players
from pbem.services.base.errors import NotFoundError, UnknownLinkError
from pbem.services.base.site import Transaction
from pbem.store.tournaments import Participant, Stage, Status, Tournament


def get(tx: Transaction, tournament_id: int) -> Tournament:
    tournament = tx.db.get(Tournament, tournament_id)
    if tournament is None:
        raise NotFoundError(_("There is no such tournament."))
    return tournament


def lock(tx: Transaction, tournament_id: int) -> Tournament:
    """Seasons are locked in their order."""
    tournament = get(tx, tournament_id)
    tx.db.flush()
    tx.db.expire_all()  # Whatever was read before may have been changed by the writer before us.
    tx.db.refresh(tournament, with_for_update={"key_share": True})
    return tournament


def next_season(tx: Transaction, tournament: Tournament) -> Tournament | None:
    return tx.db.scalar(select(Tournament).filter_by(previous_id=tournament.id))


def newest_season(tx: Transaction, tournament: Tournament) -> Tournament:
    """Where a newcomer enters. What is no league has only one."""
    while following := next_season(tx, tournament):
        tournament = following
    return tournament


def latest_played(tx: Transaction, tournament: Tournament) -> Tournament:
    """The season whose standings somebody means, whichever of its mails they answer."""
    newest = newest_season(tx, tournament)
    return get(tx, newest.previous_id) if newest.previous_id and not newest.round else newest


def by_token(tx: Transaction, token: str) -> Participant:
    participant = tx.db.scalar(select(Participant).filter_by(token=token))
    if participant is None or participant.player is None:
        raise UnknownLinkError
    players.require_unblocked(participant.player)
    return participant


def part_of(tx: Transaction, tournament: Tournament, player_id: int | None) -> Participant | None:
    own = select(Participant).filter_by(tournament_id=tournament.id, player_id=player_id)
    return tx.db.scalar(own) if player_id else None


def participants(tx: Transaction, tournament: Tournament, *statuses: Status) -> list[Participant]:
    """With one of these statuses, or with any."""
    query = select(Participant).filter_by(tournament_id=tournament.id).order_by(Participant.id)
    return list(tx.db.scalars(query.where(Participant.status.in_(statuses or Status))))


def current(tx: Transaction, player_id: int) -> list[Participant]:
    """A player's parts in what is running or still to come, the oldest first."""
    own = select(Participant).filter_by(player_id=player_id).join(Tournament)
    unfinished = Tournament.stage.in_((Stage.ENTERING, Stage.RUNNING))
    plays = Participant.status.in_((Status.INVITED, Status.PLAYING))
    concerned = plays | (Tournament.organiser_id == player_id)
    return list(tx.db.scalars(own.where(unfinished, concerned).order_by(Tournament.id)))
