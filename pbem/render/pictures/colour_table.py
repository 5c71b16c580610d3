"""The PNG's fixed table of colours.

Drawing in table indexes, a byte a pixel, is what makes the PNG fast and small. Smooth edges
need colours in between, so the table has three for each pair of colours that often meet.
"""

from functools import cache
from itertools import pairwise
from math import dist

from PIL import Image

from pbem.render.pictures import palette as p
from pbem.render.pictures.palette import Colour, channels, mix, shade, tint

_STEPS = 2


def _pairs() -> list[tuple[Colour, Colour]]:
    pairs = [(p.NIGHT, other) for other in (p.PARCHMENT, p.GOLD, p.BRASS, p.MIST)]
    pairs += [(p.LEATHER, p.BRASS), (p.BRASS, p.PARCHMENT)]
    pairs += [(stone, p.WHITE) for stone in p.STONE_COLOURS.values()]
    for player in p.PLAYERS:
        pairs += [(player.fill, player.ink), (player.fill, p.NIGHT)]
    return pairs


@cache
def _table() -> tuple[bytes, ...]:
    colours = [p.SAND, p.GLOW, p.DUSK, tint(p.DUSK, 0.25), *p.FIELD_COLOURS.values()]
    for stone in p.STONE_COLOURS.values():
        colours += shade(stone), tint(stone, 0.25)
    for body, feature in p.PLANET_COLOURS.values():
        colours += body, feature, shade(body)
    colours += (mix(a, b, step / _STEPS) for a, b in _pairs() for step in range(_STEPS + 1))
    return tuple(map(channels, dict.fromkeys(colours)))


def palette() -> bytes:
    return b"".join(_table())


def blank(size: tuple[int, int], colour: Colour) -> Image.Image:
    image = Image.new("P", size, index(colour))
    image.putpalette(palette())
    return image


def indexed(image: Image.Image) -> Image.Image:
    """An RGB image in the nearest colours of the table."""
    return image.quantize(palette=blank((1, 1), p.NIGHT), dither=Image.Dither.NONE)


@cache
def index(colour: Colour) -> int:
    table, wanted = _table(), channels(colour)
    return min(range(len(table)), key=lambda entry: dist(table[entry], wanted))


@cache
def ramp(*colours: Colour) -> tuple[int, ...]:
    """For each grey from 0 to 255, the index of the colour that far along `colours`."""
    stops = [mix(a, b, step / _STEPS) for a, b in pairwise(colours) for step in range(_STEPS)]
    stops.append(colours[-1])
    return tuple(index(stops[round(grey / 255 * (len(stops) - 1))]) for grey in range(256))


@cache
def presence(colours: int) -> tuple[int, ...]:
    """For each grey, 0 if a ramp of so many colours is still at its first, and else 255."""
    return tuple(255 if round(grey / 255 * (colours - 1) * _STEPS) else 0 for grey in range(256))
