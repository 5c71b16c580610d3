"""A beam search over a player's own dice, in which the judge weighs many lines at once."""

from collections.abc import Iterable, Sequence
from heapq import nlargest
from itertools import combinations
from operator import attrgetter
from typing import NamedTuple

from pbem.engine.position import Position
from pbem.search import evaluation
from pbem.search.evaluation import Weights
from pbem.search.judge.judging import Judge
from pbem.search.judge.layouts import layouts_after
from pbem.search.line import Line
from pbem.search.lookahead import Effort, continuations
from pbem.search.touch import wins


class Weighed(NamedTuple):
    line: Line
    chance: float
    """That the mover wins, after this line."""


by_chance = attrgetter("chance")


def search(position: Position, judge: Judge, effort: Effort) -> list[Weighed]:
    """All the lines that were weighed, passing among them, with the best first."""
    return search_all([position], judge, effort)[0]


def search_all(positions: Sequence[Position], judge: Judge, effort: Effort) -> list[list[Weighed]]:
    """For positions of one table size. Asking the judge about all at once is quicker."""
    beams = [_Beam(position, effort) for position in positions]
    for dice_left in (2, 1, 0):
        new = [beam.widen() for beam in beams]
        layouts = [
            each
            for p, lines in zip(positions, new, strict=True)
            for each in layouts_after(p, lines)
        ]
        chances = iter(judge.weigh(layouts)[:, -1].tolist() if layouts else ())
        for beam, lines in zip(beams, new, strict=True):
            beam.narrow(map(Weighed, lines, chances), dice_left)
    return [sorted(beam.found, key=by_chance, reverse=True) for beam in beams]


def weigh(position: Position, judge: Judge, lines: Sequence[Line]) -> list[Weighed]:
    chances = judge.weigh(layouts_after(position, lines))[:, -1].tolist() if lines else ()
    return list(map(Weighed, lines, chances))


class _Beam:
    def __init__(self, position: Position, effort: Effort) -> None:
        start, mover = Line.begin(position), position.active
        won = next(wins(start), None)
        first = won or start
        self.found: list[Weighed] = []
        self._leaders = [] if won else [start]
        self._known = {(first.dice, first.outcome): first}
        self._effort, self._dice = effort, () if won else start.dice
        # The count of cards is good enough to tell which places are worth a step.
        self._guide = evaluation.Judge(position, mover, position.seat_after(mover), Weights())

    def widen(self) -> list[Line]:
        """The lines that have yet to be weighed."""
        for line in self._leaders:
            for onward in continuations(line, self._guide, self._effort):
                self._known.setdefault((onward.dice, onward.outcome), onward)
        return list(self._known.values())[len(self.found) :]

    def narrow(self, weighed: Iterable[Weighed], dice_left: int) -> None:
        """A die still to come is worth more than the judge sees, so only equals compete."""
        self.found += weighed
        self._leaders = [
            each.line
            for dice in combinations(self._dice, dice_left)
            for each in nlargest(self._effort.lines, self._with(dice), by_chance)
        ]

    def _with(self, dice: tuple[int, ...]) -> list[Weighed]:
        return [each for each in self.found if each.line.dice == dice]
