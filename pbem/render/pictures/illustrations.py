"""The pictures of the rules. Their moves go through the engine, so they cannot be illegal."""

from dataclasses import dataclass

from pbem.engine import events, notation, turn
from pbem.engine.board import Field, Place
from pbem.engine.dice import Roll
from pbem.engine.moves import Move
from pbem.engine.position import Player, Position
from pbem.render.pictures import geometry, scene, svg
from pbem.render.pictures.scene import Scene
from pbem.render.table import Sitter

_MARGIN = 80
_STONES = (3, 2, 9)


@dataclass(frozen=True, slots=True)
class Illustration:
    """`around` are the fields that the picture is cut to; without any it is the whole board."""

    pieces: tuple[tuple[Field, ...], ...]
    roll: Roll
    move: str
    around: tuple[Field, ...] = ()
    clearing: Place | None = None


ILLUSTRATIONS = {
    "board": Illustration(
        ((), (336, 817, 900), (106, 538, 707)), (1, 5, 6), "S-210 S-210x200 200-236"
    ),
    "place": Illustration(((), ()), (1, 5, 6), "pass", (100, 110, 910, 105, 119)),
    "walk": Illustration(((), ()), (5, 3, 2), "S-213 213-218", (213, 218, 112, 210)),
    "block": Illustration(((204, 203), (205,)), (1, 3, 6), "204-201", (201, 207, 236)),
    "beam": Illustration(((), ()), (1, 5, 6), "S-210 S-210x200 200-236", (200, 210, 110)),
    "knock": Illustration(((300,), (336,)), (1, 5, 6), "300-336xS", (300, 310, 210)),
    "touch": Illustration(((336,), ()), (1, 3, 6), "T3", (300, 310, 210)),
    "clearing": Illustration(((305, 336), (319,)), (1, 3, 6), "pass", (300, 310, 210), 3),
}


def draw(illustration: Illustration) -> str:
    before = Position(tuple(map(Player, illustration.pieces)), _STONES, 0, illustration.roll)
    move = notation.read(illustration.move)
    assert isinstance(move, Move)
    played = turn.play(before, move)
    table = tuple(Sitter("", colour) for colour in range(len(before.players)))
    arrows = scene.arrows([events.Moved(0, played.deeds)])
    board = svg.draw(Scene(played.position, table, arrows, illustration.clearing), legend=False)
    size = geometry.SIZE
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{_view(illustration.around)}">'
        f'<svg width="{size}" height="{size}">{board}</svg></svg>'
    )


def _view(fields: tuple[Field, ...]) -> str:
    """The smallest square on the board that shows `fields` with a margin."""
    if not fields:
        return f"0 0 {geometry.SIZE} {geometry.SIZE}"
    axes = list(zip(*(geometry.CENTRES[field] for field in fields), strict=True))
    side = max(max(axis) - min(axis) for axis in axes) + 2 * _MARGIN
    x, y = (min(max((max(a) + min(a) - side) / 2, 0), geometry.SIZE - side) for a in axes)
    return f"{x:.0f} {y:.0f} {side:.0f} {side:.0f}"
