"""The cross-table: a page of the standings, with each player's games."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import func, select

from pbem.services.base.site import Transaction
from pbem.services.tournaments import meetings, sheets
from pbem.services.tournaments.meetings import Meeting
from pbem.services.tournaments.sheets import Sheet
from pbem.services.tournaments.tables import Row, Section
from pbem.store.tournaments import Format, Line, Participant, Tournament

# A phone has room for no more columns.
_LARGEST_GRID = 9
_GAMES_ON_A_PAGE = 400


@dataclass(frozen=True, slots=True)
class Crossing:
    tournament: Tournament
    sheet: Sheet
    games: Mapping[tuple[int, int], Sequence[Meeting]]
    """By section and participant, up to the present round."""

    def of(self, section: Section, row: Row) -> Sequence[Meeting]:
        return self.games.get((section.number, row.person.id), ())

    def is_grid(self, section: Section, rows: Sequence[Row]) -> bool:
        all_meet = self.tournament.format is not Format.SWISS and self.tournament.table_size == 2
        return all_meet and len(rows) == section.size <= _LARGEST_GRID

    def between(self, section: Section, row: Row, other: Row) -> Meeting | None:
        theirs = self.of(section, other)
        return next((each for each in self.of(section, row) if each in theirs), None)


def of(
    tx: Transaction, tournament: Tournament, own: Participant | None, number: int | None
) -> Crossing:
    most = tx.db.scalar(select(func.max(Line.games)).filter_by(tournament_id=tournament.id)) or 1
    lines = max(1, min(sheets.LINES, _GAMES_ON_A_PAGE // most))
    sheet = sheets.of(tx, tournament, own, number, lines)
    shown = [row.person.id for _section, rows in sheet.tables for row in rows]
    games = defaultdict(list)
    for meeting in meetings.so_far(tx, tournament, shown):
        for person in meeting.people:
            games[meeting.section, person.id].append(meeting)
    return Crossing(tournament, sheet, games)
