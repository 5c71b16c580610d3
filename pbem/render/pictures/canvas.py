"""Paints a scene in the table's colours. The first call prepares the sprites for all others."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from PIL import Image

from pbem.render.pictures import colour_table, lettering, picture, sprites
from pbem.render.pictures.scene import Scene
from pbem.render.pictures.shapes import Cutout, Dots, Group, Shape, Text, Use
from pbem.render.pictures.sprites import Sprite


def painted(scene: Scene) -> Image.Image:
    drawing = picture.with_legend(scene, lettering.printable)
    image = colour_table.blank((drawing.width, drawing.height), drawing.background)
    for sprite, x, y in _placed(drawing.shapes):
        sprite.paste(image, x, y)
    return image


def _placed(shapes: Iterable[Shape]) -> Iterator[tuple[Sprite, float, float]]:
    for shape in shapes:
        match shape:
            case Use():
                yield sprites.of_symbol(shape.symbol), *shape.at
            case Text():
                yield sprites.of_text(shape)
            case Group():
                yield from _placed(shape.shapes)
            case Cutout():
                yield sprites.of_cutout(shape), 0, 0
            case Dots(points, radius, fill, edge, width, on):
                dot = sprites.of_dot(radius, fill, edge, width, on)
                for x, y in points:
                    yield dot, x, y
            case _:
                assert_never(shape)
