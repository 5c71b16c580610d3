"""The board as PNG, small enough for mail."""

import struct
import zlib
from dataclasses import replace

import deflate

from pbem.render.pictures import colour_table, trails
from pbem.render.pictures.canvas import Canvas, painted
from pbem.render.pictures.scene import Scene

MAX_BYTES = 130_000

# Levels of libdeflate, the fastest first, with the size of the file as a share of that at the
# usual one. Level 7 takes twice as long as that, and level 10 over twenty times.
_LEVELS = {4: 1.11, 5: 1, 6: 0.958, 7: 0.918, 8: 0.89, 9: 0.875, 10: 0.825}
_USUAL, _SMALLEST = 5, max(_LEVELS)


def draw(scene: Scene) -> bytes:
    """Leaves out the oldest arrows if there are so many that the file would be too large."""
    canvas = painted(scene)
    if file := _small_enough(canvas, _expected_bytes(scene)):
        return file
    if not scene.arrows:
        return _encoded(canvas, _SMALLEST)
    return draw(replace(scene, arrows=scene.arrows[len(scene.arrows) // 3 + 1 :]))


def _small_enough(canvas: Canvas, expected: float) -> bytes | None:
    """Compressing is most of the work, so this tries only levels that are likely to do."""
    if expected * _LEVELS[_SMALLEST - 1] > MAX_BYTES:
        # Too much is at stake for an estimate: the slowest level, or the loss of arrows.
        expected = len(_encoded(canvas, _USUAL))
    for level, share in _LEVELS.items():
        if expected * share <= MAX_BYTES:
            file = _encoded(canvas, level)
            if len(file) <= MAX_BYTES:
                return file
            expected = len(file) / share
    return None


def _expected_bytes(scene: Scene) -> float:
    """At the usual level. Fitted to random games, and a little high since a miss is costly."""
    position = scene.position
    arrows = {arrow for arrow in scene.arrows if not position.players[arrow.seat].out}
    return (
        105_900
        + sum(1500 + 45 * len(scene.table[seat].name) for seat in position.seats)
        + 540 * sum(place is not None for place in position.stones)
        + 113 * len(position.occupants())
        + 2400 * bool(scene.clearing)
        + 1.7 * sum(trails.span(arrow.origin, arrow.target) for arrow in arrows)
    )


def _encoded(canvas: Canvas, level: int) -> bytes:
    """Written here because Pillow's zlib takes nearly three times as long to get as small."""
    eight_bit_indexed = struct.pack(">IIBBBBB", *canvas.image.size, 8, 3, 0, 0, 0)
    chunks = (
        _chunk(b"IHDR", eight_bit_indexed),
        _chunk(b"PLTE", colour_table.palette()),
        _chunk(b"IDAT", bytes(deflate.zlib_compress(canvas.rows, level))),
        _chunk(b"IEND", b""),
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunks)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
