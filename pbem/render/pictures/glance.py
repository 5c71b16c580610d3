"""A position for a list of games: half a phone wide, and a few kilobytes of SVG.

It has the board's own pieces and colours, drawn larger, and leaves the fields out.
"""

from collections.abc import Iterator
from functools import cache

from pbem.engine.board import PLACES, Place, pot
from pbem.engine.stones import STONES
from pbem.i18n import _
from pbem.render.pictures import artwork, picture, svg
from pbem.render.pictures.geometry import (
    CENTRES,
    LARGE_RADIUS,
    MIDDLE,
    SIZE,
    SMALL_RADIUS,
    START_RADIUS,
    large_centre,
    spot,
)
from pbem.render.pictures.palette import (
    BRASS,
    DUSK,
    GOLD,
    MIST,
    STONE_COLOURS,
    WAY_COLOURS,
    WHITE,
    Colour,
    dimmed,
)
from pbem.render.pictures.scene import Scene
from pbem.render.pictures.shapes import (
    Disc,
    Frame,
    Picture,
    Polygon,
    Ring,
    Shape,
    Symbol,
    Text,
)

_PIECES = 1.35
_NUMBERS = 76
# With room for an enlarged piece on a pot.
_FRAME = Frame(-30, -36, SIZE + 60, SIZE + 60)


def draw(scene: Scene) -> str:
    shapes = (
        *_clearing(scene),
        picture.hints(scene),
        *_stones(scene),
        picture.pieces(scene, _PIECES),
    )
    return svg.document("glance-board", _("The board"), Picture(_FRAME, _ground(), shapes))


@cache
def _ground() -> Symbol:
    shapes: list[Shape] = []
    for place in PLACES:
        shapes += _ways(place, dimmed(WAY_COLOURS[place], artwork.FIELD), 8)
        shapes += Disc(CENTRES[pot(place)], 15, GOLD), Text(spot(place), str(place), _NUMBERS, MIST)
    start = Disc(MIDDLE, START_RADIUS - 8, DUSK), Ring(MIDDLE, START_RADIUS - 8, BRASS, 10)
    return Symbol("glance-ground", (*shapes, *start))


def _ways(place: Place, colour: Colour, width: float) -> tuple[Ring, Ring]:
    large = Ring(large_centre(place), LARGE_RADIUS, colour, width)
    return large, Ring(spot(place), SMALL_RADIUS, colour, width)


def _clearing(scene: Scene) -> tuple[Ring, ...]:
    return _ways(scene.clearing, GOLD, 16) if scene.clearing else ()


def _stones(scene: Scene) -> Iterator[Shape]:
    for stone, place in zip(STONES, scene.position.stones, strict=True):
        if place:
            for radius, colour in (72, WHITE), (61, STONE_COLOURS[stone]):
                yield Polygon(artwork.star(spot(place), radius, points=6), colour)
            yield Text(spot(place), str(place), _NUMBERS, WHITE)
