"""Paints a picture in the table's colours, a byte a pixel, mostly by pasting sprites."""

from collections.abc import Iterable
from math import ceil

from PIL import Image, ImageDraw

from pbem.render.pictures import colour_table, sprites
from pbem.render.pictures.geometry import Point
from pbem.render.pictures.palette import SKY
from pbem.render.pictures.pen import Pen
from pbem.render.pictures.shapes import Dots, Group, Picture, Shape, Text, Use
from pbem.render.pictures.sprites import Sprite


def painted(width: int, *panels: Picture) -> Image.Image:
    """Side by side. The height is even, so that half of it is whole pixels."""
    scale = round(width / sum(panel.frame.width for panel in panels), 6)
    height = 2 * round(panels[0].frame.height * scale / 2)
    image, left = colour_table.blank((width, height)), 0
    for panel in panels:
        canvas = _Canvas(panel, scale, height)
        canvas.paint(panel.shapes)
        image.paste(canvas.image, (left, 0))
        left += canvas.image.width
    return image


class _Canvas:
    def __init__(self, panel: Picture, scale: float, height: int) -> None:
        frame = panel.frame
        self._pen = pen = Pen(scale, round(frame.left * scale), round(frame.top * scale))
        right = pen.left + ceil(round(frame.width * scale, 2))
        # Beyond the ground, cropping gives the table's first colour, which is the sky.
        ground = sprites.ground(panel.ground, scale)
        self.image = ground.crop((pen.left, pen.top, right, pen.top + height))
        self._draw = ImageDraw.Draw(self.image)

    def paint(self, shapes: Iterable[Shape]) -> None:
        scale = self._pen.scale
        for shape in shapes:
            match shape:
                case Group():
                    self.paint(shape.shapes)
                case Use(symbol, at, size):
                    self._stamp(sprites.of_symbol(symbol, size * scale), [at])
                case Text():
                    self._stamp(sprites.of_text(shape, scale), [(shape.at[0], shape.baseline)])
                case Dots(points, radius, colour, rim):
                    self._stamp(sprites.of_symbol(sprites.dot(radius, colour, rim), scale), points)
                case _:
                    # Smoothing what changes is too slow. An edge in half the colour comes close.
                    half = colour_table.index(shape.colour, 0.55)
                    ink = colour_table.index(shape.colour)
                    self._pen.draw(self._draw, shape, ink, None if shape.colour == SKY else half)

    def _stamp(self, sprite: Sprite, points: Iterable[Point]) -> None:
        (width, height), (across, down) = self.image.size, sprite.image.size
        for point in points:
            x, y = self._pen.pixel(point, sprite.left, sprite.top)
            if not (-across < x < width and -down < y < height):
                continue
            box = x, y, x + across, y + down
            if sprite.mask:
                self.image.paste(sprite.image, box, sprite.mask)
            else:
                blend = self.image.crop(box).convert("RGB")
                blend.paste(sprite.image, mask=sprite.image)
                self.image.paste(colour_table.indexed(blend), box)
