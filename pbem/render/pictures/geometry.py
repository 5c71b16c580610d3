"""Where everything lies on the square board, in the SVG's units.

Angles are in degrees, clockwise from the top.
"""

from itertools import pairwise
from math import acos, atan2, cos, degrees, radians, sin

from pbem.engine.board import LARGE_CIRCLES, PLACES, SMALL_CIRCLES, START, Field, Place

Point = tuple[float, float]

SIZE = 1240
FIELD_RADIUS = 14.5
PIECE_RADIUS = 25
"""While the whole board is seen. That is more than a field, so neighbours step aside."""
SPOT_RADIUS = 50
START_RADIUS = 120

MIDDLE: Point = (620, 632)
"""A little low, because a planet stands at the top but none at the bottom."""

LARGE_RADIUS = 145
SMALL_RADIUS = 73

# At this ratio the fields between two entries are as close as those between two crossings.
_LARGE_ORBIT = 2 * LARGE_RADIUS
PLANET_ORBIT = _LARGE_ORBIT + LARGE_RADIUS + SMALL_RADIUS

_HALF_LENS = degrees(acos(_LARGE_ORBIT * sin(radians(20)) / LARGE_RADIUS))
_OUTER_CROSSING = 110 - _HALF_LENS
_INNER_CROSSING = 110 + _HALF_LENS
"""Seen from a large circle's centre, with its gate at 0 and the next centre at 110."""


def polar(distance: float, angle: float, origin: Point = (0, 0)) -> Point:
    return origin[0] + distance * sin(radians(angle)), origin[1] - distance * cos(radians(angle))


def arc(centre: Point, radius: float, first: float, last: float) -> tuple[Point, ...]:
    """Points from one angle to another, so close that the line through them looks round."""
    count = 2 + round(abs(last - first) * radius**0.5 / 50)
    return tuple(
        polar(radius, first + (last - first) * n / count, centre) for n in range(count + 1)
    )


def heading(origin: Point, target: Point) -> float:
    return degrees(atan2(target[0] - origin[0], origin[1] - target[1]))


def bearing(place: Place) -> float:
    return (place - 1) * 40


def large_centre(place: Place) -> Point:
    return polar(_LARGE_ORBIT, bearing(place), MIDDLE)


def spot(place: Place) -> Point:
    """The middle of the small circle, where the planet is and a stone can lie."""
    return polar(PLANET_ORBIT, bearing(place), MIDDLE)


def below_gate(place: Place) -> Point:
    """Open ground, where something can be written."""
    return polar(_LARGE_ORBIT + 58, bearing(place), MIDDLE)


def _large_angles() -> list[float]:
    """The gate and the crossings are fixed; the fields between them are spread evenly."""
    fixed = (
        (0, 0.0),
        (2, _OUTER_CROSSING),
        (10, _INNER_CROSSING),
        (14, 360 - _INNER_CROSSING),
        (22, 360 - _OUTER_CROSSING),
        (24, 360.0),
    )
    return [
        start + (end - start) * count / (last - first)
        for (first, start), (last, end) in pairwise(fixed)
        for count in range(last - first)
    ]


def _centres() -> dict[Field, Point]:
    found = {START: MIDDLE}
    for place in PLACES:
        for field, angle in zip(LARGE_CIRCLES[place], _large_angles(), strict=True):
            found[field] = polar(LARGE_RADIUS, bearing(place) + angle, large_centre(place))
        for index, field in enumerate(SMALL_CIRCLES[place]):
            found[field] = polar(SMALL_RADIUS, bearing(place) + 180 + 30 * index, spot(place))
    return {field: (round(x, 1), round(y, 1)) for field, (x, y) in found.items()}


CENTRES: dict[Field, Point] = _centres()
"""Of all fields, and of the start."""


def _stretches() -> dict[tuple[Field, Field], tuple[Point, ...]]:
    found = {}
    for place in PLACES:
        for circle, centre, radius in (
            (LARGE_CIRCLES[place], large_centre(place), LARGE_RADIUS),
            (SMALL_CIRCLES[place], spot(place), SMALL_RADIUS),
        ):
            for here, there in pairwise((*circle, circle[0])):
                first, last = heading(centre, CENTRES[here]), heading(centre, CENTRES[there])
                points = arc(centre, radius, first, first + (last - first) % 360)
                found[here, there], found[there, here] = points, points[::-1]
    return found


STRETCHES = _stretches()
"""The way from each field to each of its neighbours."""
