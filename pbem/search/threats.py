"""Who could touch which stone with their next roll, if nothing moved till then."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from pbem.engine.board import Place
from pbem.engine.position import Position, Seat
from pbem.engine.stones import Stone
from pbem.search.chances import chance

_ON_THE_POT = Fraction(1, 3)
"""No chance is greater: a touch takes the place's number, which a third of the rolls show."""


@dataclass(frozen=True, slots=True)
class Threat:
    seat: Seat
    stone: Stone
    place: Place
    chance: Fraction
    wins: bool


def threats(position: Position, seats: Iterable[Seat]) -> list[Threat]:
    """To the stones that these seats need. Wins come first, then the likelier."""
    return sorted(_found(position, seats), key=_gravity, reverse=True)


def gravest(position: Position, seats: Iterable[Seat]) -> Threat | None:
    """The first of `threats`, found without searching on past one that nothing can outdo."""
    worst = None
    for threat in _found(position, seats):
        worst = max(worst or threat, threat, key=_gravity)
        if worst.chance == _ON_THE_POT:
            break
    return worst


def _found(position: Position, seats: Iterable[Seat]) -> Iterator[Threat]:
    """Those who could win first, and then those on the pot."""
    wants = [
        (len(player.needs) == 1, position.board.pot(place) in player.fields, seat, stone, place)
        for seat, player in ((seat, position.players[seat]) for seat in seats)
        for stone in player.needs
        if (place := position.place_of(stone))
    ]
    for wins, _on_pot, seat, stone, place in sorted(wants, key=lambda want: want[:2], reverse=True):
        if likelihood := chance(position, seat, place):
            yield Threat(seat, stone, place, likelihood, wins)


def _gravity(threat: Threat) -> tuple[bool, Fraction]:
    return threat.wins, threat.chance


def rivals_of(position: Position, seat: Seat) -> tuple[Seat, ...]:
    """In the order in which they move after `seat`."""
    later = tuple(other for other in position.seats if other > seat)
    return later + tuple(other for other in position.seats if other < seat)
