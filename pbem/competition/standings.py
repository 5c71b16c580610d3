"""Ranks entrants by their points, and then by tie-breaks."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from math import lcm

from pbem.competition.results import Entrant, Result


class TieBreak(StrEnum):
    DIRECT = "direct"
    BEATEN = "beaten"
    OPPONENTS = "opponents"
    CARDS = "cards"


# Where all play all, those who are level have had the same opponents. In a Swiss they may not
# even have met.
ALL_PLAY_ALL = (TieBreak.DIRECT, TieBreak.BEATEN, TieBreak.CARDS)
SWISS = (TieBreak.OPPONENTS, TieBreak.DIRECT, TieBreak.BEATEN, TieBreak.CARDS)


@dataclass(frozen=True)
class Line:
    """A bye counts as a game and a win, and a shared win as a win."""

    entrant: Entrant
    rank: int
    points: Fraction
    games: int
    wins: int
    tie_breaks: tuple[Fraction, ...]


def standings(
    entrants: Sequence[Entrant], results: Sequence[Result], tie_breaks: Sequence[TieBreak]
) -> list[Line]:
    """Best first; the order of `entrants` decides last. Results may also name others."""
    tally = _Tally(results)
    measures = {
        TieBreak.DIRECT: tally.direct,
        TieBreak.BEATEN: tally.beaten,
        TieBreak.OPPONENTS: tally.opponents,
        TieBreak.CARDS: tally.cards,
    }
    columns = [tally.in_points(tally.parts), *(measures[each]() for each in tie_breaks)]
    rows = {each: [column.get(each, Fraction(0)) for column in columns] for each in entrants}
    games = Counter(each for result in results for each in result.table)
    wins = Counter(each for result in results for each in result.scorers)
    return [
        Line(each, rank, rows[each][0], games[each], wins[each], tuple(rows[each][1:]))
        for rank, each in enumerate(sorted(rows, key=rows.__getitem__, reverse=True), 1)
    ]


class _Tally:
    """Counts in whole parts of a point, because adding fractions is slow."""

    def __init__(self, results: Sequence[Result]) -> None:
        self.results = results
        self.won = [result for result in results if result.scorers]
        self.unit = lcm(*{len(result.scorers) for result in self.won})
        self.seats = max((result.stake for result in results), default=0)
        self.parts = Counter[Entrant]()
        for result in self.won:
            for winner in result.scorers:
                self.parts[winner] += result.stake * self._share(result)

    def in_points(self, parts: Counter[Entrant], divisor: int = 1) -> dict[Entrant, Fraction]:
        return {each: Fraction(count, self.unit * divisor) for each, count in parts.items()}

    def direct(self) -> dict[Entrant, Fraction]:
        """The points from games in which somebody sat who has as many points."""
        total = Counter[Entrant]()
        for result in self.won:
            scores = [self.parts[each] for each in result.table]
            for winner in result.scorers:
                if scores.count(self.parts[winner]) > 1:
                    total[winner] += result.stake * self._share(result)
        return self.in_points(total)

    def beaten(self) -> dict[Entrant, Fraction]:
        """The opponents' points in the games that one has won; a shared win gives its share."""
        total = Counter[Entrant]()
        for result in self.won:
            for winner in result.scorers:
                total[winner] += self._opposition(result, winner) * self._share(result)
        return self.in_points(total, self.unit)

    def opponents(self) -> dict[Entrant, Fraction]:
        total = Counter[Entrant]()
        for result in self.results:
            for each in result.table:
                total[each] += self._opposition(result, each)
        return self.in_points(total)

    def cards(self) -> dict[Entrant, Fraction]:
        """The average of the games that were played, so that a bye costs nothing."""
        cards, games = Counter[Entrant](), Counter[Entrant]()
        for result in self.results:
            for each, count in zip(result.table, result.cards, strict=False):
                cards[each] += count
                games[each] += 1
        return {each: Fraction(cards[each], games[each]) for each in games}

    def _share(self, result: Result) -> int:
        return self.unit // len(result.scorers)

    def _opposition(self, result: Result, entrant: Entrant) -> int:
        """An empty seat, as in a bye, counts as an opponent with one's own points."""
        empty = self.seats - len(result.table)
        return sum(self.parts[each] for each in result.table) + (empty - 1) * self.parts[entrant]
