"""What a turn did to the race, without names or words, so that it can be kept for any reader."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from pbem.engine import events
from pbem.engine.board import POTS, Place
from pbem.engine.moves import Walk
from pbem.engine.position import Seat
from pbem.engine.stones import Stone
from pbem.services.replay.timeline import Turn


class Kind(StrEnum):
    CARD = "card"
    AGAIN = "again"
    KNOCK = "knock"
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
    yield from _done(turn)
    for event in turn.log:
        if isinstance(event, events.Joined | events.Resigned):
            yield Feat(turn.number, event.seat, Kind(event.kind))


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
