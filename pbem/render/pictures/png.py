"""Pictures as PNG, small enough for mail. They have two pixels for each one that is shown."""

from dataclasses import dataclass
from io import BytesIO

from PIL import Image

from pbem.engine.board import Place
from pbem.engine.moves import Move
from pbem.render.pictures import canvas, close_ups, legend, lettering, picture
from pbem.render.pictures.scene import Scene
from pbem.render.pictures.shapes import Picture

BOARD_WIDTH = 780
CLOSE_UP_WIDTH = 712
LARGE_WIDTH = 1240

# zlib's levels. The second saves a tenth of the bytes, and takes several times as long.
_QUICK, _THOROUGH = 5, 8


@dataclass(frozen=True, slots=True)
class Png:
    data: bytes
    size: tuple[int, int]

    @property
    def shown(self) -> tuple[int, int]:
        """Its width and height in a mail or on a page."""
        return self.size[0] // 2, self.size[1] // 2


def board(scene: Scene) -> Png:
    """The square board alone. Names and dice are for the mail to write."""
    return _encoded(BOARD_WIDTH, picture.from_afar(scene))


def move(scene: Scene, played: Move) -> Png:
    """A legal move from the scene's position, with its steps in order."""
    return _encoded(CLOSE_UP_WIDTH, *close_ups.of_move(scene, played))


def place(scene: Scene, shown: Place) -> Png:
    """With the field numbers of the viewer's pieces on its ways."""
    return _encoded(CLOSE_UP_WIDTH, close_ups.of_place(scene, shown))


def numbered(scene: Scene) -> Png:
    """With every field's number. On a phone it has to be zoomed."""
    return _encoded(LARGE_WIDTH, picture.from_near(scene))


def draw(scene: Scene) -> bytes:
    """To stand alone, with the roll and the players."""
    return _encoded(LARGE_WIDTH, legend.captioned(scene, lettering.printable)).data


def of(illustration: Picture) -> Png:
    return _encoded(CLOSE_UP_WIDTH, illustration)


def squeezed(picture: Png) -> Png:
    """The same in fewer bytes."""
    return _saved(Image.open(BytesIO(picture.data)), _THOROUGH)


def _encoded(width: int, *panels: Picture) -> Png:
    return _saved(canvas.painted(width, *panels), _QUICK)


def _saved(image: Image.Image, level: int) -> Png:
    file = BytesIO()
    image.save(file, "PNG", compress_level=level)
    return Png(file.getvalue(), image.size)
