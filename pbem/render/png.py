"""The board as PNG, for mail. The first call prepares the sprites; later ones only paste them."""

import struct
import zlib
from collections.abc import Iterable
from dataclasses import replace
from typing import assert_never

import deflate
from PIL import Image

from pbem.render import inks, lettering, picture, sprites
from pbem.render.scene import Scene
from pbem.render.shapes import Cutout, Dots, Group, Shape, Text, Use

MAX_BYTES = 130_000

# Levels of libdeflate, with the size of the file as a share of that at level 6. Each takes
# about twice as long as the one before.
_LEVELS = {5: 1.045, 6: 1, 7: 0.95, 8: 0.92, 10: 0.86}


def draw(scene: Scene) -> bytes:
    """Leaves out the oldest arrows if there are so many that the file would be too large."""
    drawing = picture.with_legend(scene, lettering.printable)
    canvas = inks.blank((drawing.width, drawing.height), drawing.background)
    _paint(canvas, drawing.shapes)
    for level in _promising_levels(scene):
        file = _encoded(canvas, level)
        if len(file) <= MAX_BYTES:
            return file
    if not scene.arrows:
        return file
    return draw(replace(scene, arrows=scene.arrows[len(scene.arrows) // 3 + 1 :]))


def _promising_levels(scene: Scene) -> list[int]:
    """Compressing is half of the work, so begin with the fastest level that is likely to do.

    The estimate is fitted to random games. A wrong one costs only time.
    """
    players, pieces = len(scene.position.seats), len(scene.position.occupants())
    expected = 105_000 + 1600 * players + 190 * pieces + 450 * len(scene.arrows)
    return [n for n, share in _LEVELS.items() if expected * share <= MAX_BYTES] or [max(_LEVELS)]


def _encoded(canvas: Image.Image, level: int) -> bytes:
    """Written here because Pillow's zlib takes nearly three times as long to get as small."""
    width, height = canvas.size
    # Each row begins with its filter type. Cropping past the edge adds a 0, which is "none".
    rows = canvas.crop((-1, 0, width, height)).tobytes()
    eight_bit_indexed = struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0)
    chunks = (
        _chunk(b"IHDR", eight_bit_indexed),
        _chunk(b"PLTE", bytes(canvas.getpalette() or ())),
        _chunk(b"IDAT", bytes(deflate.zlib_compress(rows, level))),
        _chunk(b"IEND", b""),
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunks)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def _paint(canvas: Image.Image, shapes: Iterable[Shape]) -> None:
    for shape in shapes:
        match shape:
            case Use(symbol, at):
                sprites.of_symbol(symbol).paste(canvas, *at)
            case Text():
                sprite, x, y = sprites.of_text(shape)
                sprite.paste(canvas, x, y)
            case Group():
                _paint(canvas, shape.shapes)
            case Cutout():
                sprites.of_cutout(shape).paste(canvas)
            case Dots(points, radius, fill, edge, width, on):
                dot = sprites.of_dot(radius, fill, edge, width, on)
                for point in points:
                    dot.paste(canvas, *point)
            case _:
                assert_never(shape)
