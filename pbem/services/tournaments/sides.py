"""A tournament from one player's side: their part in it, and what is open to them."""

from collections.abc import Sequence
from dataclasses import dataclass

from pbem.services.base.site import Transaction
from pbem.services.games import asks
from pbem.services.tournaments import entering, finding, meetings, views
from pbem.services.tournaments.meetings import Meeting
from pbem.services.tournaments.views import Person, TournamentView
from pbem.store.players import Player
from pbem.store.tournaments import Participant, Stage, Status


@dataclass(frozen=True, slots=True)
class Side:
    own: Participant | None = None
    organises: bool = False
    offered: Person | None = None
    """Whose place they are invited to take."""
    obstacle: str = ""
    """Why they cannot enter the tournament or, once a league runs, its coming season."""
    in_next_season: bool = False
    meetings: Sequence[Meeting] = ()
    """Of the present round."""
    waiting: Sequence[int] = ()
    """The games of those that wait for them."""

    @property
    def plays(self) -> bool:
        return self.own is not None and self.own.status is Status.PLAYING

    @property
    def is_asked(self) -> bool:
        return self.own is not None and self.own.status is Status.INVITED


def of(tx: Transaction, view: TournamentView, player: Player | None) -> Side:
    if player is None:
        return Side()
    tournament, following = view.row, view.next_season
    own = finding.part_of(tx, tournament, player.id)
    again = finding.part_of(tx, following, player.id) if following else None
    is_running = tournament.stage is Stage.RUNNING
    offered = None
    if own and is_running and entering.may_step_in(own):
        offered = views.person(tx.db.get_one(Participant, own.replaces_id))
    games = meetings.in_round(tx, own, tournament.round) if own and is_running else []
    asked = {ask.seat.game_id for ask in asks.waiting_for(tx, player)} if games else set()
    return Side(
        own=own,
        organises=player.id == tournament.organiser_id,
        offered=offered,
        obstacle=entering.obstacle(tx, tournament, player),
        in_next_season=again is not None and again.status is Status.PLAYING,
        meetings=games,
        waiting=[each.game_id for each in games if each.game_id and each.game_id in asked],
    )
