"""Who meets whom: the draw at the start, and the pairings of each round."""

import random
from collections.abc import Sequence

from sqlalchemy import insert, select

from pbem.competition import groups, league, round_robin, swiss
from pbem.competition.results import Table
from pbem.services.base.site import Transaction
from pbem.services.tournaments import finding, ranking
from pbem.store.archive import Profile
from pbem.store.tournaments import MAIN, Format, Line, Pairing, Participant, Status, Tournament


def draw(tx: Transaction, tournament: Tournament) -> None:
    field = finding.participants(tx, tournament, Status.PLAYING)
    random.Random(tx.site.new_seed()).shuffle(field)
    for lot, participant in enumerate(field):
        participant.lot = lot
    seeded, size = _by_rating(tx, field), tournament.table_size
    if tournament.format is Format.SWISS and not swiss.suits(len(field), size):
        tournament.format = Format.ROUND_ROBIN  # Its second round would have to repeat opponents.
    if tournament.format is Format.SWISS:
        _open_section(tx, tournament, MAIN, seeded)
        tournament.rounds = swiss.round_count(len(field), size)
    elif tournament.format is Format.ROUND_ROBIN:
        tournament.rounds = _all_play_all(tx, tournament, MAIN, seeded)
    elif tournament.format is Format.LEAGUE:
        tournament.rounds = _side_by_side(tx, tournament, _divisions(tx, tournament, field, seeded))
    else:
        drawn = groups.draw(seeded, size)
        final = round_robin.rounds(groups.finalists(drawn, size), size, tournament.at_once)
        tournament.rounds = _side_by_side(tx, tournament, drawn) + len(final)


def pair_next_round(tx: Transaction, tournament: Tournament) -> bool:
    """False if there is none, or nobody is left to play it."""
    sections, number = ranking.sections(tx, tournament), tournament.round + 1
    playing = {section: ranking.still_playing(lines) for section, lines in sections.items()}
    field = playing.get(MAIN, [each for section in playing.values() for each in section])
    if number > tournament.rounds or len(field) < 2:
        return False
    if tournament.format is Format.SWISS:
        results = ranking.results(tx, tournament)[MAIN]
        _store(tx, tournament, MAIN, [swiss.pair(field, results, tournament.table_size)])
    elif not tx.db.scalar(select(Pairing.id).filter_by(tournament_id=tournament.id, round=number)):
        finalists = groups.finalists(list(playing.values()), tournament.table_size)
        tournament.rounds = tournament.round + _all_play_all(tx, tournament, MAIN, finalists)
    return True


def _by_rating(tx: Transaction, field: Sequence[Participant]) -> list[int]:
    """Those without one come last, in the order of the lot."""
    rated = Profile.player_id.in_([each.player_id for each in field]), Profile.points.is_not(None)
    query = select(Profile.player_id).where(*rated).order_by(Profile.points.desc())
    ranks: dict[int | None, int] = {each: rank for rank, each in enumerate(tx.db.scalars(query))}
    return [each.id for each in sorted(field, key=lambda p: ranks.get(p.player_id, len(field)))]


def _divisions(
    tx: Transaction, tournament: Tournament, field: Sequence[Participant], seeded: Sequence[int]
) -> list[list[int]]:
    if tournament.previous_id is None:
        return league.divisions(seeded, tournament.table_size)
    unplaced, leavers = list(field), []

    def today(line: Line) -> int:
        """Whoever has left has no id in this season, and goes by a negative one."""
        was = line.participant
        same = (p for p in unplaced if (p.player_id, p.computer) == (was.player_id, was.computer))
        if now := next(same, None):
            unplaced.remove(now)
            return now.id
        leavers.append(-was.id)
        return -was.id

    before = ranking.sections(tx, finding.get(tx, tournament.previous_id)).values()
    ranked = [[today(line) for line in lines] for lines in before]
    newcomers = [each for each in seeded if each in {p.id for p in unplaced}]
    return league.next_season(ranked, leavers, newcomers, tournament.table_size)


def _side_by_side(tx: Transaction, tournament: Tournament, parts: Sequence[Sequence[int]]) -> int:
    return max(_all_play_all(tx, tournament, number, each) for number, each in enumerate(parts, 1))


def _all_play_all(tx: Transaction, tournament: Tournament, section: int, ids: Sequence[int]) -> int:
    """All its rounds are stored now, so that no later release can pair them differently."""
    _open_section(tx, tournament, section, ids)
    rounds = round_robin.rounds(ids, tournament.table_size, tournament.at_once)
    _store(tx, tournament, section, rounds)
    return len(rounds)


def _open_section(
    tx: Transaction, tournament: Tournament, section: int, ids: Sequence[int]
) -> None:
    tx.db.add_all(
        Line(tournament_id=tournament.id, section=section, participant_id=each, rank=rank)
        for rank, each in enumerate(ids, 1)
    )


def _store(
    tx: Transaction, tournament: Tournament, section: int, rounds: Sequence[Sequence[Table]]
) -> None:
    """They are the rounds after the present one. Tables are numbered on through the sections."""
    for number, tables in enumerate(rounds, tournament.round + 1):
        common = {"tournament_id": tournament.id, "round": number}
        earlier = len(tx.db.scalars(select(Pairing.id).filter_by(**common)).all())
        rows = [
            common | {"section": section, "number": at, "entrants": list(table)}
            for at, table in enumerate(tables, earlier + 1)
        ]
        tx.db.execute(insert(Pairing), rows)
