"""Arrows for moves: solid for a walk, dotted for a beam.

Arrows pass under the fields, so each one is bent to the side on which most of it shows.
Points are complex numbers here, which makes turning them a multiplication.
"""

from cmath import rect
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import chain, pairwise, product
from math import atan, inf, sin, sqrt
from operator import add, sub

from pbem.engine.board import FIELDS, PLACES, START, Field
from pbem.render.pictures.geometry import (
    CENTRES,
    FIELD_RADIUS,
    MIDDLE,
    SIZE,
    SPOT_RADIUS,
    START_RADIUS,
    Point,
    small_centre,
    spot,
)
from pbem.render.pictures.palette import NIGHT, PARCHMENT, Colour
from pbem.render.pictures.shapes import Cutout, Dots, Shape

Curve = Callable[[float], complex]
"""The point at a distance from the beginning."""

_CLEARANCE = FIELD_RADIUS + 3
_HEAD = 19
_HEAD_PROBES = ((8, 6), (12, 13), (6, _HEAD))
"""How much a hidden point of the head counts, and how far behind the tip it lies."""

_BENDS = ((0.06, 0), (0.17, 0), (0.24, 0), (0.3, 14), (0.3, 30), (0.3, 50), (0.5, 6))
"""The depths to try, as a share of the span plus some pixels, which short hops need."""

_DOT_PITCH = 18
_CELL = 4
_PLANET_NUMBER = 20
_MIDDLE = complex(*MIDDLE)


def between(origin: Field, target: Field, walked: bool, colour: Colour) -> tuple[Shape, ...]:
    curve, length = _arc(*_ends(origin, target), _best_bend(origin, target))
    return _arrow(curve, _CLEARANCE - 4, length - _CLEARANCE, walked, colour, PARCHMENT)


def span(origin: Field, target: Field) -> float:
    """The distance between an arrow's ends."""
    tail, tip = _ends(origin, target)
    return abs(tip - tail)


@lru_cache(maxsize=64)
def sample(at: Point, length: float, walked: bool, colour: Colour) -> tuple[Shape, ...]:
    """A straight one for the legend."""
    return _arrow(lambda run: complex(*at) + run, 0, length, walked, colour, NIGHT)


def _arrow(
    curve: Curve, first: float, last: float, walked: bool, colour: Colour, on: Colour
) -> tuple[Shape, ...]:
    tip, neck = curve(last), curve(last - _HEAD)
    barb = (tip - neck) * 0.6j
    head = neck + barb, tip, neck - barb
    if not walked:
        dots = _spread(curve, first + 9, last - _HEAD - 9, _DOT_PITCH)
        return Dots(_plain(dots), 5.5, colour, NIGHT, 1.5, on), _cutout(head, colour, on)
    # A longer arrow bends more gently, so its corners can be further apart.
    spine = _spread(curve, first, last - _HEAD, max(10, sqrt(last)))
    headings = (after - here for here, after in pairwise([*spine, curve(last - _HEAD + 1)]))
    sides = [heading / abs(heading) * 4j for heading in headings]
    left, right = list(map(add, spine, sides)), list(map(sub, spine, sides))
    return (_cutout((*left, *head, *reversed(right)), colour, on),)


def _cutout(outline: Iterable[complex], colour: Colour, on: Colour) -> Cutout:
    return Cutout(_plain(outline), colour, NIGHT, 1.5, on)


def _spread(curve: Curve, first: float, last: float, pitch: float) -> list[complex]:
    count = max(1, round((last - first) / pitch))
    return [curve(first + (last - first) * n / count) for n in range(count + 1)]


def _plain(points: Iterable[complex]) -> tuple[Point, ...]:
    return tuple((z.real, z.imag) for z in points)


def _ends(origin: Field, target: Field) -> tuple[complex, complex]:
    """The start counts as a field just inside its rim, on the side of the other end."""

    def end(field: Field, other: Field) -> complex:
        if field != START:
            return complex(*CENTRES[field])
        outwards = complex(*CENTRES[other]) - _MIDDLE
        return _MIDDLE + outwards / abs(outwards) * (START_RADIUS - FIELD_RADIUS)

    return end(origin, target), end(target, origin)


def _arc(origin: complex, target: complex, bend: float) -> tuple[Curve, float]:
    """The arc of a circle whose middle lies `bend` beside the straight line, and its length."""
    chord = target - origin
    half_turn = 2 * atan(2 * bend / abs(chord))
    radius = abs(chord) / 2 / sin(half_turn)
    spoke = chord / abs(chord) * -1j * rect(radius, -half_turn)
    centre = origin - spoke
    return (lambda run: centre + spoke * rect(1, run / radius)), 2 * half_turn * radius


@lru_cache(maxsize=4096)
def _best_bend(origin: Field, target: Field) -> float:
    ends, across = _ends(origin, target), span(origin, target)
    best, least = 0.0, inf
    for depth in (share * across + extra for share, extra in _BENDS):
        detour = 4 * depth / (across + 60)
        for bend in (depth, -depth) if detour < least else ():
            fault = _fault(*_arc(*ends, bend), detour, least)
            if fault < least:
                best, least = bend, fault
    return best


def _fault(curve: Curve, length: float, fault: float, enough: float) -> float:
    """Adds to `fault` for each part of the arrow that is hidden, and gives up at `enough`."""
    shaft, covered = length - 2 * _CLEARANCE, _covered()
    if shaft < _HEAD + 16:
        return 1000
    along = ((1 + shaft / 600, shaft * n / 10) for n in range(2, 11))
    for weight, back in chain(_HEAD_PROBES, along):
        if fault >= enough:
            break
        z = curve(length - _CLEARANCE - back)
        from_middle = abs(z - _MIDDLE)
        if from_middle > SIZE / 2 - 16:
            fault += 30
        elif from_middle < START_RADIUS:
            fault += weight
        else:
            fault += weight * covered[int(z.imag) // _CELL][int(z.real) // _CELL]
    return fault


@cache
def _covered() -> list[bytearray]:
    """For each cell of a grid, row by row, how much an arrow had better avoid it.

    A planet's number counts most: an arrow shows through it and makes it hard to read.
    """
    discs = [(CENTRES[field], FIELD_RADIUS, 1) for field in FIELDS]
    discs += [(spot(place), SPOT_RADIUS + 6, 1) for place in PLACES]
    discs += [(small_centre(place), _PLANET_NUMBER, 4) for place in PLACES]
    grid = [bytearray(SIZE // _CELL) for _ in range(SIZE // _CELL)]
    for (x, y), reach, harm in discs:
        for a, b in product(range(-reach, reach + 1, _CELL - 1), repeat=2):
            if a * a + b * b <= reach * reach:
                grid[int(y + b) // _CELL][int(x + a) // _CELL] = harm
    return grid
