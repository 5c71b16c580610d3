"""Each player's cards and chances to touch, before a decision and as it would leave them."""

from dataclasses import dataclass
from functools import lru_cache

from pbem.engine.position import Position, Seat
from pbem.engine.stones import STONES, Stone
from pbem.search.chances import chance


@dataclass(frozen=True, slots=True)
class Prospect:
    held: bool
    just_earned: bool
    before: float
    after: float
    """The share of rolls that touch the stone, if nothing else moves until then."""


def compare(before: Position, after: Position, *, chances: bool) -> dict[Seat, list[Prospect]]:
    """By seat and stone. Without `chances` it tells of cards alone."""

    def prospect(seat: Seat, stone: Stone) -> Prospect:
        held = stone in after.players[seat].cards
        earned = held and stone not in before.players[seat].cards
        if held or not chances:
            return Prospect(held, earned, 0, 0)
        return Prospect(held, earned, _chance(before, seat, stone), _chance(after, seat, stone))

    return {seat: [prospect(seat, stone) for stone in STONES] for seat in after.seats}


# Every step of a move is compared with the same position.
@lru_cache(maxsize=1024)
def _chance(position: Position, seat: Seat, stone: Stone) -> float:
    place = position.place_of(stone)
    return float(chance(position, seat, place)) if place else 0
