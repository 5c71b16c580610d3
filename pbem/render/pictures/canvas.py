"""Paints a scene in the colours of `inks`. The first call prepares the sprites for all others."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import assert_never, cast

from PIL import Image

from pbem.render.pictures import artwork, colour_table, lettering, picture, sprites
from pbem.render.pictures.geometry import SIZE
from pbem.render.pictures.palette import NIGHT, Colour
from pbem.render.pictures.pasting import Sprite
from pbem.render.pictures.scene import Scene
from pbem.render.pictures.shapes import Cutout, Dots, Group, Shape, Text, Use


@dataclass(frozen=True, slots=True)
class Canvas:
    """Two views of the same memory, which saves copying two megabytes to and fro."""

    image: Image.Image
    rows: memoryview
    """Each begins with a 0, which in a PNG says that it is not filtered."""


def painted(scene: Scene) -> Canvas:
    """What lies between ground and fields is slid in, which is quicker than pasting the fields."""
    drawing = picture.with_legend(scene, lettering.printable)
    canvas = _empty(drawing.height, drawing.background)
    ground, fields = (drawing.shapes.index(Use(layer)) for layer in artwork.layers())
    cover = sprites.of_symbol(artwork.fields())
    for sprite, x, y in _placed(drawing.shapes[ground + 1 : fields]):
        sprite.paste_under(cover, canvas.image, x, y)
    for sprite, x, y in _placed(drawing.shapes[fields + 1 :]):
        sprite.paste(canvas.image, x, y)
    return canvas


def _empty(height: int, background: Colour) -> Canvas:
    below = [bytes([colour_table.index(background)]) * SIZE + b"\0"] * (height - SIZE)
    memory = memoryview(bytearray().join([b"\0", _board_rows(), *below]))
    image = Image.frombuffer("P", (SIZE, height), cast(bytes, memory[1:]), "raw", "P", SIZE + 1, 1)
    return Canvas(image, memory[:-1])


@cache
def _board_rows() -> bytes:
    """Each is followed by a 0."""
    image = colour_table.blank((SIZE, SIZE), NIGHT)
    for layer in artwork.layers():
        sprites.of_symbol(layer).paste(image)
    return image.tobytes("raw", "P", SIZE + 1)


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
