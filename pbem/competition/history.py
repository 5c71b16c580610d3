"""What the earlier rounds of a Swiss tournament mean for the next one."""

from collections.abc import Sequence
from itertools import permutations

import numpy as np

from pbem.competition.results import Entrant, Numbers, Result, Table

# Twelfths are whole for every share among two, three or four.
TWELFTHS = 12


class History:
    """Knows the active entrants by their places in the ranking, from 0."""

    def __init__(
        self, ranking: Sequence[Entrant], results: Sequence[Result], table_size: int
    ) -> None:
        count = len(ranking)
        place_of = {entrant: place for place, entrant in enumerate(ranking)}
        self.meetings: Numbers = np.zeros((count, count), np.int64)
        self.scores: Numbers = np.zeros(count, np.int64)
        # The empty seats at their tables; a bye has one.
        self.empty_seats: Numbers = np.zeros(count, np.int64)
        # How much more often than their share they have had each seat.
        self.seat_surplus: Numbers = np.zeros((count, table_size), np.int64)
        self.games: Numbers = np.zeros(count, np.int64)
        self.won_all: Numbers = np.ones(count, np.int64)
        for result in results:
            size = len(result.table)
            seated = {place_of[e]: seat for seat, e in enumerate(result.table) if e in place_of}
            for place, seat in seated.items():
                self.games[place] += 1
                self.won_all[place] &= result.scorers == (ranking[place],)
                self.scores[place] += int(result.points(ranking[place]) * TWELFTHS)
                self.empty_seats[place] += table_size - size
                self.seat_surplus[place, :size] -= TWELFTHS // size
                self.seat_surplus[place, seat] += TWELFTHS
            for one, other in permutations(seated, 2):
                self.meetings[one, other] += 1

    def score_gaps(self) -> Numbers:
        """Squared, so that two small gaps are better than a large one."""
        return np.subtract.outer(self.scores, self.scores) ** 2

    def first_move_clashes(self) -> Numbers:
        """High for two who are both owed the first move, or have both had it too often."""
        surplus = self.seat_surplus[:, 0]
        clashes: Numbers = np.outer(surplus, surplus)
        return clashes - int(clashes.min())

    def in_order_of_play(self, table: Table, number: int) -> Table:
        """Who is owed it most begins. Among equals that goes round with the table's number."""
        shift = number % len(table)
        ranked = sorted(table)

        def surplus(order: Table) -> tuple[int, int]:
            seats = [int(self.seat_surplus[place, seat]) for seat, place in enumerate(order)]
            return seats[0], sum(seats)

        return min(permutations(ranked[shift:] + ranked[:shift]), key=surplus)
