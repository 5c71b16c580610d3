"""The board as SVG, to be inlined in a page or served as a file.

It has presentation attributes only, so it needs nothing from a content security policy. An id
always stands for the same artwork, so several boards can share a page.

For scripts there are these groups, with fields written as numbers and the start as 0:

    .piece              data-field, data-seat
    .stone              data-stone, and data-place or else data-field="0"
    .start              data-field
    .camp               data-field, data-seat, data-count; `.active` for the player to move
    .arrow.walk, .beam  data-seat, data-origin, data-target
    .clearing           data-place
"""

from collections.abc import Iterable, Iterator
from functools import cache
from html import escape
from itertools import groupby
from typing import assert_never

from pbem.engine.stones import STONES
from pbem.i18n import _
from pbem.render.pictures import lettering, picture, playing_pieces
from pbem.render.pictures.geometry import Point
from pbem.render.pictures.scene import Scene
from pbem.render.pictures.shapes import (
    Box,
    Cutout,
    Disc,
    Dots,
    Group,
    Line,
    Outline,
    Polygon,
    Shape,
    Symbol,
    Text,
    Use,
)

_SANS = "'Noto Sans',Roboto,'Segoe UI',Helvetica,Arial,sans-serif"
_SERIF = "'Noto Serif','Times New Roman',Times,serif"


def draw(scene: Scene, *, legend: bool = True) -> str:
    # Names stay as they are written: the browser has fonts for more scripts than we do.
    drawing = picture.with_legend(scene, str) if legend else picture.board_alone(scene)
    size = f"{drawing.width} {drawing.height}"
    definitions = "".join(map(_definition, dict.fromkeys(_symbols(drawing.shapes))))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size}" class="board" role="img"'
        f' aria-label="{escape(_("The board"))}" font-family="{_SANS}" font-weight="700"'
        ' text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">'
        f"<defs>{definitions}</defs>"
        f'<rect width="{drawing.width}" height="{drawing.height}" fill="{drawing.background}"/>'
        f"{_elements(drawing.shapes)}</svg>"
    )


def layers(scene: Scene) -> str:
    """What a script needs to turn a board that it shows already into this one.

    The empty board, which is most of the bytes, is referred to but not defined. Every piece and
    stone is defined, wherever it is, so that it can be shown on its way.
    """
    shapes = picture.board_alone(scene).shapes
    symbols = [
        *_symbols(shape for shape in shapes if isinstance(shape, Group)),
        *(playing_pieces.piece(sitter.colour) for sitter in scene.table),
        *map(playing_pieces.stone_on_spot, STONES),
    ]
    definitions = "".join(map(_definition, dict.fromkeys(symbols)))
    return (
        '<svg xmlns="http://www.w3.org/2000/svg">'
        f"<defs>{definitions}</defs>{_elements(shapes)}</svg>"
    )


def symbol_id(symbol: Symbol) -> str:
    return f"sdw-{symbol.name}"


def _symbols(shapes: Iterable[Shape]) -> Iterator[Symbol]:
    for shape in shapes:
        if isinstance(shape, Use):
            yield shape.symbol
        elif isinstance(shape, Group):
            yield from _symbols(shape.shapes)


@cache
def _definition(symbol: Symbol) -> str:
    return f'<g id="{symbol_id(symbol)}">{_elements(symbol.shapes)}</g>'


def _elements(shapes: Iterable[Shape | Outline]) -> str:
    """Lines in a row that look alike become one path: the stitches alone are 120."""
    parts: list[str] = []
    for _look, alike in groupby(shapes, key=_line_look):
        run = list(alike)
        lines = [shape for shape in run if isinstance(shape, Line)]
        parts += [_lines(lines)] if lines else map(_element, run)
    return "".join(parts)


def _line_look(shape: Shape | Outline) -> tuple[str, float] | None:
    return (shape.colour, shape.width) if isinstance(shape, Line) else None


def _element(shape: Shape | Outline) -> str:
    match shape:
        case Use(symbol, (x, y)):
            return f'<use href="#{symbol_id(symbol)}" x="{_n(x)}" y="{_n(y)}"/>'
        case Text():
            return _text(shape)
        case Group(kind, shapes, data):
            attributes = "".join(f' data-{key}="{escape(str(value))}"' for key, value in data)
            return f'<g class="{kind}"{attributes}>{_elements(shapes)}</g>'
        case Disc((x, y), radius, fill, edge, width):
            stroke = f' stroke="{edge}" stroke-width="{_n(width)}"' if edge else ""
            where = f'cx="{_n(x)}" cy="{_n(y)}" r="{_n(radius - width / 2)}"'
            return f'<circle {where} fill="{fill or "none"}"{stroke}/>'
        case Box((x, y), width, height, rounding, fill):
            where = f'x="{_n(x)}" y="{_n(y)}" width="{_n(width)}" height="{_n(height)}"'
            return f'<rect {where} rx="{_n(rounding)}" fill="{fill}"/>'
        case Polygon(points, fill):
            return f'<path d="{_path(points)}z" fill="{fill}"/>'
        case Line():
            return _lines([shape])
        case Cutout(points, fill, edge, width):
            stroke = f'stroke="{edge}" stroke-width="{_n(width)}"'
            return f'<path d="{_path(points)}z" fill="{fill}" {stroke}/>'
        case Dots(points, radius, fill, edge, width):
            path = "".join(f"{_path([point])}h0" for point in points)
            return _stroke(path, edge, 2 * radius) + _stroke(path, fill, 2 * (radius - width))
        case _:
            assert_never(shape)


def _text(text: Text) -> str:
    x, y = text.at
    attributes = f'x="{_n(x)}" y="{_n(y)}" font-size="{text.size}" fill="{text.colour}"'
    if text.anchor != "middle":
        attributes += f' text-anchor="{text.anchor}"'
    if text.serif:
        attributes += f' font-family="{_SERIF}"'
    if text.snug:
        width = lettering.width(text.text, text.size, text.serif)
        attributes += f' textLength="{width}" lengthAdjust="spacingAndGlyphs"'
    return f"<text {attributes}>{escape(text.text)}</text>"


def _lines(lines: list[Line]) -> str:
    return _stroke("".join(_path(line.points) for line in lines), lines[0].colour, lines[0].width)


def _stroke(path: str, colour: str, width: float) -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{_n(width)}"/>'


def _path(points: Iterable[Point]) -> str:
    return "M" + " ".join(f"{_n(x)} {_n(y)}" for x, y in points)


def _n(number: float) -> str:
    return f"{number:.1f}".removesuffix(".0")
