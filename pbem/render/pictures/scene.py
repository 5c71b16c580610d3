"""All that a picture or diagram of the board shows."""

from collections.abc import Iterable
from dataclasses import dataclass

from pbem.engine import board, events
from pbem.engine.board import START, Field, Place
from pbem.engine.moves import Touch
from pbem.engine.position import Position, Seat
from pbem.render.table import Table


@dataclass(frozen=True, slots=True)
class Arrow:
    """A piece of `seat` went from one field to another; either may be the start."""

    seat: Seat
    origin: Field
    target: Field
    walked: bool
    """False for a piece that was beamed, cleared, or went home after a touch."""
    dice: tuple[int, ...] = ()
    """Those with which it may have walked, since the log names neither die nor direction."""


@dataclass(frozen=True, slots=True)
class Scene:
    position: Position
    table: Table
    arrows: tuple[Arrow, ...] = ()
    clearing: Place | None = None
    """The place whose ways are being cleared."""
    to_move: bool = True
    """False once the game is over: nobody is active and the roll is not shown."""
    viewer: Seat | None = None
    """Whose pieces are marked as "yours"."""
    verdict: events.Ended | None = None
    """If the judge called the game here. A legend then says so, with the chances."""


def arrows(log: Iterable[events.Event], roll: tuple[int, ...] = ()) -> tuple[Arrow, ...]:
    """Every displacement of a piece in `log`, in order. `roll` is the one that fell before."""
    found: list[Arrow] = []
    for event in log:
        if isinstance(event, events.Rolled):
            roll = event.roll
        if isinstance(event, events.Cleared):
            for answer in event.answers:
                found += [Arrow(answer.seat, field, START, False) for field in answer.fields]
        if isinstance(event, events.Moved):
            for deed in event.deeds:
                step = deed.step
                if isinstance(step, Touch):
                    found.append(Arrow(event.seat, board.pot(step.place), START, False))
                    continue
                found.append(Arrow(event.seat, step.origin, step.landing, True, roll))
                if deed.beamed is not None and step.beam is not None:
                    found.append(Arrow(deed.beamed, step.landing, step.beam, False))
    return tuple(found)
