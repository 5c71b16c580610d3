"""Small images to paste by the hundred.

They hold Pillow's core images, `Image.im`: the checks in `Image.paste` and `Image.point` take
several times as long as the pixels of a piece or a number.
"""

from dataclasses import dataclass
from typing import Any, Self

from PIL import Image

from pbem.render.pictures import colour_table
from pbem.render.pictures.palette import Colour


@dataclass(frozen=True, slots=True)
class Sprite:
    """Shared between threads, and so never written to."""

    pixels: Any
    mask: Any | None
    """Greys of 0 and 255, through which Pillow pastes faster than through a mask of bits."""
    left: int
    top: int
    width: int
    height: int

    @classmethod
    def of(cls, pixels: Image.Image, mask: Image.Image | None, left: int, top: int) -> Self:
        return cls(pixels.im, mask.im if mask else None, left, top, *pixels.size)

    @classmethod
    def inked(cls, greys: Image.Image, left: int, top: int, *colours: Colour) -> Self:
        """Black is the first colour and stays transparent; white is the last."""
        pixels = greys.im.point(colour_table.ramp(*colours), None)
        mask = greys.im.point(colour_table.presence(len(colours)), None)
        return cls(pixels, mask, left, top, *greys.size)

    def paste(self, image: Image.Image, x: float = 0, y: float = 0) -> None:
        if self.mask is None:
            image.im.paste(self.pixels, self._box(x, y))
        else:
            image.im.paste(self.pixels, self._box(x, y), self.mask)

    def paste_under(self, cover: "Sprite", image: Image.Image, x: float, y: float) -> None:
        """Spares the pixels of `cover`, which is on the image already. Both need a mask."""
        assert self.mask is not None and cover.mask is not None
        left, top, right, bottom = box = self._box(x, y)
        hidden = cover.mask.crop(
            (left - cover.left, top - cover.top, right - cover.left, bottom - cover.top)
        )
        image.im.paste(self.pixels, box, self.mask.chop_subtract(hidden, 1, 0))

    def add_to_mask(self, mask: Image.Image, x: float, y: float) -> None:
        mask.im.paste(255, self._box(x, y), self.mask)

    def _box(self, x: float, y: float) -> tuple[int, int, int, int]:
        left, top = round(x) + self.left, round(y) + self.top
        return left, top, left + self.width, top + self.height
