"""Who sits together. Nothing here reads a database or a clock."""

from bisect import bisect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from math import inf
from statistics import mean

from pbem.search.computer import Level
from pbem.services.waiting_room.wishes import Wish

STEP = timedelta(hours=1)
PATIENCE = timedelta(days=1)
"""After this, any rating will do, and so will computers for those who allow them."""

_FIRST_REACH, _REACH_A_STEP = 200, 25
# From these ratings on, the computers are medium, strong and master.
_LEVELS_FROM = (1100, 1400, 1700)


@dataclass(frozen=True, slots=True)
class Seeker:
    id: int
    points: int
    wish: Wish
    waited: timedelta


@dataclass(frozen=True, slots=True)
class Table:
    people: tuple[Seeker, ...]
    computers: tuple[Level, ...] = ()


Agree = Callable[[Seeker, Seeker], bool]


def table_for(seeker: Seeker, others: Sequence[Seeker], may_meet: Agree) -> Table | None:
    """With the nearest in rating, and among equals with those who have waited longest.

    Computers take only the seats for which no person can be found.
    """

    def agree(one: Seeker, other: Seeker) -> bool:
        return suit(one, other) and may_meet(one, other)

    size = seeker.wish.size
    near = [each for each in others if agree(seeker, each)]
    near.sort(key=lambda each: (abs(each.points - seeker.points), -each.waited, each.id))
    if company := _company(near, size - 1, agree):
        return Table((seeker, *company))
    if not (seeker.wish.computers and seeker.waited >= PATIENCE):
        return None
    willing = [each for each in near if each.wish.computers]
    companies = (_company(willing, count, agree) for count in range(size - 2, 0, -1))
    people = (seeker, *next(filter(None, companies), ()))
    level = level_for(mean(each.points for each in people))
    return Table(people, (level,) * (size - len(people)))


def suit(one: Seeker, other: Seeker) -> bool:
    """The longer wait counts, so that whoever comes second gets the game at once."""
    alike = (one.wish.size, one.wish.move_hours) == (other.wish.size, other.wish.move_hours)
    return alike and abs(one.points - other.points) <= reach(max(one.waited, other.waited))


def reach(waited: timedelta) -> float:
    """How far apart two ratings may be."""
    return inf if waited >= PATIENCE else _FIRST_REACH + _REACH_A_STEP * (waited // STEP)


def level_for(points: float) -> Level:
    return list(Level)[bisect(_LEVELS_FROM, points)]


def _company(choice: Sequence[Seeker], count: int, agree: Agree) -> tuple[Seeker, ...] | None:
    """The first `count` who all agree with each other."""
    if not count:
        return ()
    for at in range(len(choice) - count + 1):
        first = choice[at]
        rest = [each for each in choice[at + 1 :] if agree(first, each)]
        if (found := _company(rest, count - 1, agree)) is not None:
            return first, *found
    return None
