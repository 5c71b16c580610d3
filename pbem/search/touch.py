"""The touch solver. It is exact: no answer means that no legal move does it."""

from collections.abc import Iterator

from pbem.engine.board import Place
from pbem.engine.moves import Move
from pbem.engine.position import Position
from pbem.engine.stones import STONES
from pbem.search.line import Line, without
from pbem.search.routes import routes


def find_touch(position: Position, place: Place) -> Move | None:
    """A shortest move that touches the stone on `place`."""
    line = next(touches(Line.begin(position), (place,)), None)
    return line.move if line else None


def wins(line: Line) -> Iterator[Line]:
    places = needed_places(line)
    if places and len(places) == len(line.needs):
        yield from touches(line, places)


def needed_places(line: Line) -> tuple[Place, ...]:
    """Where the stones lie whose cards the mover lacks."""
    lying = zip(STONES, line.stones, strict=True)
    return tuple(place for stone, place in lying if place and stone in line.needs)


def touches(line: Line, places: tuple[Place, ...]) -> Iterator[Line]:
    """Lines that go on to touch the stones on all of `places`, in any order."""
    if not places:
        yield line
    elif line.needs and all(place in line.dice and place in line.stones for place in places):
        # Each touch takes a die, which leaves two at most: there `routes` misses nothing.
        spare = tuple(die for die in line.dice if die not in places)
        for place in places:
            for arrived in routes(line, place, spare):
                yield from touches(arrived.touching(place), without(places, place))
