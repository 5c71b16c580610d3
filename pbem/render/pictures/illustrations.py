"""The pictures of the rules. Their moves go through the engine, so they cannot be illegal."""

from dataclasses import replace
from functools import cache

from pbem.engine import events, notation, turn
from pbem.engine.board import START, Field
from pbem.engine.dice import Roll
from pbem.engine.moves import Move, Walk
from pbem.engine.position import Player, Position, StonePlaces
from pbem.i18n import current_language
from pbem.render.pictures import close_ups, picture
from pbem.render.pictures.geometry import MIDDLE
from pbem.render.pictures.scene import Scene, arrows
from pbem.render.pictures.shapes import Frame, Picture
from pbem.render.table import Sitter

_STONES, _NO_STONES = (3, 2, 9), (None, None, None)

_FIRST_TURN = Position((Player(), Player()), _STONES, 0, (1, 5, 6))
_FIRST_MOVE = Move((Walk(START, 210), Walk(START, 210, 200), Walk(200, 236)))


def by_name() -> dict[str, Picture]:
    return _in_language(current_language())


def for_mail() -> dict[str, Picture]:
    return {"board": picture.from_afar(_scene((), ())), "turn": _first_turn()}


@cache
def _in_language(_language: str) -> dict[str, Picture]:
    numbers = picture.from_near(_scene((), (), stones=_NO_STONES))
    return {
        "board": _overview(),
        "numbers": numbers,
        "place": replace(numbers, frame=Frame(MIDDLE[0] - 200, 20, 400, 490)),
        "walk": _example(_scene((), (), roll=(5, 3, 2), stones=_NO_STONES), "S-109 109-104", 110),
        "block": _example(
            _scene((203, 204), (205,), roll=(1, 3, 6), stones=_NO_STONES), "204-201", 203, 205, 207
        ),
        "beam": _first_turn(),
        "knock": _example(_scene((300,), (336,)), "300-336xS"),
        "touch": _example(_scene((336,), (), roll=(1, 3, 6)), "T3", 336),
        "clearing": close_ups.of_place(_scene((305, 336), (319,)), 3),
    }


def _first_turn() -> Picture:
    return _example(replace(_scene((), ()), position=_FIRST_TURN), str(_FIRST_MOVE))


def _overview() -> Picture:
    before = _scene((), (336, 817, 900), (106, 538, 707))
    played = turn.play(before.position, _FIRST_MOVE)
    went = arrows([events.Moved(0, played.deeds)], before.position.roll)
    return picture.from_afar(replace(before, position=played.position, arrows=went, viewer=0))


def _example(scene: Scene, move: str, *also: Field) -> Picture:
    (only,) = close_ups.of_move(scene, _move(move), also)
    return only


def _scene(
    *pieces: tuple[Field, ...], roll: Roll = (1, 5, 6), stones: StonePlaces = _STONES
) -> Scene:
    table = tuple(Sitter("", colour) for colour in range(len(pieces)))
    return Scene(Position(tuple(map(Player, pieces)), stones, 0, roll), table)


def _move(text: str) -> Move:
    move = notation.read(text)
    assert isinstance(move, Move)
    return move
