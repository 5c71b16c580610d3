"""The standings, as they are shown."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from babel.numbers import format_decimal
from sqlalchemy import func, select

from pbem.competition import groups, league
from pbem.i18n import _, current_language
from pbem.services.base.site import Transaction
from pbem.services.tournaments import finding, views, wording
from pbem.services.tournaments.views import Person
from pbem.services.tournaments.withdrawing import WITHDRAWN
from pbem.store.reviews import Score
from pbem.store.tournaments import MAIN, Format, Line, Pairing, Stage, Tournament


class Zone(StrEnum):
    UP = "up"
    DOWN = "down"
    OUT = "out"


@dataclass(frozen=True, slots=True)
class Row:
    rank: int
    person: Person
    points: float
    games: int
    wins: int
    tie_breaks: Sequence[float]
    luck: float | None
    """What the dice added to their chance to win, in an average game that has been reviewed."""
    zone: Zone | None
    note: str
    """What this rank leads to, or that they are withdrawn."""


@dataclass(frozen=True, slots=True)
class Section:
    number: int
    name: str
    size: int
    up: int
    """So many reach the final or are promoted, and `down` are relegated."""
    down: int


def sections(tx: Transaction, tournament: Tournament) -> list[Section]:
    """A final comes first."""
    counted = select(Line.section, func.count()).filter_by(tournament_id=tournament.id)
    sizes = dict(tx.db.execute(counted.group_by(Line.section).order_by(Line.section)).all())
    following = finding.next_season(tx, tournament)
    goes_on = following is not None and following.stage is not Stage.CALLED_OFF

    def section(number: int, size: int) -> Section:
        up = down = 0
        if tournament.format is Format.GROUPS and MAIN not in sizes:
            up = groups.advancing(len(sizes), tournament.table_size)
        elif goes_on:
            up = league.exchanged(sizes.get(number - 1, 0), size)
            down = league.exchanged(size, sizes.get(number + 1, 0))
        return Section(number, wording.section(tournament, number), size, up, down)

    return [section(*each) for each in sizes.items()]


def rows(
    tx: Transaction, tournament: Tournament, section: Section, ranks: Sequence[int] | None = None
) -> list[Row]:
    """All of them, or those with these ranks."""
    query = select(Line).filter_by(tournament_id=tournament.id, section=section.number)
    query = query if ranks is None else query.where(Line.rank.in_(ranks))
    lines = tx.db.scalars(query.order_by(Line.rank)).all()
    averages = select(Score.player_id, func.avg(Score.luck)).group_by(Score.player_id)
    averages = averages.join(Pairing, Pairing.game_id == Score.game_id).where(
        Pairing.tournament_id == tournament.id,
        Pairing.section == section.number,
        Score.player_id.in_([line.participant.player_id for line in lines]),
    )
    luck = dict(tx.db.execute(averages).all())
    return [
        Row(
            line.rank,
            views.person(line.participant),
            line.points,
            line.games,
            line.wins,
            line.tie_breaks,
            luck.get(line.participant.player_id or 0),
            _zone(section, line),
            _note(tournament, _zone(section, line)),
        )
        for line in lines
    ]


def line_of(tx: Transaction, participant_id: int) -> Line | None:
    """A finalist's is that of the final."""
    own = select(Line).filter_by(participant_id=participant_id)
    return tx.db.scalar(own.order_by(Line.section).limit(1))


def number(points: float) -> str:
    return format_decimal(points, "0.##", locale=current_language())


def signed(luck: float) -> str:
    """In percentage points."""
    return f"{round(100 * luck):+}".replace("-", "−").replace("+0", "0")


def _zone(section: Section, line: Line) -> Zone | None:
    if line.participant.status in WITHDRAWN:
        return Zone.OUT
    if not line.games:
        return None
    if line.rank <= section.up:
        return Zone.UP
    return Zone.DOWN if line.rank > section.size - section.down else None


def _note(tournament: Tournament, zone: Zone | None) -> str:
    if zone is Zone.UP:
        return _("goes up") if tournament.format is Format.LEAGUE else _("to the final")
    return _("withdrawn") if zone is Zone.OUT else _("goes down") if zone else ""
