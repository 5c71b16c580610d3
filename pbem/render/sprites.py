"""Shapes as pixels in the colours of `inks`. All that recurs is drawn once and kept."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from math import ceil, floor

from PIL import Image, ImageChops, ImageDraw

from pbem.render import inks, lettering
from pbem.render.geometry import Point
from pbem.render.palette import Colour
from pbem.render.shapes import Box, Cutout, Disc, Line, Outline, Polygon, Symbol, Text

Bounds = tuple[int, int, int, int]

# Pillow does not smooth edges, so shapes are drawn larger and scaled down; symbols in bands,
# because the whole board at that size would take 55 MB.
_SYMBOL_ZOOM = 3
_CUTOUT_ZOOM = 2
_BAND = 128

_UNSEEN = 48
"""A difference in brightness, of 255, that goes unnoticed in a single pixel of an edge."""


@dataclass(frozen=True, slots=True)
class Sprite:
    """Shared between threads, and so never written to."""

    pixels: Image.Image
    mask: Image.Image | None
    left: int
    top: int

    def paste(self, canvas: Image.Image, x: float = 0, y: float = 0) -> None:
        canvas.paste(self.pixels, (round(x) + self.left, round(y) + self.top), self.mask)


def of_text(text: Text) -> tuple[Sprite, int, int]:
    """The sprite, and where to paste it."""
    sprite = _word(text.text, text.size, text.serif, text.colour, text.on)
    x, y = round(text.at[0]), round(text.at[1])
    if text.anchor == "middle":
        x -= sprite.left + sprite.pixels.width // 2
    return sprite, x, y


@lru_cache(maxsize=2048)
def _word(text: str, size: int, serif: bool, colour: Colour, on: Colour) -> Sprite:
    margin, ascent = size // 4, size * 5 // 4
    coverage = Image.new("L", (lettering.width(text, size, serif) + 2 * margin, ascent + size // 2))
    x = margin
    for letter in text:
        glyph = lettering.glyph(letter, size, serif)
        coverage.paste(255, (x + glyph.left, ascent + glyph.top), glyph.coverage)
        x += glyph.advance
    return _inked(coverage, -margin, -ascent, on, colour)


def of_cutout(cutout: Cutout) -> Sprite:
    """Drawn in greys, with the edge halfway between the ground and the fill."""
    left, top, right, bottom = _bounds([Line(cutout.points, cutout.edge, cutout.width)])
    zoom = _CUTOUT_ZOOM
    greys = Image.new("L", ((right - left) * zoom, (bottom - top) * zoom))
    points = [((x - left) * zoom, (y - top) * zoom) for x, y in cutout.points]
    pen = ImageDraw.Draw(greys)
    pen.polygon(points, 255)
    pen.line([*points, points[0]], 128, round(cutout.width * zoom))
    return _inked(greys.reduce(zoom), left, top, cutout.on, cutout.edge, cutout.fill)


def _inked(greys: Image.Image, left: int, top: int, *colours: Colour) -> Sprite:
    # `bytes.translate`, since `Image.point` spends longer on its table than on a small image.
    data = greys.tobytes()
    pixels = Image.frombytes("P", greys.size, data.translate(inks.ramp(*colours)))
    mask = Image.frombytes(
        "1", greys.size, data.translate(inks.presence(len(colours))), "raw", "1;8"
    )
    return Sprite(pixels, mask, left, top)


@cache
def of_dot(radius: float, fill: Colour, edge: Colour, width: float, on: Colour) -> Sprite:
    return of_symbol(Symbol("dot", (Disc((0, 0), radius, fill, edge, width),), on))


@cache
def of_symbol(symbol: Symbol) -> Sprite:
    outlines = [
        (outline, _bounds([outline])) for outline in symbol.shapes if not isinstance(outline, Text)
    ]
    left, top, right, bottom = _bounds(outline for outline, _ in outlines)
    pixels = inks.blank((right - left, bottom - top), "#000000")
    mask = Image.new("1", pixels.size)
    for y in range(top, bottom, _BAND):
        band = left, y, right, min(y + _BAND, bottom)
        inside = [outline for outline, box in outlines if box[1] < band[3] and box[3] > y]
        art = _enlarged(inside, band)
        backdrop = _backdrop(symbol.on, band)
        seen = _scaled_down(art, backdrop)
        pixels.paste(inks.indexed(seen), (0, y - top))
        cover = art.getchannel("A").reduce(_SYMBOL_ZOOM)
        mask.paste(cover.point(lambda alpha: 255 * (alpha > 80), "1"), (0, y - top))
    for text in symbol.shapes:
        if isinstance(text, Text):
            sprite, x, y = of_text(text)
            sprite.paste(pixels, x - left, y - top)
            mask.paste(255, (x + sprite.left - left, y + sprite.top - top), sprite.mask)
    opaque = mask.getextrema() == (255, 255)
    return Sprite(pixels, None if opaque else mask, left, top)


def _scaled_down(art: Image.Image, backdrop: Image.Image) -> Image.Image:
    """Smooth only where a hard edge would show: smoothing them all doubles the file's size."""
    hard, smooth = backdrop.copy(), backdrop.copy()
    samples, means = art.resize(backdrop.size, Image.Resampling.NEAREST), art.reduce(_SYMBOL_ZOOM)
    hard.paste(samples, mask=samples)
    smooth.paste(means, mask=means)
    error = ImageChops.difference(hard, smooth).convert("L")
    hard.paste(smooth, mask=error.point(lambda level: 255 * (level > _UNSEEN), "1"))
    return hard


def _backdrop(on: Colour | Symbol, bounds: Bounds) -> Image.Image:
    left, top, right, bottom = bounds
    if not isinstance(on, Symbol):
        return Image.new("RGB", (right - left, bottom - top), on)
    under = of_symbol(on)
    box = left - under.left, top - under.top, right - under.left, bottom - under.top
    return under.pixels.crop(box).convert("RGB")


def _bounds(outlines: Iterable[Outline]) -> Bounds:
    xs: list[float] = []
    ys: list[float] = []
    for outline in outlines:
        points, reach = _extent(outline)
        across, down = zip(*points, strict=True)
        xs += min(across) - reach, max(across) + reach
        ys += min(down) - reach, max(down) + reach
    return floor(min(xs)), floor(min(ys)), ceil(max(xs)), ceil(max(ys))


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
