"""The nine planets: their portraits, and their symbols as strokes that need no font."""

from collections.abc import Iterator
from math import acos, degrees

from pbem.engine.board import Place
from pbem.render.pictures.geometry import Point, arc, polar
from pbem.render.pictures.palette import Colour, dimmed
from pbem.render.pictures.shapes import Disc, Line, Polygon, Shape

Strokes = tuple[tuple[Point, ...], ...]

_RADII = dict(enumerate((37, 41, 42, 39, 46, 36, 39, 42, 35), start=1))

# Each planet's body, and its clouds, craters or continents.
_COLOURS: dict[Place, tuple[Colour, Colour]] = {
    1: ("#b5aab0", "#8a808c"),
    2: ("#f0c98a", "#d6a468"),
    3: ("#4f95f0", "#58c08a"),
    4: ("#f0805a", "#b85a44"),
    5: ("#e8c08e", "#c47f54"),
    6: ("#d6b06e", "#f0d49a"),
    7: ("#74d0d4", "#a8e6e6"),
    8: ("#5a74f0", "#8ea4ff"),
    9: ("#c9a496", "#96786e"),
}
# Dim, so that a planet passes for neither a piece nor a stone.
_DAY, _NIGHT = 0.46, 0.3

# Cloud belts, from one latitude to another, as shares of the radius below the centre.
_BELTS = {
    2: ((-0.7, -0.5), (0.45, 0.7)),
    5: ((-0.78, -0.62), (-0.42, -0.18), (0.12, 0.36), (0.58, 0.74)),
    6: ((-0.65, -0.4),),
    8: ((-0.62, -0.48), (0.4, 0.62)),
}
# Craters and continents: x, y and radius as shares of the planet's radius.
_PATCHES = {
    1: ((-0.6, -0.35, 0.17), (0.55, -0.5, 0.12), (-0.5, 0.5, 0.11)),
    3: ((-0.5, -0.42, 0.3), (-0.62, -0.05, 0.22), (-0.55, 0.3, 0.15), (0.5, -0.45, 0.22)),
    4: ((-0.6, 0.2, 0.2), (0.5, -0.52, 0.15)),
    9: ((-0.6, -0.3, 0.18),),
}
_RING_TILTS = {6: -22, 7: -68}


def _ring(x: float, y: float, radius: float) -> tuple[Point, ...]:
    return arc((x, y), radius, 0, 360)


# In a box from -10 to 10.
_SYMBOLS: dict[Place, Strokes] = {
    1: (arc((0, -10), 4, 90, 270), _ring(0, -1.5, 4.5), ((0, 3), (0, 11)), ((-3.5, 7), (3.5, 7))),
    2: (_ring(0, -4.5, 5.5), ((0, 1), (0, 10)), ((-4, 6), (4, 6))),
    3: (_ring(0, 4.5, 5.5), ((0, -1), (0, -10)), ((-4, -6), (4, -6))),
    4: (_ring(-2.5, 3, 5.5), ((1.5, -1), (8, -7.5)), ((2.5, -7.5), (8, -7.5), (8, -2))),
    5: ((*arc((-3.5, -5), 4, -80, 125), (-7, 5), (8, 5)), ((4, -8), (4, 10))),
    6: (
        ((-4, -10), (-4, 5)),
        ((-7.5, -6.5), (0, -6.5)),
        (*arc((0.5, 1.5), 4.5, -80, 125), *arc((4.5, 8), 2, 300, 150)),
    ),
    7: (_ring(0, 4.5, 5.5), _ring(0, 4.5, 0.4), ((0, -1), (0, -10)), ((-4, -6), (0, -10), (4, -6))),
    8: (
        ((6.5, -9), *arc((0, -4), 6.5, 90, 270), (-6.5, -9)),
        ((0, -10), (0, 10)),
        ((-4, 6.5), (4, 6.5)),
    ),
    9: (((6, 9), (-5, 9), (-5, -9), *arc((1, -4), 5, 0, 180), (-5, 1)),),
}


def symbol(place: Place, at: Point, scale: float, colour: Colour) -> Iterator[Line]:
    for stroke in _SYMBOLS[place]:
        points = tuple((at[0] + x * scale, at[1] + y * scale) for x, y in stroke)
        yield Line(points, colour, 1.3 * scale)


def tones(place: Place) -> tuple[Colour, Colour, Colour]:
    """Of the body, its features and its night side."""
    body, feature = _COLOURS[place]
    return dimmed(body, _DAY), dimmed(feature, _DAY), dimmed(body, _NIGHT)


def portrait(place: Place, centre: Point) -> Iterator[Shape]:
    (x, y), radius = centre, _RADII[place]
    body, feature, shadow = tones(place)
    if place in _RING_TILTS:
        yield Line(_orbit(centre, _RING_TILTS[place]), feature, 6 if place == 6 else 3)
    yield Disc(centre, radius, body)
    for top, bottom in _BELTS.get(place, ()):
        first, last = degrees(acos(-top)), degrees(acos(-bottom))
        rims = (
            arc(centre, radius, first - 12, last - 12),
            arc(centre, radius, -last - 12, -first - 12),
        )
        yield Polygon(rims[0] + rims[1], feature)
    for across, down, size in _PATCHES.get(place, ()):
        yield Disc((x + across * radius, y + down * radius), size * radius, feature)
    terminator = arc(polar(0.3 * radius, -45, centre), 1.044 * radius, 208, 62)
    yield Polygon(arc(centre, radius, 45, 225) + terminator, shadow)


def _orbit(centre: Point, tilt: float) -> tuple[Point, ...]:
    """A ring seen at a slant. It is drawn behind the planet, so as not to cross its number."""
    flat = (polar(56, 90 + 10 * step) for step in range(37))
    return tuple(polar(y * 0.42, 180 + tilt, polar(x, 90 + tilt, centre)) for x, y in flat)
