"""Where everything lies on the square board, in the PNG's pixels and the SVG's units.

The small circles lie inside the large ones, which makes the fields a fifth larger than they
could be with the small circles outside. Angles are in degrees, clockwise from the top.
"""

from itertools import pairwise
from math import acos, cos, degrees, radians, sin

from pbem.engine.board import LARGE_CIRCLES, PLACES, SMALL_CIRCLES, START, Field, Place, gate

Point = tuple[float, float]

SIZE = 1240
FIELD_RADIUS = 18
START_RADIUS = 142
SPOT_RADIUS = 25

CAMP_ORBIT = 94
"""From the middle to where each player's pieces stand in the start."""

MIDDLE: Point = (SIZE // 2, SIZE // 2)

ORBIT = 380
"""From the middle to the centre of each large circle."""

LARGE_RADIUS = ORBIT / 2
"""At this ratio the fields between two entries are as close as those between two crossings."""

SMALL_RADIUS = 70

# A circle that touched the large one from inside would run along it through two more fields.
# So it is set back, and drawn out to the gate like a drop.
_SMALL_ORBIT = ORBIT + LARGE_RADIUS - 90
_SMALL_STEP = 31
_SPOT_ORBIT = _SMALL_ORBIT - SMALL_RADIUS - 52

_HALF_LENS = degrees(acos(ORBIT * sin(radians(20)) / LARGE_RADIUS))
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


def whole(point: Point) -> tuple[int, int]:
    """On whole pixels, one sprite fits everywhere, and the PNG compresses better."""
    return round(point[0]), round(point[1])


def bearing(place: Place) -> float:
    return (place - 1) * 40


def large_centre(place: Place) -> Point:
    return polar(ORBIT, bearing(place), MIDDLE)


def small_centre(place: Place) -> Point:
    return whole(polar(_SMALL_ORBIT, bearing(place), MIDDLE))


def spot(place: Place) -> Point:
    """Where a stone lies, in front of the pot."""
    return whole(polar(_SPOT_ORBIT, bearing(place), MIDDLE))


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
            found[field] = whole(polar(LARGE_RADIUS, bearing(place) + angle, large_centre(place)))
        for from_pot, field in enumerate(SMALL_CIRCLES[place][1:], start=-5):
            angle = bearing(place) + 180 + from_pot * _SMALL_STEP
            found[field] = whole(polar(SMALL_RADIUS, angle, small_centre(place)))
    return found


CENTRES: dict[Field, Point] = _centres()
"""Of all fields, and of the start."""


def small_way(place: Place) -> tuple[Point, ...]:
    """The line through the fields of the small circle, from the gate round to the gate."""
    tip, opposite = CENTRES[gate(place)], bearing(place) + 180
    ends = opposite - 5 * _SMALL_STEP, opposite + 5 * _SMALL_STEP
    return tip, *arc(small_centre(place), SMALL_RADIUS, *ends), tip


def lens(place: Place) -> tuple[Point, ...]:
    """The outline of what a large circle shares with the next one."""
    here, there = bearing(place), bearing(place + 1)
    return (
        *arc(large_centre(place), LARGE_RADIUS, here + _OUTER_CROSSING, here + _INNER_CROSSING),
        *arc(
            large_centre(place + 1), LARGE_RADIUS, there - _INNER_CROSSING, there - _OUTER_CROSSING
        ),
    )
