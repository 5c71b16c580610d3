"""Pictures as SVG, to be inlined in a page or served as a file.

They have presentation attributes only, so they need nothing from a content security policy. An id
always stands for the same artwork, so several pictures can share a page.

For scripts the board has these groups, with fields written as numbers and the start as 0:

    .piece              data-field, data-seat
    .stone              data-stone, and data-place or else data-field="0"
    .start              data-field
    .camp               data-field, data-seat, data-count; `.active` for the player to move
    .arrow.walk, .beam  data-seat, data-origin, data-target
    .clearing           data-place

A page that zooms in shows the field numbers by displaying `.near` and hiding `.far`.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from html import escape
from itertools import accumulate, chain, pairwise
from typing import assert_never

from pbem.engine.board import Place
from pbem.engine.moves import Move
from pbem.engine.stones import STONES
from pbem.i18n import _
from pbem.render.pictures import artwork, close_ups, lettering, picture, playing_pieces
from pbem.render.pictures.geometry import SIZE, Point
from pbem.render.pictures.legend import captioned
from pbem.render.pictures.palette import SKY
from pbem.render.pictures.scene import Scene
from pbem.render.pictures.shapes import (
    Box,
    Disc,
    Dots,
    Frame,
    Group,
    Line,
    Picture,
    Polygon,
    Ring,
    Shape,
    Symbol,
    Text,
    Use,
    within,
)
from pbem.render.places import place_name

_SANS = "'Noto Sans',Roboto,'Segoe UI',Helvetica,Arial,sans-serif"
_SERIF = "'Noto Serif','Times New Roman',Times,serif"


def board(scene: Scene) -> str:
    return document("board", _("The board"), picture.zoomable(scene))


def move(scene: Scene, played: Move) -> str:
    return document("close-up", str(played), *close_ups.of_move(scene, played))


def place(scene: Scene, shown: Place) -> str:
    return document("close-up", place_name(shown), close_ups.of_place(scene, shown))


def draw(scene: Scene) -> str:
    """To stand alone, with the roll and the players."""
    # Names stay as they are written: the browser has fonts for more scripts than we do.
    return document("board", _("The board"), captioned(scene, str))


def document(kind: str, label: str, *panels: Picture) -> str:
    """`kind` is its class. Several panels stand side by side."""
    contents = [_visible(panel) for panel in panels]
    frame, body = panels[0].frame, _elements(contents[0])
    if len(panels) > 1:
        *lefts, width = accumulate((panel.frame.width for panel in panels), initial=0.0)
        frame = Frame(0, 0, width, frame.height)
        body = "".join(
            f"<svg {_area(panel.frame._replace(left=left, top=0))} {_view(panel.frame)}>"
            f"{_elements(shapes)}</svg>"
            for panel, left, shapes in zip(panels, lefts, contents, strict=True)
        )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {_view(frame)} class="{kind}" role="img"'
        f' aria-label="{escape(label)}" font-family="{_SANS}" font-weight="700"'
        ' text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">'
        f'{_definitions(_symbols(chain(*contents)))}<rect {_area(frame)} fill="{SKY}"/>{body}</svg>'
    )


def layers(scene: Scene) -> str:
    """What a script needs to turn a board that it shows already into this one.

    The empty board, which is most of the bytes, is referred to but not defined. Every piece and
    stone is defined, wherever it is, so that it can be shown on its way.
    """
    drawing = picture.zoomable(scene)
    symbols = [
        *(symbol for symbol in _symbols(drawing.shapes) if symbol is not artwork.numbers()),
        *(playing_pieces.piece(sitter.colour) for sitter in scene.table),
        *map(playing_pieces.stone_on_spot, STONES),
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg">{_definitions(symbols)}'
        f"{_elements((Use(drawing.ground), *drawing.shapes))}</svg>"
    )


def _visible(panel: Picture) -> tuple[Shape, ...]:
    if panel.frame.width < SIZE:
        return tuple(within(panel.frame, (*panel.ground.shapes, *panel.shapes)))
    return Use(panel.ground), *panel.shapes


def _view(frame: Frame) -> str:
    return f'viewBox="{" ".join(map(_n, frame))}"'


def _area(frame: Frame) -> str:
    left, top, width, height = map(_n, frame)
    return f'x="{left}" y="{top}" width="{width}" height="{height}"'


def symbol_id(symbol: Symbol) -> str:
    return f"sdw-{symbol.name}"


def _symbols(shapes: Iterable[Shape]) -> Iterator[Symbol]:
    for shape in shapes:
        if isinstance(shape, Use):
            yield shape.symbol
        elif isinstance(shape, Group):
            yield from _symbols(shape.shapes)


def _definitions(symbols: Iterable[Symbol]) -> str:
    return f"<defs>{''.join(map(_definition, dict.fromkeys(symbols)))}</defs>"


@cache
def _definition(symbol: Symbol) -> str:
    return f'<g id="{symbol_id(symbol)}">{_elements(symbol.shapes)}</g>'


def _elements(shapes: Iterable[Shape]) -> str:
    return "".join(map(_element, shapes))


def _element(shape: Shape) -> str:
    match shape:
        case Use(symbol, (x, y), 1):
            return f'<use href="#{symbol_id(symbol)}" x="{_n(x)}" y="{_n(y)}"/>'
        case Use(symbol, (x, y), scale):
            transform = f"translate({_n(x)} {_n(y)})scale({scale:.3g})"
            return f'<use href="#{symbol_id(symbol)}" transform="{transform}"/>'
        case Text():
            return _text(shape)
        case Group(kind, shapes, data, hidden):
            attributes = "".join(f' data-{key}="{escape(str(value))}"' for key, value in data)
            attributes += ' display="none"' * hidden
            return f'<g class="{kind}"{attributes}>{_elements(shapes)}</g>'
        case Disc((x, y), radius, colour, opacity):
            faint = f' opacity="{opacity}"' * (opacity < 1)
            return f'<circle cx="{_n(x)}" cy="{_n(y)}" r="{_n(radius)}" fill="{colour}"{faint}/>'
        case Ring((x, y), radius, colour, width):
            return f'<circle cx="{_n(x)}" cy="{_n(y)}" r="{_n(radius)}" {_stroke(colour, width)}/>'
        case Box((x, y), width, height, rounding, colour):
            area = _area(Frame(x - width / 2, y - height / 2, width, height))
            return f'<rect {area} rx="{_n(rounding)}" fill="{colour}"/>'
        case Polygon(points, colour):
            return f'<path d="{_path(points)}z" fill="{colour}"/>'
        case Line(points, colour, width):
            return f'<path d="{_path(points)}" {_stroke(colour, width)}/>'
        case Dots(points, radius, colour, rim):
            path = _path(points, then="h0m") + "h0"
            strokes = [(SKY, radius + rim)] * bool(rim) + [(colour, radius)]
            return "".join(f'<path d="{path}" {_stroke(ink, 2 * r)}/>' for ink, r in strokes)
        case _:
            assert_never(shape)


def _text(text: Text) -> str:
    where = f'x="{_n(text.at[0])}" y="{_n(text.baseline)}"'
    attributes = f'{where} font-size="{_n(text.size)}" fill="{text.colour}"'
    if text.anchor != "middle":
        attributes += f' text-anchor="{text.anchor}"'
    if text.serif:
        attributes += f' font-family="{_SERIF}"'
    if text.snug:
        width = _n(lettering.width(text.text, text.size))
        attributes += f' textLength="{width}" lengthAdjust="spacingAndGlyphs"'
    return f"<text {attributes}>{escape(text.text)}</text>"


def _stroke(colour: str, width: float) -> str:
    return f'fill="none" stroke="{colour}" stroke-width="{_n(width)}"'


def _path(points: Iterable[Point], then: str = " ") -> str:
    """Each point from the one before, which takes half the digits."""
    tenths = [(0, 0), *((round(10 * x), round(10 * y)) for x, y in points)]
    steps = (f"{(c - a) / 10:g} {(d - b) / 10:g}" for (a, b), (c, d) in pairwise(tenths))
    return "m" + then.join(steps).replace(" -", "-")


def _n(number: float) -> str:
    return f"{number:.1f}".removesuffix(".0")
