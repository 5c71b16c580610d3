"""A tournament as anybody may see it. No address and no token is in here."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func, select

from pbem.i18n import _, isolated, ngettext
from pbem.services.base.site import Transaction
from pbem.services.tournaments import days, finding, games, inviting, wording
from pbem.store.tournaments import Format, Pairing, Participant, Stage, Status, Tournament


@dataclass(frozen=True, slots=True)
class Person:
    """Or a computer player. `id` is the participant's."""

    id: int
    name: str
    player_id: int | None
    status: Status


@dataclass(frozen=True, slots=True)
class TournamentView:
    row: Tournament
    title: str
    organiser: str | None
    playing: int
    invited: int
    running_games: int
    winner: Person | None
    next_season: Tournament | None
    """Unless it was called off."""

    @property
    def terms(self) -> list[str]:
        return wording.terms(self.row)

    @property
    def rules(self) -> list[str]:
        return wording.rules(self.row)

    @property
    def status(self) -> str:
        row = self.row
        if row.stage is Stage.ENTERING:
            return ngettext(
                "%(num)s player has entered.", "%(num)s players have entered.", self.playing
            )
        if row.stage is Stage.CALLED_OFF:
            return _("This tournament was called off.")
        if row.stage is Stage.RUNNING:
            return _("Round %(round)s of %(rounds)s.", round=row.round, rounds=row.rounds)
        if self.winner is None:
            return _("It has ended without a winner.")
        return _("%(name)s has won.", name=isolated(self.winner.name))

    def outlook(self, in_words: Callable[[datetime], str]) -> str:
        """What happens next, and when."""
        row, following = self.row, self.next_season
        if row.stage is Stage.ENTERING:
            return self._start(in_words)
        if row.round_ends_at:
            return self._round(in_words(row.round_ends_at), in_words(self._latest_end()))
        if following and following.stage is Stage.ENTERING and following.starts_at:
            return _("The next season starts on %(time)s.", time=in_words(following.starts_at))
        is_last = row.format is Format.LEAGUE and row.stage is Stage.FINISHED and not following
        return _("This was the league's last season.") if is_last else ""

    def _start(self, in_words: Callable[[datetime], str]) -> str:
        if self.row.starts_at is None:
            return _("It starts three days after the end of the season before.")
        time = in_words(self.row.starts_at)
        said = _("It starts on %(time)s.", time=time)
        if self.row.early:
            said = _("It starts once all guests have answered, or on %(time)s.", time=time)
        if self.playing < inviting.FEWEST:
            said += " " + _("With fewer than three players it is called off.")
        return said

    def _round(self, ends: str, latest: str) -> str:
        said = ngettext(
            "The round ends with its last game, or on %(time)s.",
            "The round ends with the last of %(num)s games, or on %(time)s.",
            max(self.running_games, 1),
            time=ends,
        )
        if self.row.round >= self.row.rounds:
            return said + " " + _("Then the winner is known.")
        return said + " " + _("The next begins at once, and all is over by %(time)s.", time=latest)

    def _latest_end(self) -> datetime:
        row = self.row
        assert row.round_ends_at
        return days.after(row, row.round_ends_at, (row.rounds - row.round) * row.round_days)


def of(tx: Transaction, tournament: Tournament) -> TournamentView:
    own = select(Participant).filter_by(tournament_id=tournament.id)
    by_status = own.with_only_columns(Participant.status, func.count()).group_by(Participant.status)
    counts = dict(tx.db.execute(by_status).all())
    unsettled = games.of_round(tournament).filter_by(settled=None).order_by(None)
    winner = tx.db.scalar(own.filter_by(place=1))
    following = finding.next_season(tx, tournament)
    return TournamentView(
        row=tournament,
        title=wording.title(tournament),
        organiser=tournament.organiser.name if tournament.organiser else None,
        playing=counts.get(Status.PLAYING, 0),
        invited=counts.get(Status.INVITED, 0),
        running_games=tx.db.execute(
            unsettled.with_only_columns(func.count(Pairing.id))
        ).scalar_one(),
        winner=person(winner) if winner else None,
        next_season=following if following and following.stage is not Stage.CALLED_OFF else None,
    )


def person(participant: Participant) -> Person:
    return Person(
        participant.id, wording.name(participant), participant.player_id, participant.status
    )


def people(tx: Transaction, ids: Iterable[int]) -> dict[int, Person]:
    found = tx.db.scalars(select(Participant).where(Participant.id.in_(set(ids))))
    return {each.id: person(each) for each in found}
