"""Paints a picture with Pillow. The ground and all that recurs are painted once and kept."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from math import ceil, floor

from PIL import Image, ImageDraw

from pbem.render.pictures import colour_table, lettering
from pbem.render.pictures.geometry import SIZE, Point
from pbem.render.pictures.palette import SKY, Colour
from pbem.render.pictures.shapes import (
    Box,
    Disc,
    Dots,
    Group,
    Line,
    Outline,
    Picture,
    Polygon,
    Ring,
    Shape,
    Symbol,
    Text,
    Use,
    extent,
)

Bounds = tuple[int, int, int, int]


@dataclass(frozen=True, slots=True)
class _Finish:
    """Pillow does not smooth edges, so a shape is drawn `fineness` times as large and reduced.

    An edge then has so many `tones`, the two colours included. Each one more costs bytes.
    """

    fineness: int
    tones: int


_HARD, _SMOOTH, _QUICK = _Finish(3, 2), _Finish(4, 3), _Finish(2, 3)

_MOST_PIXELS = 650_000
"""A larger image is painted in bands, since in full colour a pixel takes four bytes."""


def painted(width: int, *panels: Picture) -> Image.Image:
    """Side by side, in the table's colours. The height is even, so half of it is whole pixels."""
    scale = round(width / sum(panel.frame.width for panel in panels), 6)
    height = 2 * round(panels[0].frame.height * scale / 2)
    image, left = colour_table.blank((width, height)), 0
    for panel in panels:
        part = _painted(panel, scale, (ceil(round(panel.frame.width * scale, 2)), height))
        image.paste(part, (left, 0))
        left += part.width
    return image


def _painted(picture: Picture, scale: float, size: tuple[int, int]) -> Image.Image:
    left, top = round(picture.frame.left * scale), round(picture.frame.top * scale)
    image = colour_table.blank(size)
    image.paste(_ground(picture.ground, scale), (-left, -top))
    _paint(image, picture.shapes, scale, left, top, _QUICK)
    return image


def _paint(
    image: Image.Image, shapes: Sequence[Shape], scale: float, left: int, top: int, finish: _Finish
) -> None:
    """On an image in the table's colours."""
    rows = _MOST_PIXELS // image.width
    for y in range(0, image.height, rows):
        band = image.crop((0, y, image.width, min(y + rows, image.height))).convert("RGB")
        _Canvas(band, scale, left, top + y, finish).paint(shapes)
        image.paste(colour_table.indexed(band), (0, y))


