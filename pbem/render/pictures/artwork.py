"""The empty board: a chart of the night sky, kept dim so that pieces and stones stand out."""

from collections.abc import Iterable, Iterator
from functools import cache
from math import dist
from random import Random

from pbem.engine import board
from pbem.engine.board import PLACES, Field, Place
from pbem.render.pictures import planets
from pbem.render.pictures.geometry import (
    CENTRES,
    FIELD_RADIUS,
    LARGE_RADIUS,
    MIDDLE,
    PLANET_ORBIT,
    SIZE,
    SMALL_RADIUS,
    START_RADIUS,
    Point,
    arc,
    bearing,
    below_gate,
    large_centre,
    polar,
    spot,
)
from pbem.render.pictures.palette import (
    BRASS,
    DUSK,
    GOLD,
    MIST,
    NIGHT,
    SKY,
    WAY_COLOURS,
    WHITE,
    Colour,
    dimmed,
)
from pbem.render.pictures.shapes import Disc, Dots, Line, Polygon, Ring, Shape, Symbol, Text

# How much of a way's colour there is in what a circle encloses, in its line, and in its fields.
WASH, WAY, FIELD = 0.08, 0.36, 0.56

_DOT_RADIUS = 7
_GATES = tuple(map(board.gate, PLACES))
_LANDMARKS = frozenset((*board.ENTRIES, *_GATES, *board.POTS))


@cache
def ground(*, ornate: bool) -> Symbol:
    """Close-ups do without the ornaments, which would vie with their lines and labels."""
    shapes = [*_washes(), *_sun(), *(_ornaments() if ornate else ())]
    for place in PLACES:
        shapes += (*planets.portrait(place, spot(place)), _planet_number(place))
        shapes += _circles(place, dimmed(WAY_COLOURS[place], WAY), 3.2)
    for place in PLACES:
        own = [field for field in board.FIELDS if board.place_of(field) == place]
        shapes.append(_dots(own, _DOT_RADIUS, dimmed(WAY_COLOURS[place], FIELD)))
    return Symbol("ground" if ornate else "plain-ground", (*shapes, *_landmarks()))


@cache
def numbers() -> Symbol:
    """Every field at its full size and with its number, to lie over the ground."""
    fields = sorted(board.FIELDS)
    discs = (
        _dots([field for field in fields if _fill(field) == fill], FIELD_RADIUS, fill)
        for fill in dict.fromkeys(map(_fill, fields))
    )
    return Symbol("numbers", (*discs, *_numbers()))


@cache
def numbered_ground() -> Symbol:
    """Bare, since the numbers alone make a large file."""
    shapes: list[Shape] = [Disc(MIDDLE, START_RADIUS, DUSK)]
    for place in PLACES:
        shapes += (*_circles(place, dimmed(WAY_COLOURS[place], WAY), 5), _planet_number(place))
    shapes += (Disc(CENTRES[field], FIELD_RADIUS, _fill(field)) for field in sorted(board.FIELDS))
    return Symbol("numbered-ground", (*shapes, *_numbers()))


def number(field: Field, ink: Colour, drop: float = 0) -> Text:
    x, y = CENTRES[field]
    return Text((x, y + drop), str(field), 14, ink, snug=True)


def lit_ways(place: Place) -> tuple[Shape, ...]:
    """The ways of a place that is being cleared."""
    ways = sorted(board.WAYS[place])
    return (
        *_circles(place, dimmed(GOLD, 0.25), 30),
        *_circles(place, BRASS, 3.2),
        _dots(ways, _DOT_RADIUS + 1, GOLD),
        *_pot(place),
    )


def star(centre: Point, *reaches: float, points: int, turn: float = 0) -> tuple[Point, ...]:
    """An outline whose corners take their distances from `reaches` in turn."""
    corners = reaches * points
    return tuple(
        polar(reach, turn + 360 * index / len(corners), centre)
        for index, reach in enumerate(corners)
    )


def _numbers() -> Iterator[Text]:
    return (
        number(field, NIGHT if field in _LANDMARKS else WHITE) for field in sorted(board.FIELDS)
    )


def _fill(field: Field) -> Colour:
    return GOLD if field in _LANDMARKS else dimmed(WAY_COLOURS[board.place_of(field)], WAY)


def _dots(fields: Iterable[Field], radius: float, colour: Colour) -> Dots:
    return Dots(tuple(CENTRES[field] for field in sorted(fields)), radius, colour)


def _circles(place: Place, colour: Colour, width: float) -> Iterator[Shape]:
    yield Ring(large_centre(place), LARGE_RADIUS, colour, width)
    yield Ring(spot(place), SMALL_RADIUS, colour, width)


def _planet_number(place: Place) -> Text:
    return Text(spot(place), str(place), 54, WHITE, serif=True)


def _washes() -> Iterator[Shape]:
    """They add up where two circles overlap."""
    for place in PLACES:
        yield Disc(large_centre(place), LARGE_RADIUS, WAY_COLOURS[place], WASH)


def _landmarks() -> Iterator[Shape]:
    yield _dots((*board.ENTRIES, *_GATES), 11.5, BRASS)
    yield _dots((*board.ENTRIES, *_GATES), 7.5, SKY)
    for place in PLACES:
        yield from _pot(place)


def _pot(place: Place) -> Iterator[Shape]:
    """A small sun, like the collar of the piece that holds it."""
    centre = CENTRES[board.pot(place)]
    yield Polygon(star(centre, 21, 12.5, points=8, turn=bearing(place)), GOLD)
    yield Disc(centre, 8.5, SKY)


def _sun() -> Iterator[Shape]:
    """The start. Each of its rays points to an entry."""
    for place in PLACES:
        angle = bearing(place) + 20
        root, tip = (polar(START_RADIUS + reach, angle, MIDDLE) for reach in (-3, 38))
        for side, colour in (-90, BRASS), (90, dimmed(BRASS, 0.6)):
            yield Polygon((polar(11, angle + side, root), tip, root), colour)
    yield Disc(MIDDLE, START_RADIUS, BRASS)
    yield Disc(MIDDLE, START_RADIUS - 3, DUSK)


def _ornaments() -> Iterator[Shape]:
    for place in PLACES:
        yield from planets.symbol(place, below_gate(place), 2.5, dimmed(WAY_COLOURS[place], WAY))
        first, last = bearing(place) + 12, bearing(place) + 28
        yield Line(arc(MIDDLE, PLANET_ORBIT, first, last), dimmed(BRASS, 0.3), 2)
        between = polar(PLANET_ORBIT, bearing(place) + 20, MIDDLE)
        yield Polygon(star(between, 13, 3, points=4), dimmed(BRASS, 0.6))
    chance = Random(4)
    strewn = (
        (chance.randrange(12, SIZE - 12), chance.randrange(12, SIZE - 12)) for _ in range(420)
    )
    free = [
        point
        for point in strewn
        if dist(point, MIDDLE) > PLANET_ORBIT - 40
        and all(dist(point, spot(place)) > SMALL_RADIUS + 40 for place in PLACES)
    ]
    yield Dots(tuple(free[::3] + free[1::3]), 1.6, dimmed(MIST, 0.35))
    yield Dots(tuple(free[2::6]), 2.2, dimmed(MIST, 0.7))
