"""Pairings and their results, as they are shown."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Text, cast, select

from pbem.competition.results import Result
from pbem.i18n import _, all_of, isolated
from pbem.services.base.site import Transaction
from pbem.services.tournaments import views
from pbem.services.tournaments.views import Person
from pbem.store.tournaments import Pairing, Participant, Settled, Tournament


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
    tables = select(Pairing).filter_by(tournament_id=participant.tournament_id, round=number)
    return of(tx, tx.db.scalars(tables.where(_seats([participant.id])).order_by(Pairing.id)).all())


def of_round(tx: Transaction, tournament: Tournament, number: int) -> list[Meeting]:
    tables = select(Pairing).filter_by(tournament_id=tournament.id, round=number)
    return of(tx, tx.db.scalars(tables.order_by(Pairing.number)).all())


def so_far(
    tx: Transaction, tournament: Tournament, participant_ids: Sequence[int] | None = None
) -> list[Meeting]:
    """Up to the present round: all, or those with any of these participants."""
    tables = select(Pairing).filter_by(tournament_id=tournament.id)
    tables = tables.where(Pairing.round <= tournament.round).order_by(Pairing.round, Pairing.number)
    tables = tables if participant_ids is None else tables.where(_seats(participant_ids))
    return of(tx, tx.db.scalars(tables).all())


def _seats(participant_ids: Sequence[int]) -> ColumnElement[bool]:
    """By the list's text, since the two databases share no way to look into JSON."""
    any_of = "|".join(map(str, participant_ids or [0]))
    return cast(Pairing.entrants, Text).regexp_match(f"[^0-9]({any_of})[^0-9]")
