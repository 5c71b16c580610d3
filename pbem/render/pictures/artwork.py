"""The empty board: parchment inlaid in leather, under the night sky.

It comes in two layers. Arrows go between them, and so can never hide a number.
"""

from collections.abc import Iterator
from functools import cache
from math import dist
from random import Random

from pbem.engine import board
from pbem.engine.board import PLACES, Field, Place
from pbem.engine.stones import STONE_OF_PLACE
from pbem.render.pictures import planets
from pbem.render.pictures.geometry import (
    CAMP_ORBIT,
    CENTRES,
    FIELD_RADIUS,
    LARGE_RADIUS,
    MIDDLE,
    SIZE,
    SMALL_RADIUS,
    SPOT_RADIUS,
    START_RADIUS,
    Point,
    bearing,
    large_centre,
    lens,
    polar,
    small_centre,
    small_way,
    spot,
)
from pbem.render.pictures.palette import (
    BRASS,
    DUSK,
    FIELD_COLOURS,
    GLOW,
    GOLD,
    LEATHER,
    MIST,
    NIGHT,
    PARCHMENT,
    PLANET_COLOURS,
    SAND,
    TAN,
    WAY_COLOURS,
    WHITE,
    Colour,
)
from pbem.render.pictures.shapes import Box, Disc, Line, Outline, Polygon, Symbol, Text, Use

_LEATHER_RADIUS = SIZE / 2 - 5
_WAY_WIDTH = 9


@cache
def ground() -> Symbol:
    shapes = [Box((0, 0), SIZE, SIZE, 0, NIGHT), *_sky(), *_leather(), *_parchment(), *_rays()]
    for place in PLACES:
        shapes += _planet(place)
    for place in PLACES:
        shapes += _ways(place)
    return Symbol("ground", tuple(shapes), NIGHT)


@cache
def fields() -> Symbol:
    shapes: list[Outline | Text] = [*_start()]
    for place in PLACES:
        x, y = small_centre(place)
        shapes.append(
            Text((x, y + 15), str(place), 42, NIGHT, PLANET_COLOURS[place][0], serif=True)
        )
    for field in sorted(board.FIELDS):
        fill = _fill(field)
        edge, width = (BRASS, 2) if fill == WHITE else (None, 0)
        shapes += Disc(CENTRES[field], FIELD_RADIUS, fill, edge, width), number(field, fill)
    return Symbol("fields", tuple(shapes), ground())


@cache
def glow(place: Place) -> Symbol:
    """Goes under the fields of a place that is being cleared."""
    reach = FIELD_RADIUS + 7
    shapes = (
        Disc(large_centre(place), LARGE_RADIUS + reach, None, GLOW, 2 * reach),
        Line(small_way(place), GLOW, 2 * reach),
        *_ways(place),
    )
    return Symbol(f"glow-{place}", shapes, ground())


@cache
def lit(field: Field) -> tuple[Use, Text]:
    fill = GOLD if _is_landmark(field) else WHITE
    return Use(_lit_disc(fill), CENTRES[field]), number(field, fill)


@cache
def _lit_disc(fill: Colour) -> Symbol:
    return Symbol(f"lit-{fill[1:]}", (Disc((0, 0), FIELD_RADIUS, fill),), GLOW)


def number(field: Field, on: Colour, ink: Colour = NIGHT, drop: int = 6) -> Text:
    x, y = CENTRES[field]
    return Text((x, y + drop), str(field), 16, ink, on, snug=True)


def gate_frame(centre: Point, angle: float) -> Iterator[Outline]:
    yield Polygon(tuple(polar(30, angle + 90 * n, centre) for n in range(4)), BRASS)


def pot_stand(pot: Point, stone_spot: Point, radius: float) -> Iterator[Outline]:
    yield Line((pot, stone_spot), BRASS, radius * 0.6)
    yield Disc(pot, FIELD_RADIUS + 4, BRASS)
    yield Disc(stone_spot, radius, SAND, BRASS, 3)


def ray(root: Point, angle: float, length: float, width: float) -> Iterator[Outline]:
    tip = polar(length, angle, root)
    for side, colour in ((-90, TAN), (90, BRASS)):
        yield Polygon((polar(width, angle + side, root), tip, root), colour)


def _is_landmark(field: Field) -> bool:
    return field in board.ENTRIES or field in board.POTS or field % 100 == 0


def _fill(field: Field) -> Colour:
    if _is_landmark(field):
        return GOLD
    if len(board.circles_through(field)) > 1:
        return WHITE
    return FIELD_COLOURS[STONE_OF_PLACE[board.place_of(field)]]


def _sky() -> Iterator[Outline]:
    """Stars in the lower corners and along the sides; the title and the dice go at the top."""
    chance = Random(9)
    for _ in range(300):
        x, y, size = chance.uniform(16, SIZE - 16), chance.uniform(125, SIZE - 16), chance.random()
        if dist((x, y), MIDDLE) < _LEATHER_RADIUS + 12:
            continue
        if size > 0.9:
            yield Polygon(tuple(polar(2 if n % 2 else 9, 45 * n, (x, y)) for n in range(8)), GOLD)
        else:
            yield Disc((x, y), 0.8 + 1.4 * size, MIST if size > 0.4 else DUSK)


def _leather() -> Iterator[Outline]:
    yield Disc(MIDDLE, _LEATHER_RADIUS, LEATHER)
    for stitch in range(0, 360, 3):
        ends = (polar(_LEATHER_RADIUS - 11, stitch + turn, MIDDLE) for turn in (-0.7, 0.7))
        yield Line(tuple(ends), BRASS, 2)
    for place in PLACES:
        angle = bearing(place) + 20
        stud = polar(565, angle, MIDDLE)
        points = tuple(polar((19, 5, 11, 5)[n % 4], angle + 22.5 * n, stud) for n in range(16))
        yield Polygon(points, BRASS)


def _parchment() -> Iterator[Outline]:
    for margin, colour in ((28, BRASS), (24, PARCHMENT)):
        for place in PLACES:
            yield Disc(large_centre(place), LARGE_RADIUS + margin, colour)
    yield Disc(MIDDLE, 300, PARCHMENT)
    for place in PLACES:
        yield Polygon(lens(place), SAND)


def _rays() -> Iterator[Outline]:
    """The start is a sun, and each of its long rays points to an entry."""
    for place in PLACES:
        angle = bearing(place)
        yield from ray(polar(START_RADIUS - 6, angle + 20, MIDDLE), angle + 20, 70, 22)


def _start() -> Iterator[Outline]:
    yield Disc(MIDDLE, START_RADIUS, NIGHT, BRASS, 5)
    yield Disc(MIDDLE, CAMP_ORBIT + 1, None, DUSK, 2)


def _planet(place: Place) -> Iterator[Outline]:
    yield Disc(small_centre(place), SMALL_RADIUS - FIELD_RADIUS - 3, NIGHT)
    yield from planets.portrait(place, small_centre(place))
    yield from pot_stand(CENTRES[board.pot(place)], spot(place), SPOT_RADIUS)
    yield from planets.symbol(place, polar(272, bearing(place), MIDDLE), 2.5, WAY_COLOURS[place])


def _ways(place: Place) -> Iterator[Outline]:
    colour = WAY_COLOURS[place]
    yield Disc(large_centre(place), LARGE_RADIUS + _WAY_WIDTH / 2, None, colour, _WAY_WIDTH)
    yield Line(small_way(place), colour, _WAY_WIDTH)
    yield from gate_frame(CENTRES[board.gate(place)], bearing(place))