@dataclass(frozen=True, slots=True)
class _Canvas:
    """An image of which `scale` pixels are a unit, and whose corner is at `left` and `top`."""

    image: Image.Image
    scale: float
    left: int
    top: int
    finish: _Finish

    def paint(self, shapes: Iterable[Shape]) -> None:
        for shape in shapes:
            match shape:
                case Group():
                    self.paint(shape.shapes)
                case Use(symbol, at, size):
                    finish = _HARD if symbol.faint else _SMOOTH
                    self._stamp(_sprite(symbol, size * self.scale, finish), [at])
                case Text():
                    self._write(shape)
                case Dots(points, radius, colour, rim):
                    self._stamp(_sprite(_dot(radius, colour, rim), self.scale, _SMOOTH), points)
                case _ if self.finish is _QUICK and shape.colour == SKY:
                    # An edge of sky on a ground nearly as dark needs no smoothing.
                    _draw(self.image, shape, SKY, self.scale, self.left, self.top)
                case _:
                    self._smooth(shape)

    def _smooth(self, outline: Outline) -> None:
        left, top, right, bottom = _bounds([outline], self.scale)
        if top > self.top + self.image.height or bottom < self.top:
            return
        fine = self.finish.fineness
        mask = Image.new("L", ((right - left) * fine, (bottom - top) * fine))
        _draw(mask, outline, 255, self.scale * fine, left * fine, top * fine)
        opacity = outline.opacity if isinstance(outline, Disc) else 1
        mask = mask.reduce(fine).point(_rounded(self.finish.tones, opacity))
        self.image.paste(outline.colour, (left - self.left, top - self.top), mask)

    def _stamp(self, sprite: "_Canvas", points: Iterable[Point]) -> None:
        (width, height), (across, down) = self.image.size, sprite.image.size
        for point in points:
            x, y = self._pixel(point, sprite.left, sprite.top)
            if -across < x < width and -down < y < height:
                self.image.paste(sprite.image, (x, y), sprite.image)

    def _write(self, text: Text) -> None:
        line = lettering.line(text.text, ceil(text.size * self.scale), text.serif)
        left = line.left - (line.advance // 2 if text.anchor == "middle" else 0)
        corner = self._pixel((text.at[0], text.baseline), left, line.top)
        self.image.paste(text.colour, corner, line.coverage)

    def _pixel(self, point: Point, right: int, down: int) -> tuple[int, int]:
        x, y = round(point[0] * self.scale), round(point[1] * self.scale)
        return x + right - self.left, y + down - self.top


@lru_cache(maxsize=8)
def _ground(symbol: Symbol, scale: float) -> Image.Image:
    """Shared between threads, and so never written to; the same holds for sprites."""
    side = ceil(SIZE * scale)
    image = colour_table.blank((side, side))
    _paint(image, symbol.shapes, scale, 0, 0, _HARD)
    return image


@lru_cache(maxsize=1024)
def _sprite(symbol: Symbol, scale: float, finish: _Finish) -> _Canvas:
    left, top, right, bottom = _bounds(symbol.shapes, scale)
    canvas = _Canvas(Image.new("RGBA", (right - left, bottom - top)), scale, left, top, finish)
    canvas.paint(symbol.shapes)
    return canvas


@lru_cache(maxsize=256)
def _dot(radius: float, colour: Colour, rim: float) -> Symbol:
    below = [Disc((0, 0), radius + rim, SKY)] if rim else []
    return Symbol("dot", (*below, Disc((0, 0), radius, colour)))


@cache
def _rounded(tones: int, opacity: float) -> tuple[int, ...]:
    """For each coverage of a pixel, the nearest of so many."""
    steps = tones - 1
    return tuple(round(round(grey / 255 * steps) / steps * 255 * opacity) for grey in range(256))


def _bounds(shapes: Iterable[Shape], scale: float) -> Bounds:
    left, top, right, bottom = (edge * scale for edge in extent(shapes))
    return floor(left), floor(top), ceil(right) + 1, ceil(bottom) + 1


def _draw(
    image: Image.Image, outline: Outline, ink: Colour | int, scale: float, left: int, top: int
) -> None:
    pen = ImageDraw.Draw(image)

    def scaled(points: Iterable[Point]) -> list[tuple[int, int]]:
        return [(round(x * scale - 0.5) - left, round(y * scale - 0.5) - top) for x, y in points]

    def around(centre: Point, across: float, down: float) -> Bounds:
        x, y = centre[0] * scale - left, centre[1] * scale - top
        across, down = across * scale, down * scale
        return round(x - across), round(y - down), round(x + across) - 1, round(y + down) - 1

    match outline:
        case Disc(centre, radius):
            pen.ellipse(around(centre, radius, radius), ink)
        case Ring(centre, radius, _, width):
            outer = radius + width / 2
            pen.ellipse(around(centre, outer, outer), None, ink, round(width * scale))
        case Box(centre, width, height, rounding):
            pen.rounded_rectangle(around(centre, width / 2, height / 2), rounding * scale, ink)
        case Polygon(points):
            pen.polygon(scaled(points), ink)
        case Line(points, _, width):
            pen.line(scaled(points), ink, round(width * scale))
            for point in points:
                pen.ellipse(around(point, width / 2, width / 2), ink)
