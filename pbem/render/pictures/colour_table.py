"""The fixed table of colours for PNG and GIF.

A byte a pixel, and few tones along an edge, are what makes the files small and quick to write.
"""

from collections.abc import Iterator
from functools import cache
from math import dist

from PIL import Image

from pbem.engine.board import PLACES
from pbem.engine.stones import STONES
from pbem.render.pictures import artwork, planets, playing_pieces, trails
from pbem.render.pictures.palette import (
    BRASS,
    DUSK,
    GOLD,
    MIST,
    PLAYERS,
    SHINE,
    SKY,
    WHITE,
    Colour,
    channels,
    dimmed,
    mix,
)

_ALIKE = 7
"""Pillow looks colours up coarsely, and would mix up two that are closer."""


def _colours() -> Iterator[Colour]:
    """First those of surfaces, which have to be exact, and then those of edges."""
    yield from (SKY, WHITE, GOLD, BRASS, DUSK, MIST, *(player.fill for player in PLAYERS))
    for stone in STONES:
        yield from playing_pieces.facets(stone)
        wash = dimmed(SHINE[stone], artwork.WASH)
        yield from (wash, *(mix(wash, other, artwork.WASH) for other in SHINE.values()))
        yield from (dimmed(SHINE[stone], share) for share in (artwork.WAY, artwork.FIELD, 0.27))
    for place in PLACES:
        yield from planets.tones(place)
    for player in PLAYERS:
        yield from (dimmed(player.trail, share) for share in (1, trails.FAINT, 0.3))
    yield from (dimmed(player.fill, playing_pieces.FADED) for player in PLAYERS)
    yield from (dimmed(BRASS, share) for share in (0.3, 0.6))
    yield from (dimmed(WHITE, share) for share in (0.3, playing_pieces.FADED, 0.75))
    yield dimmed(GOLD, 0.25)


@cache
def _table() -> Image.Image:
    entries: list[bytes] = []
    for colour in map(channels, _colours()):
        if all(dist(colour, other) > _ALIKE for other in entries):
            entries.append(colour)
    image = Image.new("P", (1, 1))
    image.putpalette(b"".join(entries))
    return image


@cache
def index(colour: Colour, share: float = 1) -> int:
    """Of the colour that is nearest to the sky with `share` of `colour` in it."""
    return indexed(Image.new("RGB", (1, 1), dimmed(colour, share))).tobytes()[0]


def blank(size: tuple[int, int]) -> Image.Image:
    """All sky."""
    return _table().crop((0, 0, *size))


def indexed(image: Image.Image) -> Image.Image:
    """An RGB image in the nearest colours of the table."""
    return image.quantize(palette=_table(), dither=Image.Dither.NONE)
