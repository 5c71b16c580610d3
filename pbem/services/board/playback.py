"""A stretch of a game's log as pictures, with the movements that lead from each to the next."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pbem.engine import board, events, steps
from pbem.engine.board import START, Field, Path, Place
from pbem.engine.moves import Touch, field_name
from pbem.engine.position import Position, Seat
from pbem.engine.stones import Stone
from pbem.engine.turn import Deed
from pbem.render.pictures import playing_pieces, svg
from pbem.render.pictures.scene import Scene, arrows
from pbem.render.sentences import narration
from pbem.render.table import Table
from pbem.services.board import landmarks

_SHOWN = events.Moved, events.StoneMoved, events.Cleared, events.Joined, events.Resigned


@dataclass(frozen=True, slots=True)
class Motion:
    """The artwork with the id `symbol` goes along `route`, a list of landmarks."""

    symbol: str
    route: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Frame:
    text: str
    motions: tuple[Motion, ...]
    picture: str
    """After the motions."""


@dataclass(frozen=True, slots=True)
class Playback:
    first: str
    frames: tuple[Frame, ...]
    last: str


def leading_to(scene: Scene, happened: Sequence[events.Event]) -> Playback:
    """Made backwards from `scene`, so that the log need not be replayed from its beginning."""
    table, position = scene.table, scene.position
    bare = Scene(position, table, to_move=False, viewer=scene.viewer)
    frames: list[Frame] = []
    for index, event in reversed(list(enumerate(happened))):
        if not isinstance(event, _SHOWN):
            continue
        before = _before(event, position)
        rolls = [each for each in happened[:index] if isinstance(each, events.Rolled)]
        lines = narration.tell([*rolls[-1:], event], table, scene.viewer)
        text = " ".join(line.text for line in lines)
        picture = svg.layers(replace(bare, position=position, arrows=arrows([*rolls[-1:], event])))
        rolled = replace(before, roll=rolls[-1].roll) if rolls else before
        frames.insert(0, Frame(text, motions(event, rolled, table), picture))
        position = before
        if isinstance(event, events.Resigned):  # The log does not say where the pieces stood.
            break
    return Playback(svg.layers(replace(bare, position=position)), tuple(frames), svg.layers(scene))


def motions(event: events.Event, before: Position, table: Table) -> tuple[Motion, ...]:
    match event:
        case events.Moved():
            return tuple(_move(event, replace(before, active=event.seat), table))
        case events.StoneMoved() if event.origin != event.place:
            ousted = [_stone(event.ousted, event.place, None)] if event.ousted else []
            return _stone(event.stone, event.origin, event.place), *ousted
        case events.Cleared():
            return tuple(
                _piece(table, answer.seat, field, START)
                for answer in event.answers
                for field in answer.fields
            )
    return ()


def piece_symbol(table: Table, seat: Seat) -> str:
    return svg.symbol_id(playing_pieces.piece(table[seat].colour))


def stone_symbol(stone: Stone) -> str:
    return svg.symbol_id(playing_pieces.stone_on_spot(stone))


def way(position: Position, origin: Field, landing: Field, dice: Sequence[int] = ()) -> Path:
    """The fields of a legal walk. The log names no dice, so without them it is the shortest."""
    rivals = steps.rival_fields(position)
    clear = (path for path in steps.routes(origin, landing) if rivals.isdisjoint(path[:-1]))
    return origin, *min(clear, key=lambda path: len(path) not in dice, default=(landing,))


def _move(moved: events.Moved, position: Position, table: Table) -> Iterator[Motion]:
    for deed in moved.deeds:
        step = deed.step
        if isinstance(step, Touch):
            assert deed.stone
            yield _stone(deed.stone, step.place, None)
            yield _piece(table, moved.seat, board.pot(step.place), START)
        else:
            fields = way(position, step.origin, step.landing, position.roll)
            yield _piece(table, moved.seat, *fields)
            if deed.beamed is not None and step.beam is not None:
                yield _piece(table, deed.beamed, step.landing, step.beam)
        position = steps.apply(position, step)


def _piece(table: Table, seat: Seat, *fields: Field) -> Motion:
    return Motion(piece_symbol(table, seat), tuple(map(field_name, fields)))


def _stone(stone: Stone, *places: Place | None) -> Motion:
    return Motion(stone_symbol(stone), tuple(map(landmarks.of_stone, places)))


def _before(event: events.Event, position: Position) -> Position:
    match event:
        case events.Moved():
            for deed in reversed(event.deeds):
                position = _undone(deed, event.seat, position)
        case events.StoneMoved():
            position = position.with_stone(event.stone, None)
            for stone, place in (event.stone, event.origin), (event.ousted, event.place):
                if stone and place:
                    position = position.with_stone(stone, place)
        case events.Cleared():
            for answer in event.answers:
                for field in answer.fields:
                    position = _put(position, answer.seat, START, field)
    return position


def _undone(deed: Deed, seat: Seat, position: Position) -> Position:
    """Cards stay as they are, since the board does not show them."""
    step = deed.step
    if isinstance(step, Touch):
        assert deed.stone
        return _put(position, seat, START, board.pot(step.place)).with_stone(deed.stone, step.place)
    position = _put(position, seat, step.landing, step.origin)
    if deed.beamed is not None and step.beam is not None:
        position = _put(position, deed.beamed, step.beam, step.landing)
    return position


def _put(position: Position, seat: Seat, origin: Field, target: Field) -> Position:
    return position.with_player(seat, position.players[seat].moved(origin, target))
