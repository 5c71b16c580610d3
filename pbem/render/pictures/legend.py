"""For a picture that stands alone, what a mail or page would write: roll, players and cards."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from pbem.engine.dice import Roll
from pbem.engine.position import Seat
from pbem.engine.stones import STONES
from pbem.render.pictures import lettering, picture, playing_pieces
from pbem.render.pictures.geometry import SIZE, Point
from pbem.render.pictures.palette import DUSK, GOLD, MIST, SKY, WHITE
from pbem.render.pictures.playing_pieces import TEXT_SIZE
from pbem.render.pictures.scene import Scene
from pbem.render.pictures.shapes import Box, Frame, Picture, Shape, Text, Use, group

Spelling = Callable[[str], str]
"""What a painter can show of a name."""

_MARGIN = 24
_ROW = 96
_PLATE_WIDTH, _PLATE_HEIGHT = (SIZE - 3 * _MARGIN) // 2, 82
_NAME_ROOM = _PLATE_WIDTH - 250
_CREDIT_HEIGHT = 80


def height(scene: Scene) -> int:
    """Of the board and its legend together."""
    return SIZE + _ROW * ((len(scene.position.seats) + 1) // 2) + _CREDIT_HEIGHT


def captioned(
    scene: Scene, spelling: Spelling, caption: str = "", roll: Roll | None = None
) -> Picture:
    """`roll` is shown in place of the one that is to be played."""
    board, bottom = picture.from_afar(scene), height(scene)
    shapes: list[Shape] = [Text((_MARGIN, 60), caption, 46, GOLD, "start")] if caption else []
    if roll or scene.to_move:
        shapes.append(group("roll", *_dice(roll or scene.position.roll)))
    for index, seat in enumerate(scene.position.seats):
        row, column = divmod(index, 2)
        left = _MARGIN + column * (_PLATE_WIDTH + _MARGIN), SIZE + (row + 0.5) * _ROW
        shapes.append(group("player", *_player(scene, seat, left, spelling), seat=seat))
    credit = "Stein der Weisen · Michael Winkelmann"
    shapes.append(Text((SIZE / 2, bottom - 42), credit, TEXT_SIZE, MIST))
    whole = Frame(0, 0, SIZE, bottom)
    return replace(board, frame=whole, shapes=(*board.shapes, group("legend", *shapes)))


def _dice(roll: Roll) -> Iterator[Shape]:
    for index, (stone, face) in enumerate(zip(STONES, roll, strict=True)):
        at = SIZE - _MARGIN - 36 - 82 * (2 - index), 60
        yield Use(playing_pieces.die(stone), at)
        yield Text(at, str(face), 48, WHITE)


def _player(scene: Scene, seat: Seat, left: Point, spelling: Spelling) -> Iterator[Shape]:
    """A golden edge marks who is to move, or who has won."""
    (x, y), position, sitter = left, scene.position, scene.table[seat]
    player, centre = position.players[seat], (x + _PLATE_WIDTH / 2, y)
    won = player.has_won or len(position.seats) == 1
    singled_out = seat == position.active if scene.to_move else won
    name = lettering.shortened(spelling(lettering.tidy(sitter.name)), TEXT_SIZE, _NAME_ROOM)
    # Only for letters that we can measure; others are counted generously as it is.
    snug = lettering.width(name, TEXT_SIZE) > 0.8 * _NAME_ROOM and lettering.printable(name) == name

    yield Box(centre, _PLATE_WIDTH, _PLATE_HEIGHT, 20, GOLD if singled_out else DUSK)
    yield Box(centre, _PLATE_WIDTH - 7, _PLATE_HEIGHT - 7, 17, SKY)
    yield Use(playing_pieces.piece(sitter.colour, seat == scene.viewer), (x + 44, y))
    yield Text((x + 88, y), name, TEXT_SIZE, GOLD if singled_out else WHITE, "start", snug=snug)
    for index, stone in enumerate(STONES):
        card = playing_pieces.card(stone if stone in player.cards else None)
        yield Use(card, (x + _PLATE_WIDTH - 134 + 49 * index, y))
