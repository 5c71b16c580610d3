"""Pairings and their results, as they are shown."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select

from pbem.competition.results import Result
from pbem.i18n import _, all_of, isolated
from pbem.services.base.site import Transaction
from pbem.services.tournaments import views
from pbem.services.tournaments.views import Person
from pbem.store.tournaments import Pairing, Participant, Settled


@dataclass(frozen=True, slots=True)
class Meeting:
    id: int
    section: int
    round: int
    game_id: int | None
    people: Sequence[Person]
    """In order of play."""
    settled: Settled | None
    winners: Sequence[int]
    corrected: bool

    def points(self, participant_id: int) -> float:
        table = tuple(each.id for each in self.people)
        return float(Result(table, tuple(self.winners)).points(participant_id))

    def against(self, participant_id: int) -> str:
        others = all_of(isolated(each.name) for each in self.people if each.id != participant_id)
        return _("Against %(names)s", names=others) if others else _("No opponent")

    def outcome(self, participant_id: int) -> str:
        """From that participant's side."""
        if self.settled is None:
            return _("running") if self.game_id else _("still to come")
        said = _("lost")
        if participant_id in self.winners:
            said = _("shared") if self.winners[1:] else _("won")
        if self.corrected:
            return _("%(result)s, as corrected by the organiser", result=said)
        if self.settled is Settled.CALLED:
            return _("%(result)s, by the judge's call", result=said)
        if self.settled is Settled.UNPLAYED:
            return _("%(result)s without playing", result=said)
        return said


def of(tx: Transaction, pairings: Sequence[Pairing]) -> list[Meeting]:
    people = views.people(tx, (each for pairing in pairings for each in pairing.entrants))
    return [
        Meeting(
            p.id,
            p.section,
            p.round,
            p.game_id,
            [people[each] for each in p.entrants],
            p.settled,
            p.winners,
            p.corrected,
        )
        for p in pairings
    ]


def in_round(tx: Transaction, participant: Participant, number: int) -> list[Meeting]:
    tables = select(Pairing.id, Pairing.entrants).filter_by(
        tournament_id=participant.tournament_id, round=number
    )
    own = [each for each, entrants in tx.db.execute(tables) if participant.id in entrants]
    return of(tx, tx.db.scalars(select(Pairing).where(Pairing.id.in_(own)).order_by("id")).all())
