"""A Swiss round at tables of three or four. No matching solves that, so players swap tables."""

from itertools import groupby
from math import ceil
from random import Random

import numpy as np

from pbem.competition.history import History
from pbem.competition.results import Numbers, Table
from pbem.competition.shares import even_sizes

# Each kind of cost outweighs those that follow it.
_REPEAT, _WINNERS_MEET, _SMALL_AGAIN, _SCORE_GAP = (1 << bits for bits in (48, 43, 37, 16))
_NEVER = 1 << 62
# How many swaps in a row may bring nothing better.
_PATIENCE = 200


def larger_tables(history: History, table_size: int) -> list[Table]:
    count = len(history.scores)
    sizes = even_sizes(count, ceil(count / table_size))
    together = (
        history.meetings**2 * _REPEAT
        # These must meet for a winner to be found, even if small tables gave them unlike scores.
        - np.outer(history.won_all, history.won_all) * _WINNERS_MEET
        + history.score_gaps() * _SCORE_GAP
        + history.first_move_clashes()
    )
    np.fill_diagonal(together, 0)
    sitting = np.outer(history.empty_seats, table_size - np.array(sizes)) * _SMALL_AGAIN
    start = np.empty(count, np.int64)
    start[_dealt(history, table_size)] = np.repeat(np.arange(len(sizes)), sizes)
    table_of = _improved(start, together, sitting)
    return [tuple(np.flatnonzero(table_of == table).tolist()) for table in range(len(sizes))]


def _dealt(history: History, table_size: int) -> list[int]:
    """The ranking, with those who are level dealt out so that the best of them do not meet yet."""
    order: list[int] = []
    for _, group in groupby(range(len(history.scores)), key=history.scores.item):
        level = list(group)
        tables = ceil(len(level) / table_size)
        order += [place for table in range(tables) for place in level[table::tables]]
    return order


def _improved(table_of: Numbers, together: Numbers, sitting: Numbers) -> Numbers:
    """A tabu search: it makes the best swap, even a bad one, but does not soon undo it."""
    places = np.arange(len(table_of))
    cost_at = sitting + together @ np.eye(sitting.shape[1], dtype=np.int64)[table_of]
    barred_until = np.zeros_like(sitting)
    random = Random(0)
    best, above_best, step, last_gain = table_of.copy(), 0, 0, 0
    while (step := step + 1) <= last_gain + _PATIENCE:
        moving = cost_at[:, table_of] - cost_at[places, table_of][:, None] - together
        change = moving + moving.T
        barred = barred_until[:, table_of] > step
        change[(barred | barred.T) & (change >= -above_best)] = _NEVER
        change[table_of[:, None] == table_of] = _NEVER
        one, other = divmod(int(change.argmin()), len(places))
        if change[one, other] == _NEVER:
            continue
        above_best += int(change[one, other])
        for leaving, coming in ((one, other), (other, one)):
            cost_at[:, table_of[leaving]] += together[coming] - together[leaving]
            barred_until[leaving, table_of[leaving]] = step + 3 + int(8 * random.random())
        table_of[[one, other]] = table_of[[other, one]]
        if above_best < 0:
            best, above_best, last_gain = table_of.copy(), 0, step
    return best
