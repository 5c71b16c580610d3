"""What a turn did to the race, without names or words, so that it can be kept for any reader."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations

from pbem.engine import events
from pbem.engine.board import POTS, Place
from pbem.engine.moves import Move, Walk
from pbem.engine.position import Seat
from pbem.engine.stones import Stone
from pbem.search.line import Line
from pbem.search.touch import needed_places, touches
from pbem.services.replay.timeline import Turn


class Kind(StrEnum):
    CARD = "card"
    AGAIN = "again"
    KNOCK = "knock"
    MISS = "miss"
    MISSED_WIN = "missed-win"
    JOINED = "joined"
    RESIGNED = "resigned"


@dataclass(frozen=True, slots=True)
class Feat:
    """Of a knock, `victim` owns the piece and `place` has the pot."""

    turn: int
    seat: Seat
    kind: Kind
    stones: tuple[Stone, ...] = ()
    victim: Seat | None = None
    place: Place | None = None


def of(turn: Turn) -> Iterator[Feat]:
    """With the misses, which nobody may be shown while the game runs."""
    yield from _done(turn)
    if miss := missed(turn):
        yield miss[0]
    for event in turn.log:
        if isinstance(event, events.Joined | events.Resigned):
            yield Feat(turn.number, event.seat, Kind(event.kind))


def missed(turn: Turn) -> tuple[Feat, Move] | None:
    """A move that wins more needed cards than the one played. One stone for another is no miss."""
    before = turn.before
    if not (before and turn.moved):
        return None
    needs = before.mover.needs
    won = len(needs) - len(turn.after.mover.needs)
    line = Line.begin(before)
    lying = needed_places(line)
    for count in range(len(lying), won, -1):
        for places in combinations(lying, count):
            if found := next(touches(line, places), None):
                stones = tuple(stone for stone in needs if before.place_of(stone) in places)
                kind = Kind.MISSED_WIN if stones == needs else Kind.MISS
                return Feat(turn.number, turn.seat, kind, stones), found.move
    return None


def _done(turn: Turn) -> Iterator[Feat]:
    if not (turn.before and turn.moved):
        return
    for deed in turn.moved.deeds:
        step, stone, owner = deed.step, deed.stone, deed.beamed
        if stone:
            kind = Kind.CARD if stone in turn.before.mover.needs else Kind.AGAIN
            yield Feat(turn.number, turn.seat, kind, (stone,))
        elif isinstance(step, Walk) and step.landing in POTS and owner not in (None, turn.seat):
            yield Feat(turn.number, turn.seat, Kind.KNOCK, victim=owner, place=POTS[step.landing])
