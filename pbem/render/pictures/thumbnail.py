"""A position at the size of a stamp: a few kilobytes of SVG, without any words.

Pieces and stones are far larger than on the board, or nothing would be left of them.
"""

from collections.abc import Iterator
from functools import cache

from pbem.engine.board import PLACES
from pbem.engine.stones import STONES
from pbem.i18n import _
from pbem.render.pictures import artwork, svg
from pbem.render.pictures.geometry import (
    CENTRES,
    LARGE_RADIUS,
    MIDDLE,
    SMALL_RADIUS,
    START_RADIUS,
    large_centre,
    spot,
)
from pbem.render.pictures.palette import BRASS, PLAYERS, STONE_COLOURS, WAY_COLOURS, WHITE, dimmed
from pbem.render.pictures.scene import Scene
from pbem.render.pictures.shapes import WHOLE_BOARD, Disc, Picture, Polygon, Ring, Shape, Symbol


def draw(scene: Scene, winner: int | None = None) -> str:
    """A star in the start has the colour of the seat that has won."""
    drawing = Picture(WHOLE_BOARD, _ground(), tuple(_position(scene, winner)))
    return svg.document("thumbnail", _("The board"), drawing)


@cache
def _ground() -> Symbol:
    shapes = [Ring(MIDDLE, START_RADIUS - 8, BRASS, 14)]
    for place in PLACES:
        colour = dimmed(WAY_COLOURS[place], artwork.FIELD)
        shapes.append(Ring(large_centre(place), LARGE_RADIUS, colour, 12))
        shapes.append(Ring(spot(place), SMALL_RADIUS, colour, 12))
    return Symbol("thumbnail-ground", tuple(shapes))


def _position(scene: Scene, winner: int | None) -> Iterator[Shape]:
    for stone, place in zip(STONES, scene.position.stones, strict=True):
        if place:
            for radius, colour in (96, WHITE), (78, STONE_COLOURS[stone]):
                yield Polygon(artwork.star(spot(place), radius, points=6), colour)
    for field, seat in scene.position.occupants().items():
        yield Disc(CENTRES[field], 34, PLAYERS[scene.table[seat].colour].fill)
    if winner is not None:
        fill = PLAYERS[scene.table[winner].colour].fill
        yield Polygon(artwork.star(MIDDLE, 100, 44, points=5), fill)
