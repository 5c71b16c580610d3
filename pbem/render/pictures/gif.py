"""Scenes as an animated GIF.

Pillow's own writer keeps every frame until the end. Here each is encoded as it comes, and only
where it differs from the one before, so memory does not grow with the game.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO

from PIL import GifImagePlugin, Image, ImageChops

from pbem.render.pictures import canvas, colour_table, legend, sprites
from pbem.render.pictures.geometry import SIZE
from pbem.render.pictures.palette import GOLD, MIST, NIGHT
from pbem.render.pictures.scene import Scene
from pbem.render.pictures.shapes import Text

_SHRINK = 2
WIDTH = SIZE // _SHRINK

_UNCHANGED = 255  # An index that the colour table leaves free.
_KEEP_BELOW = 1
_TRAILER = b";"
_MARGIN = 24
_BAND = 256


@dataclass(frozen=True, slots=True)
class Still:
    scene: Scene
    caption: str
    note: str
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
    image = colour_table.blank((SIZE, height), NIGHT)
    image.paste(canvas.painted(still.scene))
    if not still.scene.to_move:  # Or else the roll is in that corner.
        for words, y, size, colour in (still.caption, 58, 42, GOLD), (still.note, 102, 34, MIST):
            sprite, x, y = sprites.of_text(Text((0, y), words, size, colour, NIGHT, "start"))
            sprite.paste(image, x + SIZE - _MARGIN - sprite.pixels.width - 2 * sprite.left, y)
    return _shrunk(image)


def _shrunk(image: Image.Image) -> Image.Image:
    """In bands, because the whole picture in RGB would take 8 MB."""
    small = colour_table.blank((WIDTH, image.height // _SHRINK), NIGHT)
    for y in range(0, image.height, _BAND):
        band = image.crop((0, y, SIZE, y + _BAND)).convert("RGB")
        small.paste(colour_table.indexed(band.reduce(_SHRINK)), (0, y // _SHRINK))
    return small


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
