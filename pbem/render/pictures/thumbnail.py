"""A position at the size of a stamp: a few kilobytes of SVG, without any words.

Pieces and stones are far larger than on the board, or nothing would be left of them.
"""

from collections.abc import Iterable, Iterator
from functools import cache

from pbem.engine.board import PLACES
from pbem.engine.stones import STONE_OF_PLACE, STONES
from pbem.render.pictures import geometry
from pbem.render.pictures.geometry import CENTRES, MIDDLE, SIZE, Point
from pbem.render.pictures.palette import (
    BRASS,
    FIELD_COLOURS,
    GOLD,
    LEATHER,
    NIGHT,
    PARCHMENT,
    PLAYERS,
    STONE_COLOURS,
    WHITE,
    Colour,
)
from pbem.render.pictures.scene import Scene

_PIECE_RADIUS = 38
_STONE_RADIUS = 66
_STAR_RADII = (116, 52)


def draw(scene: Scene, winner: int | None = None) -> str:
    """A star in the start has the colour of the seat that has won."""
    parts = [_ground(), *_stones(scene), *_pieces(scene)]
    if winner is not None:
        parts.append(_star(PLAYERS[scene.table[winner].colour].fill))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {SIZE} {SIZE}"'
        f' stroke-linejoin="round">{"".join(parts)}</svg>'
    )


@cache
def _ground() -> str:
    parts = [_circle(MIDDLE, SIZE / 2 - 18, PARCHMENT, LEATHER, 36)]
    for place in PLACES:
        colour = FIELD_COLOURS[STONE_OF_PLACE[place]]
        parts += [
            _circle(geometry.large_centre(place), geometry.LARGE_RADIUS, "none", colour, 18),
            _circle(geometry.small_centre(place), geometry.SMALL_RADIUS, "none", colour, 18),
        ]
    return "".join([*parts, _circle(MIDDLE, geometry.START_RADIUS, NIGHT, BRASS, 16)])


def _stones(scene: Scene) -> Iterator[str]:
    for stone, place in zip(STONES, scene.position.stones, strict=True):
        if place:
            spot = geometry.spot(place)
            corners = (geometry.polar(_STONE_RADIUS, 90 * n, spot) for n in range(4))
            yield _polygon(corners, STONE_COLOURS[stone], WHITE)


def _pieces(scene: Scene) -> Iterator[str]:
    for field, seat in scene.position.occupants().items():
        fill = PLAYERS[scene.table[seat].colour].fill
        yield _circle(CENTRES[field], _PIECE_RADIUS, fill, NIGHT, 10)


def _star(fill: Colour) -> str:
    reaches = _STAR_RADII * 5
    tips = (geometry.polar(reach, 36 * n, MIDDLE) for n, reach in enumerate(reaches))
    return _polygon(tips, fill, GOLD)


def _circle(centre: Point, radius: float, fill: Colour, edge: Colour, width: int) -> str:
    where = f'cx="{centre[0]:.0f}" cy="{centre[1]:.0f}" r="{radius:.0f}"'
    return f'<circle {where} fill="{fill}" stroke="{edge}" stroke-width="{width}"/>'


def _polygon(points: Iterable[Point], fill: Colour, edge: Colour) -> str:
    path = " ".join(f"{x:.0f} {y:.0f}" for x, y in points)
    return f'<path d="M{path}z" fill="{fill}" stroke="{edge}" stroke-width="10"/>'
