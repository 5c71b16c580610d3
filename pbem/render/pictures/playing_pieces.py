"""What is put on the board: pieces, stones, cards and dice, each around its own centre."""

from collections.abc import Iterator
from functools import cache

from pbem.engine.stones import Stone
from pbem.render.pictures.geometry import FIELD_RADIUS, Point, polar
from pbem.render.pictures.palette import (
    BRASS,
    DUSK,
    GOLD,
    NIGHT,
    PARCHMENT,
    PLAYERS,
    STONE_COLOURS,
    WHITE,
    Colour,
    shade,
    tint,
)
from pbem.render.pictures.shapes import Box, Disc, Line, Outline, Polygon, Symbol

_CENTRE = (0, 0)
_ARM = 0.36

# Around the centre, and about equal in area.
_MARKS: dict[str, tuple[Point, ...]] = {
    "▲": ((0, -1), (1.12, 0.85), (-1.12, 0.85)),
    "■": ((-0.82, -0.82), (0.82, -0.82), (0.82, 0.82), (-0.82, 0.82)),
    "◆": ((0, -1.12), (1.05, 0), (0, 1.12), (-1.05, 0)),
    "●": tuple(polar(0.92, 15 * n) for n in range(24)),
    "★": tuple(polar(0.52 if n % 2 else 1.25, 36 * n, (0, 0.1)) for n in range(10)),
    "✚": tuple(
        polar(across, side + 90, polar(out, side))
        for side in range(0, 360, 90)
        for across, out in ((-_ARM, 1), (_ARM, 1), (_ARM, _ARM))
    ),
}


def _mark(colour: int, y: float, size: float) -> Polygon:
    player = PLAYERS[colour]
    return Polygon(tuple((a * size, y + b * size) for a, b in _MARKS[player.mark]), player.ink)


@cache
def piece(colour: int) -> Symbol:
    """With room below the mark for the number of its field."""
    body = Disc(_CENTRE, FIELD_RADIUS + 2, PLAYERS[colour].fill, NIGHT, 2)
    return Symbol(f"piece-{colour}", (body, _mark(colour, -9.5, 6)), PARCHMENT)


@cache
def badge(colour: int, on: Colour) -> Symbol:
    shapes = Disc(_CENTRE, 25, PLAYERS[colour].fill), _mark(colour, 0, 12)
    return Symbol(f"badge-{colour}-{on[1:]}", shapes, on)


@cache
def camp(colour: int, active: bool) -> Symbol:
    """A player's pieces in the start, with room below the mark for their number."""
    halo = [Disc(_CENTRE, 40, None, GOLD, 4)] if active else []
    body = Disc(_CENTRE, 32, PLAYERS[colour].fill)
    shapes: tuple[Outline, ...] = *halo, body, _mark(colour, -16, 8.5)
    return Symbol(f"camp-{colour}{'-active' * active}", shapes, NIGHT)


def _gem(stone: Stone, radius: float) -> Iterator[Outline]:
    """Cut with six facets and set in gold, so that even the black one shows against the night."""
    colour = STONE_COLOURS[stone]
    outer = [polar(radius - 3, 60 * n) for n in range(7)]
    table = [polar(radius * 0.48, 60 * n) for n in range(7)]
    yield Polygon(tuple(polar(radius + 0.5, 60 * n) for n in range(6)), GOLD)
    facets = colour, shade(colour), shade(colour), colour, tint(colour, 0.25), tint(colour, 0.5)
    for n, facet in enumerate(facets):
        yield Polygon((outer[n], outer[n + 1], table[n + 1], table[n]), facet)
    yield Polygon(tuple(table), colour)
    yield Line(tuple(table), tint(colour, 0.5), radius / 22)


@cache
def stone_on_spot(stone: Stone) -> Symbol:
    rays = tuple(polar(29 if n % 2 else 37, 15 * n) for n in range(24))
    shapes = Polygon(rays, BRASS), Disc(_CENTRE, 28, NIGHT), *_gem(stone, 28)
    return Symbol(f"stone-{stone}", shapes, PARCHMENT)


@cache
def loose_stone(stone: Stone) -> Symbol:
    return Symbol(f"loose-{stone}", tuple(_gem(stone, 21)), NIGHT)


@cache
def card(stone: Stone | None, on: Colour) -> Symbol:
    """`None` is the empty place for a card not yet won."""
    if stone is None:
        slot = Box((-19, -26), 38, 52, 6, tint(DUSK, 0.25)), Box((-17, -24), 34, 48, 4, on)
        return Symbol(f"no-card-{on[1:]}", slot, on)
    return Symbol(
        f"card-{stone}-{on[1:]}", (Box((-19, -26), 38, 52, 6, WHITE), *_gem(stone, 18)), on
    )


@cache
def die(stone: Stone) -> Symbol:
    shapes = Box((-30, -30), 60, 60, 13, GOLD), Box((-28, -28), 56, 56, 11, STONE_COLOURS[stone])
    return Symbol(f"die-{stone}", shapes, NIGHT)
