"""The board as PNG."""

from io import BytesIO

from PIL import Image, ImageDraw

from pbem.engine.board import FIELDS
from pbem.render.geometry import CENTRES, FIELD_RADIUS, SIZE
from pbem.render.palette import NIGHT, PARCHMENT, PLAYERS, SAND
from pbem.render.scene import Scene


def draw(scene: Scene) -> bytes:
    image = Image.new("P", (SIZE, SIZE), PARCHMENT)
    pen, seats = ImageDraw.Draw(image), scene.position.occupants()
    for field in FIELDS:
        fill = PLAYERS[scene.table[seats[field]].colour].fill if field in seats else SAND
        pen.circle(CENTRES[field], FIELD_RADIUS, fill)
        pen.text(CENTRES[field], str(field), NIGHT, anchor="mm")
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
