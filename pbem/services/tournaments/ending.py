"""How a tournament ends, and how a league goes on."""

from dataclasses import fields

from pbem.services.base import checkups
from pbem.services.base.site import Transaction
from pbem.services.tournaments import days, finding, ranking, telling
from pbem.services.tournaments.plans import Plan
from pbem.store.mails import MailKind
from pbem.store.tournaments import Participant, Stage, Status, Tournament

DAYS_BETWEEN_SEASONS = 3


def finish(tx: Transaction, tournament: Tournament) -> None:
    tournament.stage, tournament.ended_at, tournament.round_ends_at = Stage.FINISHED, tx.now, None
    ranking.give_places(tx, tournament)
    close_invitations(tx, tournament)
    following = finding.next_season(tx, tournament)
    if following and following.stage is Stage.ENTERING:
        following.starts_at = days.after(following, tx.now, DAYS_BETWEEN_SEASONS)
        checkups.order(tx, following.id, following.starts_at)
    telling.mail(tx, MailKind.RANKING, telling.everybody(tx, tournament), final=True)


def call_off(tx: Transaction, tournament: Tournament, why: str) -> None:
    tournament.stage, tournament.ended_at = Stage.CALLED_OFF, tx.now
    told = [*telling.everybody(tx, tournament), *close_invitations(tx, tournament)]
    if why == "called-off":
        told = [each for each in told if not telling.is_organiser(each)]
    telling.mail(tx, MailKind.BULLETIN, dict.fromkeys(told), what=why)


def close_invitations(tx: Transaction, tournament: Tournament) -> list[Participant]:
    unanswered = finding.participants(tx, tournament, Status.INVITED)
    for participant in unanswered:
        participant.status = Status.LAPSED
    return unanswered


def open_next_season(tx: Transaction, tournament: Tournament) -> None:
    """Everybody is entered again, unless they leave."""
    kept = [*(field.name for field in fields(Plan)), "organiser_id", "time_zone"]
    following = Tournament(**{name: getattr(tournament, name) for name in kept})
    following.season, following.previous_id = tournament.season + 1, tournament.id
    for was in telling.everybody(tx, tournament):
        again = Participant(tournament=following, player=was.player, computer=was.computer)
        again.status = Status.PLAYING if was.status is Status.PLAYING else Status.ORGANISING
        again.label = was.label
        tx.db.add(again)
