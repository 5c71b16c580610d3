"""Puts outlines on pixels, with hard edges."""

from dataclasses import dataclass

from PIL.ImageDraw import ImageDraw

from pbem.render.pictures.geometry import Point
from pbem.render.pictures.shapes import Box, Disc, Line, Outline, Polygon, Ring


@dataclass(frozen=True, slots=True)
class Pen:
    """For an image in which a unit is `scale` pixels, and whose corner is at `left` and `top`."""

    scale: float
    left: int
    top: int

    def pixel(self, point: Point, right: int = 0, down: int = 0) -> tuple[int, int]:
        x, y = round(point[0] * self.scale), round(point[1] * self.scale)
        return x + right - self.left, y + down - self.top

    def draw(self, on: ImageDraw, outline: Outline, ink: int, edge: int | None = None) -> None:
        """`edge` is the ink for the outermost pixels."""
        match outline:
            case Disc(centre, radius):
                on.ellipse(self._around(centre, radius, radius), ink, edge)
            case Ring(centre, radius, _, width):
                box = self._around(centre, radius + width / 2, radius + width / 2)
                on.ellipse(box, None, ink, round(width * self.scale))
            case Box(centre, width, height, rounding):
                box = self._around(centre, width / 2, height / 2)
                on.rounded_rectangle(box, rounding * self.scale, ink)
            case Polygon(points):
                on.polygon(self._corners(points), ink, edge)
            case Line(points, _, width):
                if edge is not None:
                    self._stroke(on, points, width + 1 / self.scale, edge)
                self._stroke(on, points, width - (edge is not None) / self.scale, ink)

    def _stroke(self, on: ImageDraw, points: tuple[Point, ...], width: float, ink: int) -> None:
        corners, thick = self._corners(points), round(width * self.scale)
        on.line(corners, ink, thick)
        reach = (thick - 1) / 2
        for x, y in corners:
            on.ellipse((x - reach, y - reach, x + reach, y + reach), ink)

    def _corners(self, points: tuple[Point, ...]) -> list[tuple[int, int]]:
        scale, left, top = self.scale, self.left, self.top
        return [(int(x * scale) - left, int(y * scale) - top) for x, y in points]

    def _around(self, centre: Point, across: float, down: float) -> tuple[int, int, int, int]:
        x, y = centre[0] * self.scale - self.left, centre[1] * self.scale - self.top
        across, down = across * self.scale, down * self.scale
        return round(x - across), round(y - down), round(x + across) - 1, round(y + down) - 1
