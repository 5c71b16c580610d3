"""What is put on the board: pieces, stones, cards and dice, each around its own centre."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import cycle

from pbem.engine.stones import Stone
from pbem.render.pictures.artwork import star
from pbem.render.pictures.geometry import FIELD_RADIUS, PIECE_RADIUS, SPOT_RADIUS, Point, polar
from pbem.render.pictures.palette import (
    BRASS,
    DUSK,
    GOLD,
    PLAYERS,
    SHINE,
    SKY,
    STONE_COLOURS,
    WHITE,
    Colour,
    dimmed,
    mix,
)
from pbem.render.pictures.shapes import Box, Disc, Polygon, Ring, Shape, Symbol, Text

TEXT_SIZE = 39
"""The least that is legible on a phone while the whole board is seen."""

FADED = 0.55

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


def piece(colour: int, own: bool = False, faded: bool = False) -> Symbol:
    """The viewer's own wear a white ring. Those that a close-up is not about are faded."""
    return _piece(colour, own, faded)


@cache
def _piece(colour: int, own: bool, faded: bool) -> Symbol:
    ring = [Disc(_CENTRE, PIECE_RADIUS + 10, SKY), Disc(_CENTRE, PIECE_RADIUS + 8.5, WHITE)]
    shapes: list[Disc | Polygon] = [
        *(ring if own else ()),
        Disc(_CENTRE, PIECE_RADIUS + 3.5, SKY),
        Disc(_CENTRE, PIECE_RADIUS, PLAYERS[colour].fill),
        _mark(colour, -1.5 if PLAYERS[colour].mark == "▲" else 0, 13),
    ]
    if faded:
        shapes = [replace(shape, colour=dimmed(shape.colour, FADED)) for shape in shapes]
    return Symbol(f"piece-{colour}{'-own' * own}{'-faded' * faded}", tuple(shapes), faded)


@cache
def small_piece(colour: int, own: bool) -> Symbol:
    """Hardly larger than a field, and with room below the mark for the field's number."""
    shapes = (
        Disc(_CENTRE, FIELD_RADIUS + (5.5 if own else 3), WHITE if own else SKY),
        Disc(_CENTRE, FIELD_RADIUS + 3, SKY),
        Disc(_CENTRE, FIELD_RADIUS + 1.8, PLAYERS[colour].fill),
        _mark(colour, -8, 4.8),
    )
    return Symbol(f"small-piece-{colour}{'-own' * own}", shapes)


@cache
def ghost(colour: int) -> Symbol:
    """Where a piece stood."""
    shapes = Disc(_CENTRE, 19, SKY), Ring(_CENTRE, 14, PLAYERS[colour].trail, 5)
    return Symbol(f"ghost-{colour}", shapes)


@cache
def collar(faded: bool) -> Symbol:
    """Goes under a piece that holds a pot."""
    rays = Polygon(star(_CENTRE, 46, 33, points=12, turn=15), BRASS if faded else GOLD)
    return Symbol(f"collar{'-faded' * faded}", (rays,), faded)


def facets(stone: Stone) -> tuple[Colour, Colour, Colour, Colour]:
    """From the shadow to the highlight."""
    colour, shine = STONE_COLOURS[stone], SHINE[stone]
    return mix(colour, "#000000", 0.35), colour, mix(colour, shine, 0.5), shine


def _gem(stone: Stone, radius: float) -> Iterator[Shape]:
    """Set in white, so that even the black one shows against the night."""
    outer = star(_CENTRE, radius * 0.9, points=6)
    table = star(_CENTRE, radius * 0.64, points=6)
    yield Polygon(star(_CENTRE, radius, points=6), WHITE)
    yield Polygon(outer, STONE_COLOURS[stone])
    for n, tone in enumerate((2, 0, 0, 0, 2, 3)):
        corners = outer[n], outer[(n + 1) % 6], table[(n + 1) % 6], table[n]
        yield Polygon(corners, facets(stone)[tone])


@cache
def stone_on_spot(stone: Stone) -> Symbol:
    """It hides the planet, whose number is then written on it."""
    shapes = Disc(_CENTRE, 57, dimmed(SHINE[stone], 0.27)), *_gem(stone, SPOT_RADIUS + 6)
    return Symbol(f"stone-{stone}", shapes)


@cache
def glow(stone: Stone) -> Symbol:
    discs = (Disc(_CENTRE, radius, SHINE[stone], 0.1) for radius in (104, 90, 74))
    return Symbol(f"glow-{stone}", tuple(discs), faint=True)


@cache
def name_tag(stone: Stone) -> Symbol:
    shapes = (
        Box(_CENTRE, 116, 56, 28, SHINE[stone]),
        Box(_CENTRE, 110, 50, 25, STONE_COLOURS[stone]),
        Text(_CENTRE, stone.name, TEXT_SIZE, WHITE, snug=True),
    )
    return Symbol(f"tag-{stone}", shapes)


@cache
def loose_stone(stone: Stone) -> Symbol:
    return Symbol(f"loose-{stone}", tuple(_gem(stone, 21)))


@cache
def flash() -> Symbol:
    """Rays around the planet of a stone that is touched."""
    rays = (
        Polygon((polar(92, angle - 3.5), polar(reach, angle), polar(92, angle + 3.5)), GOLD)
        for angle, reach in zip(range(0, 360, 15), cycle((132, 114)))
    )
    return Symbol("flash", tuple(rays))


@cache
def card(stone: Stone | None) -> Symbol:
    """`None` is the empty place for a card not yet won."""
    if stone is None:
        return Symbol("no-card", (Box(_CENTRE, 42, 56, 7, DUSK),))
    return Symbol(f"card-{stone}", (Box(_CENTRE, 42, 56, 7, WHITE), *_gem(stone, 22)))


@cache
def die(stone: Stone) -> Symbol:
    shapes = Box(_CENTRE, 72, 72, 17, SHINE[stone]), Box(_CENTRE, 66, 66, 14, STONE_COLOURS[stone])
    return Symbol(f"die-{stone}", shapes)
