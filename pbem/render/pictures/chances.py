"""Lays out everybody's chances as bands that fill a graph. Places are percentages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from pbem.engine.position import Seat
from pbem.render.pictures.race import ticks
from pbem.search.review.findings import Findings
from pbem.search.review.summary import TurningPoint

# A sign's width on a phone, and the height that a band needs to bear its player's mark.
_SIGN, _MARK = 6.5, 13
_MARKS_NEAR = (6, 50, 92)


@dataclass(frozen=True, slots=True)
class Band:
    seat: Seat
    outline: str
    marks: tuple[tuple[float, float], ...]


@dataclass(frozen=True, slots=True)
class Pin:
    """A turning point's line stands at `x`, and its sign at `sign`, clear of the others."""

    point: TurningPoint
    x: float
    sign: float


@dataclass(frozen=True, slots=True)
class Graph:
    first: int
    """The turn at its left edge, which is the one before the first that was judged."""
    last: int
    bands: tuple[Band, ...]
    pins: tuple[Pin, ...]

    def x(self, turn: float) -> float:
        return _x(turn, self.first, self.last)

    @property
    def ticks(self) -> list[tuple[int, float]]:
        return [(turn, self.x(turn)) for turn in ticks(self.first, self.last)]


def plot(findings: Findings, points: Sequence[TurningPoint]) -> Graph:
    first, last = findings.first - 1, findings.turns[-1].number
    columns = [
        (_x(turn, first, last), [round(100 * sum_, 1) for sum_ in accumulate(each, initial=0.0)])
        for turn, each in _course(findings)
    ]
    bands = tuple(_band(seat, columns) for seat in range(len(findings.turns[0].after)))
    places = [_x(point.turn.number, first, last) for point in points]
    return Graph(first, last, bands, tuple(map(Pin, points, places, _apart(places))))


def _course(findings: Findings) -> Iterator[tuple[float, Sequence[float]]]:
    yield findings.first - 1, findings.turns[0].before
    for turn in findings.turns:
        if turn.move and turn.move.is_mistake:  # The peak shows what was there to be had.
            yield turn.number - 0.5, turn.rolled
        yield turn.number, turn.after


def _band(seat: Seat, columns: list[tuple[float, list[float]]]) -> Band:
    edges = [(x, sums[seat], sums[seat + 1]) for x, sums in columns]
    outline = [(x, top) for x, top, _ in edges] + [(x, low) for x, _, low in reversed(edges)]
    # The room that stays free on both sides of a place.
    rooms = []
    reach = max(len(edges) // 40, 1)
    for index, (x, _, _) in enumerate(edges):
        near = edges[max(index - reach, 0) : index + reach + 1]
        top, low = max(edge[1] for edge in near), min(edge[2] for edge in near)
        if low - top >= _MARK and 3 < x < 97:
            rooms.append((x, round((top + low) / 2, 1)))
    marks: list[tuple[float, float]] = []
    for wanted in _MARKS_NEAR if rooms else ():
        room = min(rooms, key=lambda each: abs(each[0] - wanted))
        if not marks or room[0] - marks[-1][0] > 2 * _SIGN:
            marks.append(room)
    return Band(seat, " ".join(f"{x},{y}" for x, y in outline), tuple(marks))


def _apart(places: list[float]) -> list[float]:
    """Rising places, pushed right where they touch, and then back from the right edge."""
    pushed = list(accumulate(places, lambda left, x: max(x, left + _SIGN)))
    return [
        round(min(x, 100 - _SIGN * (len(pushed) - 1 - index)), 2) for index, x in enumerate(pushed)
    ]


def _x(turn: float, first: int, last: int) -> float:
    return round(100 * (turn - first) / (last - first), 2)
