"""The plain greedy player: the best touch or pot in reach now, with no thought for next turn."""

import random
from itertools import combinations, islice

from pbem.engine.board import PLACES, Place
from pbem.engine.position import Position
from pbem.engine.stones import STONES
from pbem.search.bits import POT
from pbem.search.line import Line
from pbem.search.pull import advance, own_interest
from pbem.search.routes import routes
from pbem.search.touch import needed_places, touches, wins

# Of the routes to a pot, so many are tried for one that gives up no pot as good.
_ROUTES = 12


def greedy_line(position: Position, rng: random.Random) -> Line:
    """Works down its wishes with the dice that are left, then walks towards the stones."""
    line = Line.begin(position)
    if won := next(wins(line), None):
        return won
    needed = needed_places(line)
    for group in (*combinations(needed, 2), *combinations(needed, 1)):
        line = next(touches(line, group), line)
    line = _take_pots(line, needed_places(line))
    for place in _needed_by_rivals(position):
        line = next((each for each in touches(line, (place,)) if _keeps(line, each, 1)), line)
    interest = own_interest(line)
    waiting = [place for place in PLACES if interest[place]]
    rng.shuffle(waiting)
    line = _take_pots(line, tuple(place for place in waiting if interest[place] < 1))
    return advance(line, interest)


def _take_pots(line: Line, places: tuple[Place, ...]) -> Line:
    """As many as the dice allow, the cheapest first."""
    interest = own_interest(line)
    while line.dice:
        taken = [
            route
            for place in places
            if not line.own & POT[place] and (route := _route(line, place, interest[place]))
        ]
        if not taken:
            break
        line = max(taken, key=lambda route: len(route.dice))
    return line


def _route(line: Line, place: Place, interest: float) -> Line | None:
    candidates = islice(routes(line, place, line.dice), _ROUTES)
    return next((each for each in candidates if _keeps(line, each, min(interest, 1))), None)


def _keeps(before: Line, after: Line, least: float) -> bool:
    """Whether every pot of at least this interest is still held."""
    given_up = before.own & ~after.own
    interest = own_interest(after)
    return not any(given_up & POT[place] and interest[place] >= least for place in PLACES)


def _needed_by_rivals(position: Position) -> list[Place]:
    rivals = [position.players[seat] for seat in position.seats if seat != position.active]
    return [
        place
        for stone, place in zip(STONES, position.stones, strict=True)
        if place and any(stone in rival.needs for rival in rivals)
    ]
