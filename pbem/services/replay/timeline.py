"""A public log cut into turns, each with the position that it led to.

The events say all that happened, so this needs neither the seed nor the hidden answers.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from pbem.engine import events, game, steps
from pbem.engine.dice import as_double
from pbem.engine.events import Event, Purpose
from pbem.engine.position import Player, Position, Seat

Numbered = Sequence[tuple[int, Event]]


@dataclass(frozen=True, slots=True)
class Turn:
    """From a player's first roll to the next player's. Number 0 is the setting up."""

    number: int
    entries: tuple[int, ...]
    """The number that each of its events has in the stored log."""
    log: tuple[Event, ...]
    before: Position | None
    """In which the move was to be made. None if it never came to that."""
    after: Position

    @property
    def seat(self) -> Seat:
        return self.after.active

    @property
    def moved(self) -> events.Moved | None:
        return next((event for event in self.log if isinstance(event, events.Moved)), None)


def of(log: Numbered, rule_set: str) -> tuple[Turn, ...]:
    started = log[0][1]
    assert isinstance(started, events.Started)
    placed = next(event for _entry, event in log if isinstance(event, events.StonesPlaced))
    players = (Player(),) * started.players
    position = Position(players, placed.places, placed.beginner, placed.places, rule_set)
    begins = next(events.turn_beginnings(event for _entry, event in log))
    opening = _turn(0, log[:begins], position)
    return opening, *after(opening, log[begins:])


def after(turn: Turn, log: Numbered) -> Iterator[Turn]:
    """The turns that follow. `log` begins with the first roll of the next."""
    beginnings = events.turn_beginnings(event for _entry, event in log)
    for first, end in pairwise([*beginnings, len(log)]):
        turn = _turn(turn.number + 1, log[first:end], turn.after)
        yield turn


def _turn(number: int, log: Numbered, position: Position) -> Turn:
    entries, happened = zip(*log, strict=True)
    before = None
    for event in happened:
        if isinstance(event, events.Moved):
            before = position
        position = position_after(event, position)
        if isinstance(event, events.Rolled) and number and not as_double(event.roll):
            before = position
    return Turn(number, entries, happened, before, position)


def position_after(event: Event, position: Position) -> Position:
    match event:
        case events.Rolled(purpose=Purpose.TURN):
            return replace(position, active=event.seat, roll=event.roll)
        case events.StoneMoved():
            return position.with_stone(event.stone, event.place)
        case events.Cleared():
            return game.cleared(position, event.answers)
        case events.Moved():
            for deed in event.deeds:
                position = steps.apply(position, deed.step)
        case events.Joined():
            return replace(position, players=(*position.players, Player()))
        case events.Resigned():
            gone = replace(position.players[event.seat], fields=(), out=True)
            return position.with_player(event.seat, gone)
    return position
