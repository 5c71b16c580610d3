"""Labels beside fields in a close-up, each put where it hides least."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from math import inf

from pbem.render.pictures import lettering
from pbem.render.pictures.geometry import Point, polar
from pbem.render.pictures.palette import NIGHT, SKY, WHITE
from pbem.render.pictures.shapes import Box, Disc, Frame, Line, Shape, Symbol, Text, Use, group

Obstacle = tuple[float, float, float, float]
"""Its middle's x and y, its radius, and how bad it is to hide it."""

# In the units of a picture of the whole board; a closer one scales them down.
_TEXT, _HEIGHT, _BADGE, _PADDING = 42, 56, 64, 11
_DIRECTIONS = tuple(polar(1, angle) for angle in range(0, 360, 30))
_FURTHER = (0, 45, 100)


@dataclass(frozen=True, slots=True)
class Label:
    at: Point
    clearance: float
    """The radius of what it points to."""
    text: str
    steps: tuple[int, ...] = ()

    @property
    def width(self) -> float:
        words = lettering.width(self.text, _TEXT) + 2 * _PADDING if self.text else 0
        return _BADGE * len(self.steps) + words


def placed(
    labels: Iterable[Label], obstacles: Iterable[Obstacle], frame: Frame, size: float
) -> Iterator[Shape]:
    """`size` scales them."""
    taken, plates = list(obstacles), []
    for label in labels:
        x, y = _best(label, taken, frame, size)
        half, radius = label.width * size / 2, _BADGE * size / 2
        count = max(2, round(half / radius) + 1)
        inner = max(half - radius, 0)
        taken += [(x + inner * (2 * n / (count - 1) - 1), y, radius, 12) for n in range(count)]
        yield _leader(label, (min(max(label.at[0], x - inner), x + inner), y), size)
        plates.append(group("label", *_plate(label, (x, y), size)))
    yield from plates


def _best(label: Label, obstacles: list[Obstacle], frame: Frame, size: float) -> Point:
    (x0, y0), across, down = label.at, label.width * size / 2, _BADGE * size / 2
    left, right = frame.left + across + 4, frame.left + frame.width - across - 4
    top, bottom = frame.top + down + 4, frame.top + frame.height - down - 4
    best, least = label.at, inf
    for further in _FURTHER:
        gap = label.clearance + (8 + further) * size
        # Each obstacle as the box in which the label's middle must not be.
        near = [
            (x - wide, x + wide, y - high, y + high, weight)
            for x, y, radius, weight in obstacles
            if abs(x - x0) < gap + across + (wide := across + radius)
            and abs(y - y0) < gap + down + (high := down + radius)
        ]
        for dx, dy in _DIRECTIONS:
            x = min(max(x0 + dx * (gap + across), left), right)
            y = min(max(y0 + dy * (gap + down), top), bottom)
            harm = further / 30 + sum(
                weight * min(x - west, east - x, y - north, south - y, 30 * size) / (20 * size)
                for west, east, north, south, weight in near
                if west < x < east and north < y < south
            )
            if harm < least:
                best, least = (x, y), harm
        if least < 1:
            break
    return best


def _leader(label: Label, end: Point, size: float) -> Line:
    origin = complex(*label.at)
    way = complex(*end) - origin
    first = origin + way * min(1, label.clearance / (abs(way) or 1))
    return Line(((first.real, first.imag), end), WHITE, 3.5 * size)


def _plate(label: Label, centre: Point, size: float) -> Iterator[Shape]:
    left, y = centre[0] - label.width * size / 2, centre[1]
    if label.text:
        yield Use(_tablet(round(label.width)), centre, size)
        middle = left + (label.width + _BADGE * len(label.steps)) * size / 2
        yield Text(
            (middle - 2 * size * bool(label.steps), y), label.text, _TEXT * size, WHITE, snug=True
        )
    for index, step in enumerate(label.steps):
        yield Use(_badge(step), (left + (index + 0.5) * _BADGE * size, y), size)


@cache
def _tablet(width: int) -> Symbol:
    shapes = (
        Box((0, 0), width + 2, _HEIGHT, 20, WHITE),
        Box((0, 0), width - 3, _HEIGHT - 5, 17.5, SKY),
    )
    return Symbol(f"tablet-{width}", shapes)


@cache
def _badge(step: int) -> Symbol:
    shapes = (
        Disc((0, 0), _BADGE / 2 + 3, SKY),
        Disc((0, 0), _BADGE / 2, WHITE),
        Text((0, 0), str(step), 48, NIGHT),
    )
    return Symbol(f"step-{step}", shapes)
