"""Lays out the race: a lane for each player. Places are percentages, to fit any width."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import count

from pbem.engine.position import Seat
from pbem.engine.stones import Stone

_MOST_TICKS = 6


class HighlightKind(StrEnum):
    CARD = "card"
    AGAIN = "again"  # A card that its winner held already.
    KNOCK = "knock"


@dataclass(frozen=True, slots=True)
class Highlight:
    """`seat` won the card, or owns the piece that was knocked off."""

    turn: int
    seat: Seat
    kind: HighlightKind
    text: str
    stone: Stone | None = None


@dataclass(frozen=True, slots=True)
class Mark:
    highlight: Highlight
    x: float
    crowd: int
    """How many marks of its row came before it in the same turn."""


@dataclass(frozen=True, slots=True)
class Lane:
    """The player sat at the table from `begin` to `end`."""

    begin: float
    end: float
    marks: tuple[Mark, ...]


@dataclass(frozen=True, slots=True)
class Chart:
    lanes: tuple[Lane, ...]
    ticks: tuple[tuple[int, float], ...]
    last: int

    def x(self, turn: int) -> float:
        return _x(turn, self.last)


def plot(highlights: Sequence[Highlight], stays: Sequence[tuple[int, int]], last: int) -> Chart:
    """`stays` has the first and the last turn of each seat."""
    lanes = tuple(
        Lane(
            _x(begin, last),
            _x(end, last),
            tuple(_marks((each for each in highlights if each.seat == seat), last)),
        )
        for seat, (begin, end) in enumerate(stays)
    )
    return Chart(lanes, tuple((turn, _x(turn, last)) for turn in ticks(0, last)), last)


def ticks(first: int, last: int) -> range:
    """A few round numbers of turns."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(each for each in steps if (last - first) // each < _MOST_TICKS)
    return range(first + -first % step, last + 1, step)


def _marks(highlights: Iterable[Highlight], last: int) -> Iterable[Mark]:
    seen: Counter[tuple[int, bool]] = Counter()
    # In a long game marks overlap, and then the cards must lie on top.
    for highlight in sorted(highlights, key=lambda each: each.kind is HighlightKind.CARD):
        spot = highlight.turn, highlight.kind in (HighlightKind.CARD, HighlightKind.AGAIN)
        yield Mark(highlight, _x(highlight.turn, last), seen[spot])
        seen[spot] += 1


def _x(turn: int, last: int) -> float:
    return round(100 * turn / last, 2)
