"""Scenes as an animated GIF.

Pillow's own writer keeps every frame until the end. Here each is encoded as it comes, and only
where it differs from the one before, so memory does not grow with the game.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from io import BytesIO

from PIL import GifImagePlugin, Image, ImageChops

from pbem.engine.dice import Roll
from pbem.render.pictures import canvas, legend, lettering, png
from pbem.render.pictures.scene import Scene

WIDTH = png.BOARD_WIDTH

_UNCHANGED = 255  # An index that the colour table leaves free.
_KEEP_BELOW = 1
_TRAILER = b";"


@dataclass(frozen=True, slots=True)
class Still:
    scene: Scene
    caption: str
    roll: Roll | None
    """The one that led to the scene."""
    milliseconds: int


def draw(stills: Sequence[Still]) -> bytes:
    # The legend grows and shrinks as players come and go.
    height = max(legend.height(still.scene) for still in stills)
    file = BytesIO()
    shown = None
    for still in stills:
        picture = _picture(still, height)
        if shown is None:
            file.writelines(_header(picture))
        patch, corner = _change(shown, picture)
        options = {"transparency": _UNCHANGED, "disposal": _KEEP_BELOW}
        blocks = GifImagePlugin.getdata(patch, corner, duration=still.milliseconds, **options)
        file.writelines(blocks)
        shown = picture
    return file.getvalue() + _TRAILER


def _picture(still: Still, height: int) -> Image.Image:
    # A scene with somebody to move shows the roll that they have, which is not the caption's.
    heading = ("", None) if still.scene.to_move else (still.caption, still.roll)
    drawing = legend.captioned(still.scene, lettering.printable, *heading)
    return canvas.painted(WIDTH, replace(drawing, frame=drawing.frame._replace(height=height)))


def _header(picture: Image.Image) -> list[bytes]:
    sample = picture.copy()
    sample.putpalette(bytes(picture.getpalette() or ()).ljust(3 * 256, b"\0"))
    return GifImagePlugin.getheader(sample, info={"loop": 0, "optimize": False})[0]


def _change(shown: Image.Image | None, picture: Image.Image) -> tuple[Image.Image, tuple[int, int]]:
    """The part of `picture` that is new, and its top left corner."""
    if shown is None:
        return picture, (0, 0)
    before, after = (Image.frombytes("L", each.size, each.tobytes()) for each in (shown, picture))
    difference = ImageChops.difference(before, after)
    after.paste(_UNCHANGED, mask=difference.point(lambda apart: 0 if apart else 255))
    box = difference.getbbox() or (0, 0, 1, 1)
    return after.crop(box), box[:2]
