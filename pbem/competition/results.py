"""A finished game, and the points that it gives."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int64]
Entrant = int
# In order of play. A table of one is a bye.
Table = tuple[Entrant, ...]


@dataclass(frozen=True)
class Result:
    """Each player brings one point, and the winners share them all."""

    table: Table
    winners: tuple[Entrant, ...]
    # How many of the needed cards each seat had collected, if that is known.
    cards: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        if not self.table or len(set(self.table)) < len(self.table):
            raise ValueError(f"the table {self.table} is empty or seats somebody twice")
        if len(set(self.winners) & set(self.table)) < len(self.winners):
            raise ValueError(f"the winners {self.winners} are not players of {self.table}")
        if self.cards and len(self.cards) != len(self.table):
            raise ValueError(f"the cards {self.cards} are not one for each of {self.table}")

    @property
    def scorers(self) -> tuple[Entrant, ...]:
        """The winners; a bye is won whether or not it names its winner."""
        return self.table if len(self.table) == 1 else self.winners

    @property
    def stake(self) -> int:
        return max(2, len(self.table))

    def points(self, entrant: Entrant) -> Fraction:
        return Fraction(self.stake, len(self.scorers)) if entrant in self.scorers else Fraction(0)
