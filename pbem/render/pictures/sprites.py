"""All that recurs in pictures, painted once with smooth edges and kept.

The images are shared between threads, and so never written to.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from math import ceil, floor

from PIL import Image, ImageDraw

from pbem.render.pictures import colour_table, lettering
from pbem.render.pictures.geometry import SIZE
from pbem.render.pictures.palette import GOLD, NIGHT, SKY, Colour
from pbem.render.pictures.pen import Pen
from pbem.render.pictures.shapes import Disc, Dots, Group, Outline, Shape, Symbol, Text, Use, extent

_FINENESS = 4
"""Pillow does not smooth edges, so a shape is drawn this many times as large and reduced."""

# The tones across an edge, its two colours included. Each one more costs bytes.
_HARD, _SMOOTH = 2, 3

_BAND = 400
"""Rows of a ground that are painted at a time, since in full colour a pixel takes four bytes."""


@dataclass(frozen=True, slots=True)
class Sprite:
    """In the table's colours, with edges that fade into what it usually lies on.

    Only one that is partly transparent is RGBA, and has no mask.
    """

    image: Image.Image
    mask: Image.Image | None
    left: int
    top: int


@lru_cache(maxsize=8)
def ground(symbol: Symbol, scale: float) -> Image.Image:
    side = ceil(SIZE * scale)
    image = colour_table.blank((side, side))
    for top in range(0, side, _BAND):
        band = Image.new("RGB", (side, _BAND), SKY)
        _paint(band, symbol.shapes, Pen(scale, 0, top), _HARD)
        image.paste(colour_table.indexed(band), (0, top))
    return image


@lru_cache(maxsize=1024)
def of_symbol(symbol: Symbol, scale: float) -> Sprite:
    sprite = _in_full_colour(symbol, scale, _HARD if symbol.faint else _SMOOTH)
    if any(isinstance(shape, Disc) and shape.opacity < 1 for shape in symbol.shapes):
        return sprite
    return _flattened(sprite.image, sprite.image.getchannel("A"), sprite.left, sprite.top)


def of_text(text: Text, scale: float) -> Sprite:
    return _words(text.text, ceil(text.size * scale), text.colour, text.anchor, text.serif)


@lru_cache(maxsize=256)
def dot(radius: float, colour: Colour, rim: float) -> Symbol:
    below = [Disc((0, 0), radius + rim, SKY)] if rim else []
    return Symbol("dot", (*below, Disc((0, 0), radius, colour)))


@lru_cache(maxsize=1024)
def _words(text: str, size: int, colour: Colour, anchor: str, serif: bool) -> Sprite:
    line = lettering.line(text, size, serif)
    left = line.left - (line.advance // 2 if anchor == "middle" else 0)
    ink = Image.new("RGB", line.coverage.size, colour)
    return _flattened(ink, line.coverage, left, line.top, on=GOLD if colour == NIGHT else SKY)


def _flattened(
    image: Image.Image, coverage: Image.Image, left: int, top: int, on: Colour = SKY
) -> Sprite:
    flat = Image.new("RGB", image.size, on)
    flat.paste(image, mask=coverage)
    mask = coverage.point(lambda alpha: 255 * (alpha > 0), "1")
    return Sprite(colour_table.indexed(flat), mask, left, top)


def _in_full_colour(symbol: Symbol, scale: float, tones: int) -> Sprite:
    left, top, right, bottom = _bounds(symbol.shapes, scale)
    image = Image.new("RGBA", (right - left, bottom - top))
    _paint(image, symbol.shapes, Pen(scale, left, top), tones)
    return Sprite(image, None, left, top)


def _paint(image: Image.Image, shapes: Iterable[Shape], pen: Pen, tones: int) -> None:
    for shape in shapes:
        match shape:
            case Group() | Use():
                raise TypeError("A symbol holds only plain shapes.")
            case Text((x, _y), words, size, colour, _anchor, serif):
                line = lettering.line(words, ceil(size * pen.scale), serif)
                corner = pen.pixel((x, shape.baseline), line.left - line.advance // 2, line.top)
                image.paste(colour, corner, line.coverage)
            case Dots(points, radius, colour, rim):
                # Alike to the pixel, they take few bytes even when smooth.
                each = _in_full_colour(dot(radius, colour, rim), pen.scale, _SMOOTH)
                for point in points:
                    image.paste(each.image, pen.pixel(point, each.left, each.top), each.image)
            case _:
                _fill(image, shape, pen, tones)


def _fill(image: Image.Image, outline: Outline, pen: Pen, tones: int) -> None:
    left, top, right, bottom = _bounds([outline], pen.scale)
    if top > pen.top + image.height or bottom < pen.top:
        return
    mask = Image.new("L", ((right - left) * _FINENESS, (bottom - top) * _FINENESS))
    fine = Pen(pen.scale * _FINENESS, left * _FINENESS, top * _FINENESS)
    fine.draw(ImageDraw.Draw(mask), outline, 255)
    opacity = outline.opacity if isinstance(outline, Disc) else 1
    coverage = mask.reduce(_FINENESS).point(_rounded(tones, opacity))
    image.paste(outline.colour, (left - pen.left, top - pen.top), coverage)


@cache
def _rounded(tones: int, opacity: float) -> tuple[int, ...]:
    """For each coverage of a pixel, the nearest of so many."""
    steps = tones - 1
    return tuple(round(round(grey / 255 * steps) / steps * 255 * opacity) for grey in range(256))


def _bounds(shapes: Iterable[Shape], scale: float) -> tuple[int, int, int, int]:
    left, top, right, bottom = (edge * scale for edge in extent(shapes))
    return floor(left), floor(top), ceil(right) + 1, ceil(bottom) + 1
