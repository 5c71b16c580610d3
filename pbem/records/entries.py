"""The rolls and actions of a game, one a line. Fingerprints hash these lines: never reword one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from pbem.engine import events
from pbem.engine.moves import Answer
from pbem.engine.position import Seat


class Act(StrEnum):
    START = "start"
    ROLLS = "rolls"
    MOVES = "moves"
    ANSWERS = "answers"
    JOINS = "joins"
    RESIGNS = "resigns"
    WINS = "wins"
    CLOSED = "closed"
    BEGINS = "begins"
    CALLED = "called"
    SHARES = "shares"


@dataclass(frozen=True, slots=True)
class Entry:
    """`value` is the number of players who start, a roll, notation, or the judge's chances."""

    seat: Seat | None
    act: Act
    value: int | tuple[int, ...] | str | None = None

    def __str__(self) -> str:
        who = None if self.seat is None else seat_name(self.seat)
        what = self.value if isinstance(self.value, tuple) else (self.value,)
        return " ".join(str(word) for word in (who, self.act, *what) if word is not None)


def seat_name(seat: Seat) -> str:
    return f"P{seat + 1}"


def of_log(log: Iterable[events.Event]) -> Iterator[Entry]:
    """Answers to a clearing stand together, by seat, at the moment when they took effect."""
    for event in log:
        if isinstance(event, events.Cleared):
            yield from filter(None, map(of_event, event.answers))
        elif not isinstance(event, events.Answered):
            yield from all_of_event(event)


def all_of_event(event: events.Event) -> Iterator[Entry]:
    """A start with a given beginner takes more than one line, and so does a verdict."""
    if entry := of_event(event):
        yield entry
    match event:
        case events.Started(beginner=int(seat)):
            yield Entry(seat, Act.BEGINS)
        case events.Ended(int(seat), events.Ending.CALLED):
            yield Entry(seat, Act.WINS)
        case events.Ended():
            yield from (Entry(seat, Act.SHARES) for seat in event.sharers)


def of_event(event: events.Event) -> Entry | None:
    """Its first line. None for what merely follows from the rules, such as the way of a stone."""
    match event:
        case events.Started():
            return Entry(None, Act.START, event.players)
        case events.Rolled():
            return Entry(event.seat, Act.ROLLS, event.roll)
        case events.Moved():
            return Entry(event.seat, Act.MOVES, str(event.move))
        case events.Answered():
            return Entry(event.seat, Act.ANSWERS, str(Answer(event.fields)))
        case events.Joined():
            return Entry(event.seat, Act.JOINS)
        case events.Resigned():
            return Entry(event.seat, Act.RESIGNS)
        case events.Ended(ending=events.Ending.CALLED):
            return Entry(None, Act.CALLED, event.chances)
        case events.Ended():
            return Entry(event.winner, Act.CLOSED if event.winner is None else Act.WINS)
    return None
