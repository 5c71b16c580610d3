"""Shapes as pixels in the colours of the table. All that recurs is drawn once and kept."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache, reduce
from math import ceil, floor
from typing import Self

from PIL import Image, ImageChops, ImageDraw

from pbem.render.pictures import colour_table, lettering
from pbem.render.pictures.geometry import Point
from pbem.render.pictures.palette import Colour
from pbem.render.pictures.shapes import Box, Cutout, Disc, Line, Outline, Polygon, Symbol, Text

Bounds = tuple[int, int, int, int]

# Pillow does not smooth edges, so shapes are drawn larger and scaled down; symbols in bands,
# because the whole board at that size would take 55 MB.
_SYMBOL_ZOOM = 3
_CUTOUT_ZOOM = 2
_BAND = 64

_DIGITS = 3

_UNSEEN = 48
"""A difference in brightness, of 255, that goes unnoticed in a single pixel of an edge."""


@dataclass(frozen=True, slots=True)
class Sprite:
    """Shared between threads, and so never written to."""

    pixels: Image.Image
    mask: Image.Image | None
    left: int
    top: int

    @classmethod
    def inked(cls, greys: Image.Image, left: int, top: int, *colours: Colour) -> Self:
        """Black is the first colour and stays transparent; white is the last."""
        pixels = greys.point(colour_table.ramp(*colours)).convert("P")
        return cls(pixels, greys.point(colour_table.presence(len(colours))), left, top)

    def paste(self, image: Image.Image, x: float = 0, y: float = 0) -> None:
        image.paste(self.pixels, (round(x) + self.left, round(y) + self.top), self.mask)


def of_text(text: Text) -> tuple[Sprite, int, int]:
    """The sprite, and where to paste it."""
    kept = _numbers if len(text.text) <= _DIGITS else _phrases
    sprite = kept(text.text, text.size, text.serif, text.colour, text.on)
    x, y = round(text.at[0]), round(text.at[1])
    if text.anchor == "middle":
        x -= sprite.left + sprite.pixels.width // 2
    return sprite, x, y


def _words(text: str, size: int, serif: bool, colour: Colour, on: Colour) -> Sprite:
    margin, ascent = size // 4, size * 5 // 4
    coverage = Image.new("L", (lettering.width(text, size, serif) + 2 * margin, ascent + size // 2))
    x = margin
    for letter in text:
        glyph = lettering.glyph(letter, size, serif)
        coverage.paste(255, (x + glyph.left, ascent + glyph.top), glyph.coverage)
        x += glyph.advance
    box = coverage.getbbox() or (0, 0, 0, 0)
    rows = coverage.crop((0, box[1], coverage.width, box[3]))
    return Sprite.inked(rows, -margin, box[1] - ascent, on, colour)


# Every field's number in every colour fits into the first. A name is twenty times as large.
_numbers = lru_cache(maxsize=3072)(_words)
_phrases = lru_cache(maxsize=256)(_words)


@lru_cache(maxsize=32)
def of_cutout(cutout: Cutout) -> Sprite:
    """Drawn in greys, with the edge halfway between the ground and the fill.

    The cache is for the two arrows of the key, which are in every picture.
    """
    left, top, right, bottom = _around(cutout.points, cutout.width / 2)
    zoom = _CUTOUT_ZOOM
    greys = Image.new("L", ((right - left) * zoom, (bottom - top) * zoom))
    points = [((x - left) * zoom, (y - top) * zoom) for x, y in cutout.points]
    pen = ImageDraw.Draw(greys)
    pen.polygon(points, 255)
    pen.line([*points, points[0]], 128, round(cutout.width * zoom))
    return Sprite.inked(greys.reduce(zoom), left, top, cutout.on, cutout.edge, cutout.fill)


@cache
def of_dot(radius: float, fill: Colour, edge: Colour, width: float, on: Colour) -> Sprite:
    return of_symbol(Symbol("dot", (Disc((0, 0), radius, fill, edge, width),), on))


@cache
def of_symbol(symbol: Symbol) -> Sprite:
    outlines = [
        (shape, _around(*_extent(shape))) for shape in symbol.shapes if not isinstance(shape, Text)
    ]
    corners = (corner for _, box in outlines for corner in (box[:2], box[2:]))
    left, top, right, bottom = _around(corners, 0)
    pixels = colour_table.blank((right - left, bottom - top), "#000000")
    mask = Image.new("L", pixels.size)
    for y in range(top, bottom, _BAND):
        band = left, y, right, min(y + _BAND, bottom)
        inside = [outline for outline, box in outlines if box[1] < band[3] and box[3] > y]
        art = _enlarged(inside, band)
        backdrop = _backdrop(symbol.on, band)
        seen = _scaled_down(art, backdrop)
        pixels.paste(colour_table.indexed(seen), (0, y - top))
        cover = art.getchannel("A").reduce(_SYMBOL_ZOOM)
        mask.paste(cover.point(lambda alpha: 255 * (alpha > 80)), (0, y - top))
    for text in symbol.shapes:
        if isinstance(text, Text):
            sprite, x, y = of_text(text)
            sprite.paste(pixels, x - left, y - top)
            mask.paste(255, (x - left + sprite.left, y - top + sprite.top), sprite.mask)
    opaque = mask.getextrema() == (255, 255)
    return Sprite(pixels, None if opaque else mask, left, top)


def _scaled_down(art: Image.Image, backdrop: Image.Image) -> Image.Image:
    """Smooth only where a hard edge would show, and with one tone between the two colours.

    Smoothing all edges doubles the file's size, and finer tones add 4 KB.
    """

    def seen(layer: Image.Image) -> Image.Image:
        image = backdrop.copy()
        image.paste(layer, mask=layer)
        return image

    def sample(across: int, down: int) -> Image.Image:
        grid = _SYMBOL_ZOOM, 0, across - 1, 0, _SYMBOL_ZOOM, down - 1
        return seen(art.transform(backdrop.size, Image.Transform.AFFINE, grid))

    hard, corners = sample(1, 1), [sample(across, down) for across in (0, 2) for down in (0, 2)]
    darkest = reduce(ImageChops.darker, corners, hard)
    lightest = reduce(ImageChops.lighter, corners, hard)
    error = ImageChops.difference(hard, seen(art.reduce(_SYMBOL_ZOOM))).convert("L")
    shows = error.point(lambda level: 255 * (level > _UNSEEN))
    hard.paste(ImageChops.add(darkest, lightest, scale=2), mask=shows)
    return hard


def _backdrop(on: Colour | Symbol, bounds: Bounds) -> Image.Image:
    left, top, right, bottom = bounds
    if not isinstance(on, Symbol):
        return Image.new("RGB", (right - left, bottom - top), on)
    under = colour_table.blank((right - left, bottom - top), "#000000")
    of_symbol(on).paste(under, -left, -top)
    return under.convert("RGB")


def _around(points: Iterable[Point], reach: float) -> Bounds:
    xs, ys = zip(*points, strict=True)
    left, top, right, bottom = min(xs) - reach, min(ys) - reach, max(xs) + reach, max(ys) + reach
    return floor(left), floor(top), ceil(right), ceil(bottom)


def _extent(outline: Outline) -> tuple[tuple[Point, ...], float]:
    """Some points, and how far the outline reaches beyond them."""
    if isinstance(outline, Disc):
        return (outline.centre,), outline.radius
    if isinstance(outline, Box):
        x, y = outline.corner
        return ((x, y), (x + outline.width, y + outline.height)), 0
    return outline.points, outline.width / 2 if isinstance(outline, Line) else 0


def _enlarged(outlines: Iterable[Outline], bounds: Bounds) -> Image.Image:
    left, top, right, bottom = bounds
    zoom = _SYMBOL_ZOOM
    image = Image.new("RGBA", ((right - left) * zoom, (bottom - top) * zoom))
    pen = ImageDraw.Draw(image)

    def scaled(points: Iterable[Point]) -> list[Point]:
        return [((x - left) * zoom, (y - top) * zoom) for x, y in points]

    def around(point: Point, radius: float) -> tuple[int, int, int, int]:
        x, y = point
        return round(x - radius), round(y - radius), round(x + radius) - 1, round(y + radius) - 1

    for outline in outlines:
        match outline:
            case Disc(centre, radius, fill, edge, width):
                box = around(scaled([centre])[0], radius * zoom)
                pen.ellipse(box, fill, edge, round(width * zoom))
            case Box((x, y), width, height, rounding, fill):
                corners = scaled([(x, y), (x + width - 1 / zoom, y + height - 1 / zoom)])
                pen.rounded_rectangle(corners, rounding * zoom, fill)
            case Polygon(points, fill):
                pen.polygon(scaled(points), fill)
            case Line(points, colour, width):
                corners = scaled(points)
                pen.line(corners, colour, round(width * zoom))
                for corner in corners:
                    pen.ellipse(around(corner, width * zoom / 2), colour)
    return image
