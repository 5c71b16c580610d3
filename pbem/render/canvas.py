"""Paints a scene in the colours of `inks`. The first call prepares the sprites for all others."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import assert_never

from PIL import Image

from pbem.render import artwork, inks, lettering, picture, sprites
from pbem.render.geometry import SIZE
from pbem.render.palette import NIGHT
from pbem.render.pasting import Sprite
from pbem.render.scene import Scene
from pbem.render.shapes import Cutout, Dots, Group, Shape, Text, Use


def painted(scene: Scene) -> Image.Image:
    """What lies between ground and fields is slid in, which is quicker than pasting the fields."""
    drawing = picture.with_legend(scene, lettering.printable)
    image = inks.blank((drawing.width, drawing.height), drawing.background)
    _empty_board().paste(image)
    ground, fields = (drawing.shapes.index(Use(layer)) for layer in artwork.layers())
    cover = sprites.of_symbol(artwork.fields())
    for sprite, x, y in _placed(drawing.shapes[ground + 1 : fields]):
        sprite.paste_under(cover, image, x, y)
    for sprite, x, y in _placed(drawing.shapes[fields + 1 :]):
        sprite.paste(image, x, y)
    return image


@cache
def _empty_board() -> Sprite:
    image = inks.blank((SIZE, SIZE), NIGHT)
    for layer in artwork.layers():
        sprites.of_symbol(layer).paste(image)
    return Sprite.of(image, None, 0, 0)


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
