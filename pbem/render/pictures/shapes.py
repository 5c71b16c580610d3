"""What a picture is made of. All is drawn once in these; `svg` and `canvas` paint them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal, NamedTuple

from pbem.render.pictures.geometry import SIZE, Point
from pbem.render.pictures.palette import Colour


class Frame(NamedTuple):
    left: float
    top: float
    width: float
    height: float


WHOLE_BOARD = Frame(0, 0, SIZE, SIZE)


@dataclass(frozen=True, slots=True)
class Disc:
    centre: Point
    radius: float
    colour: Colour
    opacity: float = 1


@dataclass(frozen=True, slots=True)
class Ring:
    """`radius` runs to the middle of its line."""

    centre: Point
    radius: float
    colour: Colour
    width: float


@dataclass(frozen=True, slots=True)
class Dots:
    """One disc at many points, with a `rim` of sky around it."""

    points: tuple[Point, ...]
    radius: float
    colour: Colour
    rim: float = 0


@dataclass(frozen=True, slots=True)
class Line:
    """With round ends and corners."""

    points: tuple[Point, ...]
    colour: Colour
    width: float


@dataclass(frozen=True, slots=True)
class Polygon:
    points: tuple[Point, ...]
    colour: Colour


@dataclass(frozen=True, slots=True)
class Box:
    centre: Point
    width: float
    height: float
    rounding: float
    colour: Colour


@dataclass(frozen=True, slots=True)
class Text:
    """`at` is halfway up the capitals."""

    at: Point
    text: str
    size: float
    colour: Colour
    anchor: Literal["start", "middle"] = "middle"
    serif: bool = False
    snug: bool = False
    """There is no room to spare, so a browser has to squeeze its font to the width of ours."""

    @property
    def baseline(self) -> float:
        return self.at[1] + 0.357 * self.size


@dataclass(frozen=True, slots=True, eq=False)
class Symbol:
    """Artwork that is the same in every picture: an SVG definition, and a sprite for the PNG.

    Symbols are equal by identity, so the functions that make them are cached.
    """

    name: str
    shapes: tuple["Shape", ...]
    faint: bool = False
    """So dim that the PNG need not smooth its edges."""


@dataclass(frozen=True, slots=True)
class Use:
    symbol: Symbol
    at: Point = (0, 0)
    scale: float = 1


@dataclass(frozen=True, slots=True)
class Group:
    """Something that a page may look for, by class and data attributes."""

    kind: str
    shapes: tuple["Shape", ...]
    data: tuple[tuple[str, object], ...] = ()
    hidden: bool = False
    """Until a page's style sheet shows it."""


Outline = Disc | Ring | Line | Polygon | Box
Shape = Outline | Dots | Text | Use | Group


@dataclass(frozen=True, slots=True)
class Picture:
    """What `frame` cuts out of the sky, the `ground` that lies on it, and the shapes on that."""

    frame: Frame
    ground: Symbol
    shapes: tuple[Shape, ...]


def group(kind: str, *shapes: Shape, **data: object) -> Group:
    return Group(kind, shapes, tuple(data.items()))


def extent(shapes: Iterable[Shape]) -> tuple[float, float, float, float]:
    """The left, top, right and bottom of all together. Text is guessed at generously."""
    xs, ys = zip(*(corner for shape in shapes for corner in _corners(shape)), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def within(frame: Frame, shapes: Iterable[Shape]) -> Iterator[Shape]:
    """Without those that cannot be seen in `frame`."""
    for shape in shapes:
        if isinstance(shape, Group):
            if inside := tuple(within(frame, shape.shapes)):
                yield replace(shape, shapes=inside)
        elif not isinstance(shape, Dots) or shape.points:
            left, top, right, bottom = extent([shape])
            across = left < frame.left + frame.width and right > frame.left
            if across and top < frame.top + frame.height and bottom > frame.top:
                yield shape


def _corners(shape: Shape) -> Iterator[Point]:
    points: Sequence[Point] = ()
    across = down = 0.0
    match shape:
        case Disc(centre, radius):
            points, across, down = [centre], radius, radius
        case Ring(centre, radius, _, width):
            points, across, down = [centre], radius + width / 2, radius + width / 2
        case Box(centre, width, height):
            points, across, down = [centre], width / 2, height / 2
        case Line(points, _, width):
            across = down = width / 2
        case Dots(points, radius, _, rim):
            across = down = radius + rim
        case Polygon():
            points = shape.points
        case Text(at, text, size):
            points, across, down = [at], len(text) * size / 2, size / 2
        case Use(symbol, (x, y), scale):
            left, top, right, bottom = (edge * scale for edge in _extent_of(symbol))
            points = (x + left, y + top), (x + right, y + bottom)
    for x, y in points:
        yield from ((x - across, y - down), (x + across, y + down))


@cache
def _extent_of(symbol: Symbol) -> tuple[float, float, float, float]:
    return extent(symbol.shapes)
