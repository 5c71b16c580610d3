"""The board as PNG, small enough for mail."""

from dataclasses import replace
from io import BytesIO

from pbem.render.pictures import canvas
from pbem.render.pictures.scene import Scene

MAX_BYTES = 130_000

# zlib's levels. The second is several times as slow, and only a full board needs it.
_LEVELS = (6, 8)


def draw(scene: Scene) -> bytes:
    """Leaves out the oldest arrows if there are so many that the file would be too large."""
    image = canvas.painted(scene)
    for level in _LEVELS:
        file = BytesIO()
        image.save(file, "PNG", compress_level=level)
        if file.tell() <= MAX_BYTES:
            return file.getvalue()
    if not scene.arrows:
        return file.getvalue()
    return draw(replace(scene, arrows=scene.arrows[len(scene.arrows) // 3 + 1 :]))
