"""Spreads games over a given number of rounds, evenly."""

from collections.abc import Sequence
from random import Random

import numpy as np

from pbem.competition.results import Table

# Being at the limit outweighs any difference in the players' or the rounds' games.
_FULL = 1 << 30
_LOAD = 1 << 10
_MOST_EVICTIONS = 3000


def packed(tables: Sequence[Table], round_count: int, at_once: int) -> list[list[Table]] | None:
    """None if no way is found to keep every player within `at_once` games a round.

    A game goes where its players have least to do. If it fits nowhere, it evicts others.
    """
    players = 1 + max(map(max, tables))
    playing: list[list[list[int]]] = [[[] for _ in range(round_count)] for _ in range(players)]
    burden = np.zeros((players, round_count), np.int64)
    sizes = np.zeros(round_count, np.int64)
    barred_until = np.zeros((len(tables), round_count), np.int32)
    round_of: dict[int, int] = {}
    random = Random(0)

    def recount(game: int, number: int, change: int) -> None:
        sizes[number] += change
        for player in tables[game]:
            games = playing[player][number]
            (games.append if change > 0 else games.remove)(game)
            burden[player, number] = _FULL if len(games) == at_once else len(games) * _LOAD

    waiting = list(range(len(tables)))
    evictions = 0
    while waiting:
        if evictions > _MOST_EVICTIONS:
            return None
        game = waiting.pop(int(random.random() * len(waiting)))
        costs = sum((burden[player] for player in tables[game]), sizes)
        costs[barred_until[game] > evictions] += 4 * _FULL
        number = round_of[game] = int(costs.argmin())
        for player in tables[game]:
            if len(games := playing[player][number]) == at_once:
                evicted = games[int(random.random() * at_once)]
                recount(evicted, number, -1)
                waiting.append(evicted)
                evictions += 1
                barred_until[evicted, number] = evictions + 5 + int(20 * random.random())
        recount(game, number, 1)
    rounds: list[list[Table]] = [[] for _ in range(round_count)]
    for game, table in enumerate(tables):
        rounds[round_of[game]].append(table)
    return rounds
