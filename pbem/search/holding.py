"""The standing order `hold`: what it plays, and what makes it give the turn back."""

from collections.abc import Iterable, Iterator
from enum import StrEnum

from pbem.engine import board, events, steps, turn
from pbem.engine.moves import Move, Touch
from pbem.engine.position import Player, Position, Seat
from pbem.search.touch import find_touch


class Wake(StrEnum):
    """Why a hold ends, and its player is asked again."""

    BEAMED = "beamed"
    STONE_LEFT = "stone-left"
    STONE_APPEARED = "stone-appeared"
    OTHER_TOUCH = "other-touch"
    TOUCHED = "touched"
    EXPIRED = "expired"


def held_move(position: Position) -> Move | Wake:
    """The touches that need no walk, or else a pass, unless the player could do better."""
    needed = [place for stone in position.mover.needs if (place := position.place_of(stone))]
    at_hand = [
        place for place in needed if place in position.roll and steps.can_touch(position, place)
    ]
    move = Move(tuple(map(Touch, at_hand)))
    if turn.play(position, move).position.mover.has_won:
        return move
    if any(find_touch(position, place) for place in needed if place not in at_hand):
        return Wake.OTHER_TOUCH
    return move


def is_done(position: Position, move: Move) -> bool:
    """Whether a held move touches, and leaves the player no other stone to wait for."""
    return bool(move.steps) and not on_needed_pot(
        turn.play(position, move).position, position.active
    )


def disturbance(position: Position, seat: Seat, log: Iterable[events.Event]) -> Wake | None:
    """Whether `log`, which led to `position`, has changed what `seat` was waiting for."""
    player = position.players[seat]
    return next((wake for event in log for wake in _wakes(event, seat, player)), None)


def on_needed_pot(position: Position, seat: Seat) -> bool:
    player = position.players[seat]
    return any(_holds(player, position.place_of(stone)) for stone in player.needs)


def _wakes(event: events.Event, seat: Seat, player: Player) -> Iterator[Wake]:
    if isinstance(event, events.Moved) and event.seat != seat:
        if any(deed.beamed == seat for deed in event.deeds):
            yield Wake.BEAMED
    elif isinstance(event, events.StoneMoved) and event.origin != event.place:
        if event.ousted in player.needs and _holds(player, event.place):
            yield Wake.STONE_LEFT
        if event.stone in player.needs and _holds(player, event.origin):
            yield Wake.STONE_LEFT
        if event.stone in player.needs and not _holds(player, event.place):
            yield Wake.STONE_APPEARED


def _holds(player: Player, place: int | None) -> bool:
    return place is not None and board.pot(place) in player.fields
