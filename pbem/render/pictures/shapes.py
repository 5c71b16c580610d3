"""What a picture is made of. The artwork is written once in these; `svg` and `png` paint them."""

from dataclasses import dataclass
from typing import Literal

from pbem.render.pictures.geometry import Point
from pbem.render.pictures.palette import Colour


@dataclass(frozen=True, slots=True)
class Disc:
    """The edge lies inside the radius."""

    centre: Point
    radius: float
    fill: Colour | None
    edge: Colour | None = None
    width: float = 0


@dataclass(frozen=True, slots=True)
class Line:
    """With round ends and corners."""

    points: tuple[Point, ...]
    colour: Colour
    width: float


@dataclass(frozen=True, slots=True)
class Polygon:
    points: tuple[Point, ...]
    fill: Colour


@dataclass(frozen=True, slots=True)
class Box:
    corner: Point
    width: float
    height: float
    rounding: float
    fill: Colour


@dataclass(frozen=True, slots=True)
class Text:
    """`at` is on the baseline. The PNG smooths the letters' edges towards the colour `on`."""

    at: Point
    text: str
    size: int
    colour: Colour
    on: Colour
    anchor: Literal["start", "middle"] = "middle"
    serif: bool = False
    snug: bool = False
    """There is no room to spare, so a browser has to squeeze its font to the width of ours."""


@dataclass(frozen=True, slots=True, eq=False)
class Symbol:
    """Artwork that is the same in every picture: an SVG definition, and a sprite for the PNG.

    Symbols are equal by identity, so the functions that make them are cached.
    """

    name: str
    shapes: tuple["Outline | Text", ...]
    on: "Colour | Symbol"
    """What it is mostly seen against."""


@dataclass(frozen=True, slots=True)
class Use:
    symbol: Symbol
    at: Point = (0, 0)


@dataclass(frozen=True, slots=True)
class Dots:
    """One disc at many points."""

    points: tuple[Point, ...]
    radius: float
    fill: Colour
    edge: Colour
    width: float
    on: Colour


@dataclass(frozen=True, slots=True)
class Cutout:
    """A polygon with an edge, which unlike a symbol may differ from one picture to the next."""

    points: tuple[Point, ...]
    fill: Colour
    edge: Colour
    width: float
    on: Colour


@dataclass(frozen=True, slots=True)
class Group:
    """Something that a page's script may look for, by class and data attributes."""

    kind: str
    shapes: tuple["Shape", ...]
    data: tuple[tuple[str, object], ...] = ()


@dataclass(frozen=True, slots=True)
class Picture:
    width: int
    height: int
    background: Colour
    shapes: tuple["Shape", ...]


Outline = Disc | Line | Polygon | Box
"""Smoothing these is slow, so they occur only inside symbols."""

Shape = Use | Text | Dots | Cutout | Group


def group(kind: str, *shapes: Shape, **data: object) -> Group:
    return Group(kind, shapes, tuple(data.items()))
