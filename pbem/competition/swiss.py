"""Swiss tournaments: one game a round, against new opponents with a like score."""

from collections.abc import Sequence
from math import ceil

from pbem.competition.history import History
from pbem.competition.matching import tables_of_two
from pbem.competition.results import Entrant, Result, Table
from pbem.competition.swapping import larger_tables


def suits(count: int, table_size: int) -> bool:
    """Whether a second round can do without a repeat: from 3, 7 and 13 entrants.

    A smaller field gets one round, which may leave several winners. Let it play a round robin,
    which there takes four games each at most.
    """
    return count > table_size * (table_size - 1)


def round_count(count: int, table_size: int) -> int:
    """Enough to find a winner if the field `suits`, and never so many as to force a repeat."""
    if not suits(count, table_size):
        return 1
    needed = next(rounds for rounds in range(count) if table_size**rounds >= count)
    # Larger tables thin the field out so fast that one more round is given to sort it.
    wanted = needed if table_size == 2 else needed + 1
    # A round without a repeat exists while nobody has met as many players as there are tables
    # (Hajnal and Szemerédi), and so does a third round after any two (Kőnig).
    safe = 1 + (ceil(count / table_size) - 1) // (table_size - 1)
    return max(3, min(wanted, safe))


def pair(ranking: Sequence[Entrant], results: Sequence[Result], table_size: int) -> list[Table]:
    """The next round, top table first. `ranking` holds the active entrants, best first."""
    if not ranking:
        return []
    history = History(ranking, results, table_size)
    if table_size == 2:
        started = len({*ranking, *(each for result in results for each in result.table)})
        this_round = 1 + int(history.games.max())
        tables = tables_of_two(history, rounds_follow=this_round < round_count(started, 2))
    else:
        tables = larger_tables(history, table_size)
    tables.sort(key=lambda table: (len(table) == 1, min(table)))
    return [
        tuple(ranking[place] for place in history.in_order_of_play(table, number))
        for number, table in enumerate(tables)
    ]
