"""The board as SVG."""

from pbem.engine.board import FIELDS
from pbem.render.geometry import CENTRES, FIELD_RADIUS, SIZE
from pbem.render.palette import PLAYERS, SAND
from pbem.render.scene import Scene


def draw(scene: Scene, *, legend: bool = True) -> str:
    seats = scene.position.occupants()
    parts = []
    for field in sorted(FIELDS):
        x, y = CENTRES[field]
        fill = PLAYERS[scene.table[seats[field]].colour].fill if field in seats else SAND
        parts.append(f'<circle cx="{x}" cy="{y}" r="{FIELD_RADIUS}" fill="{fill}"/>')
        parts.append(f'<text x="{x}" y="{y + 5}" text-anchor="middle">{field}</text>')
    body = "".join(parts)
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {SIZE} {SIZE}">{body}</svg>'
