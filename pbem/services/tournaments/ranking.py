"""Keeps the stored standings in line with the results."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import select

from pbem.competition import standings
from pbem.competition.results import Result
from pbem.competition.standings import TieBreak
from pbem.services.base.site import Transaction
from pbem.store.tournaments import MAIN, Format, Line, Pairing, Status, Tournament


def tie_breaks(tournament: Tournament) -> Sequence[TieBreak]:
    return standings.SWISS if tournament.format is Format.SWISS else standings.ALL_PLAY_ALL


def sections(tx: Transaction, tournament: Tournament) -> dict[int, list[Line]]:
    """By their number, each with the best first."""
    found = defaultdict(list)
    own = select(Line).filter_by(tournament_id=tournament.id).order_by(Line.section, Line.rank)
    for line in tx.db.scalars(own):
        found[line.section].append(line)
    return dict(found)


def still_playing(lines: Sequence[Line]) -> list[int]:
    return [line.participant_id for line in lines if line.participant.status is Status.PLAYING]


def results(tx: Transaction, tournament: Tournament) -> dict[int, list[Result]]:
    """By section."""
    columns = Pairing.section, Pairing.entrants, Pairing.winners, Pairing.cards
    own = select(*columns).filter_by(tournament_id=tournament.id).order_by(Pairing.id)
    found = defaultdict(list)
    for section, *lists in tx.db.execute(own.where(Pairing.settled.is_not(None))):
        found[section].append(Result(*map(tuple, lists)))
    return found


def update(tx: Transaction, tournament: Tournament) -> None:
    """Whoever has been withdrawn keeps their points, but comes last."""
    known = results(tx, tournament)
    for section, lines in sections(tx, tournament).items():
        by_id = {line.participant_id: line for line in lines}
        by_lot = sorted(by_id, key=lambda each: by_id[each].participant.lot or 0)
        table = standings.standings(by_lot, known[section], tie_breaks(tournament))
        playing = set(still_playing(lines))
        table.sort(key=lambda row: row.entrant not in playing)
        for rank, row in enumerate(table, 1):
            line = by_id[row.entrant]
            line.rank, line.points, line.games = rank, float(row.points), row.games
            line.wins, line.tie_breaks = row.wins, list(map(float, row.tie_breaks))


def give_places(tx: Transaction, tournament: Tournament) -> None:
    """The final comes before the groups, and a division before the next. Who left has none."""
    by_section = sections(tx, tournament)
    lines = [line for section in by_section.values() for line in section]
    if tournament.format is Format.GROUPS:
        lines.sort(key=lambda line: (line.section != MAIN, line.rank, -line.points))
    places = {each: place for place, each in enumerate(dict.fromkeys(still_playing(lines)), 1)}
    for line in lines:
        line.participant.place = places.get(line.participant_id)
