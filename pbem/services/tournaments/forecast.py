"""About how long a tournament will take, before it is drawn."""

from functools import cache
from math import ceil

from pbem.competition import groups, league, round_robin, swiss
from pbem.i18n import ngettext
from pbem.services.tournaments import inviting
from pbem.services.tournaments.views import TournamentView
from pbem.store.tournaments import Format, Tournament

# For a large field at tables of four, this takes a quarter of a second.
_games_each = cache(round_robin.games_each)


def in_words(view: TournamentView) -> str:
    """If all who are invited accept. Empty for too few."""
    count = view.playing + view.invited
    if count < inviting.FEWEST:
        return ""
    expected = rounds(view.row, count)
    return ngettext(
        "With %(count)s players that makes about %(num)s round, of at most %(days)s days.",
        "With %(count)s players that makes about %(num)s rounds, and at most %(days)s days.",
        expected,
        count=count,
        days=expected * view.row.round_days,
    )


def rounds(tournament: Tournament, count: int) -> int:
    size, field = tournament.table_size, range(count)
    if tournament.format is Format.SWISS and swiss.suits(count, size):
        return swiss.round_count(count, size)
    if tournament.format is Format.LEAGUE:
        return max(_all_play_all(tournament, len(each)) for each in league.divisions(field, size))
    if tournament.format is Format.GROUPS:
        drawn = groups.draw(field, size)
        final = _all_play_all(tournament, len(groups.finalists(drawn, size)))
        return max(_all_play_all(tournament, len(each)) for each in drawn) + final
    return _all_play_all(tournament, count)


def _all_play_all(tournament: Tournament, count: int) -> int:
    """The fewest rounds that can hold its games. The schedule itself takes a search."""
    size = min(tournament.table_size, count)
    games = count * _games_each(count, tournament.table_size) / size
    return ceil(games / (count * (tournament.at_once or round_robin.MOST_AT_ONCE) // size))
