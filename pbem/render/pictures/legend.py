"""For a picture that stands alone, what a mail or page would write: roll, players and cards."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from babel.numbers import format_percent

from pbem.engine.dice import Roll
from pbem.engine.position import Seat
from pbem.engine.stones import STONES
from pbem.i18n import _, current_language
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
_CHANCE_ROOM = 115
_CREDIT_HEIGHT, _VERDICT_HEIGHT = 80, 60


def height(scene: Scene) -> int:
    """Of the board and its legend together."""
    plates = _ROW * ((len(scene.position.seats) + 1) // 2)
    return SIZE + plates + (_VERDICT_HEIGHT if scene.verdict else 0) + _CREDIT_HEIGHT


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
    if scene.verdict:
        shared = scene.verdict.winner is None
        said = (
            _("Time was up: too close for the judge to call")
            if shared
            else _("Time was up: called by the judge, by chance to win")
        )
        shapes.append(Text((SIZE / 2, bottom - 42 - _VERDICT_HEIGHT), said, TEXT_SIZE, GOLD))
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
    """A golden edge marks who is to move, or who has won or shares the result."""
    (x, y), position, sitter = left, scene.position, scene.table[seat]
    player, centre = position.players[seat], (x + _PLATE_WIDTH / 2, y)
    won, room = player.has_won or len(position.seats) == 1, _NAME_ROOM
    if verdict := scene.verdict:
        won, room = seat in (verdict.winner, *verdict.sharers), room - _CHANCE_ROOM
    singled_out = seat == position.active if scene.to_move else won
    name = lettering.shortened(spelling(lettering.tidy(sitter.name)), TEXT_SIZE, room)
    # Only for letters that we can measure; others are counted generously as it is.
    snug = lettering.width(name, TEXT_SIZE) > 0.8 * room and lettering.printable(name) == name

    yield Box(centre, _PLATE_WIDTH, _PLATE_HEIGHT, 20, GOLD if singled_out else DUSK)
    yield Box(centre, _PLATE_WIDTH - 7, _PLATE_HEIGHT - 7, 17, SKY)
    yield Use(playing_pieces.piece(sitter.colour, seat == scene.viewer), (x + 44, y))
    yield Text((x + 88, y), name, TEXT_SIZE, GOLD if singled_out else WHITE, "start", snug=snug)
    if verdict:
        chance = format_percent(verdict.chances[seat] / 100, locale=current_language())
        yield Text((x + 88 + room + _CHANCE_ROOM / 2, y), chance, TEXT_SIZE, GOLD if won else WHITE)
    for index, stone in enumerate(STONES):
        card = playing_pieces.card(stone if stone in player.cards else None)
        yield Use(card, (x + _PLATE_WIDTH - 134 + 49 * index, y))
