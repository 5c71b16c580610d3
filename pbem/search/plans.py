"""A move for each idea, found without asking whether it is any good."""

from collections.abc import Callable, Iterator
from itertools import chain, combinations, islice
from typing import NamedTuple

from pbem.engine import board
from pbem.engine.board import ON_SMALL_CIRCLE, PLACES, START, Place
from pbem.engine.position import Position, Seat
from pbem.engine.stones import STONE_OF_PLACE, Stone
from pbem.search import bits
from pbem.search.bits import POT, WAYS
from pbem.search.ideas import Idea
from pbem.search.line import Line
from pbem.search.pull import advance, own_interest
from pbem.search.purposes import distance, rivals_needing
from pbem.search.routes import pot_distance, routes
from pbem.search.touch import needed_places, touches, wins

_MOST = 5

_Claim = Callable[[Line], bool]


class _Plan(NamedTuple):
    """The steps that carry out an idea, and what must stay true while spare dice are spent."""

    line: Line
    idea: Idea
    place: Place
    holds: _Claim = lambda line: True


class Planned(NamedTuple):
    line: Line
    idea: Idea


def planned(position: Position) -> list[Planned]:
    """Up to five. A win, or else a touch of each needed stone in reach, comes first."""
    start = Line.begin(position)
    found = islice(_distinct(position, start), _MOST) if start.needs else ()
    return sorted(found, key=lambda each: list(Idea).index(each.idea))


def _distinct(position: Position, start: Line) -> Iterator[Planned]:
    """Only as many plans are searched for as the caller takes."""
    outcomes, topics = {start.outcome}, set()
    kinds = [
        _denials(position, start),
        _pots(position, start),
        _knock_offs(position, start),
        _pushes(position, start),
        _approaches(start),
        _preparations(start),
    ]
    for plan in chain(_gains(start), _in_turns(kinds), _guards(position, start)):
        # Taking a pot, knocking a rival off it and nearing it are one idea to the reader.
        topic = plan.place, plan.idea is Idea.PUSH_AWAY
        if topic in topics:
            continue
        line = advance(plan.line, own_interest(plan.line), plan.holds)
        if line.outcome not in outcomes:
            outcomes.add(line.outcome)
            topics.add(topic)
            yield Planned(line, plan.idea)


def _in_turns(kinds: list[Iterator[_Plan]]) -> Iterator[_Plan]:
    """The first plan of each kind, then the second of each, and so on."""
    while kinds:
        for kind in tuple(kinds):
            if plan := next(kind, None):
                yield plan
            else:
                kinds.remove(kind)


def _gains(start: Line) -> Iterator[_Plan]:
    if won := next(wins(start), None):
        place = won.strides[-1][0]
        yield _Plan(won, Idea.WIN, place)
        return
    places = needed_places(start)
    # A move that earns two cards takes the place of the two that earn one each.
    offered: set[Place] = set()
    for group in (*combinations(places, 2), *combinations(places, 1)):
        new = [place for place in group if place not in offered]
        if new and (line := next(touches(start, group), None)):
            offered.update(group)
            yield _Plan(line, Idea.TOUCH, new[0])


def _denials(position: Position, start: Line) -> Iterator[_Plan]:
    for place, stone in _lying(start):
        rivals = rivals_needing(position, stone)
        if rivals and stone not in start.needs and (line := next(touches(start, (place,)), None)):
            yield _Plan(line, Idea.DENY, place)


def _pots(position: Position, start: Line) -> Iterator[_Plan]:
    for place, stone in _lying(start):
        wanted = stone in start.needs or rivals_needing(position, stone)
        vacant = not (start.own | start.rivals) & POT[place]
        if wanted and vacant and (line := _route(start, place)):
            yield _Plan(line, Idea.TAKE_POT, place, _holding(place))


def _knock_offs(position: Position, start: Line) -> Iterator[_Plan]:
    held = [place for place in PLACES if start.rivals & POT[place]]
    for place in sorted(held, key=lambda place: place not in start.stones):
        rival, stone = start.rival_on(board.pot(place)), start.stone_on(place)
        wanted = (stone or STONE_OF_PLACE[place]) in position.players[rival].needs + start.needs
        if wanted and (line := _route(start, place)):
            yield _Plan(line, Idea.KNOCK_OFF, place, _holding(place))


def _pushes(position: Position, start: Line) -> Iterator[_Plan]:
    for place, stone in _lying(start):
        for rival in rivals_needing(position, stone):
            if line := _push(start, place, rival):
                yield _Plan(line, Idea.PUSH_AWAY, place, _sparing(line, rival))
                break


def _push(start: Line, place: Place, rival: Seat) -> Line | None:
    """One step that beams the rival's piece nearest to the pot off the ways of `place`."""
    pieces = start.sides[rival] & WAYS[place] & ~POT[place]
    distances = board.distances(board.pot(place))
    attacks = [
        (distances[landing], die, origin, landing)
        for die in start.dice
        for origin, landing in bits.walks(start.own, start.rivals, die, pieces)
    ]
    for _, die, origin, landing in sorted(attacks):
        if landing in ON_SMALL_CIRCLE:
            return start.then((die, origin, landing, START))
        if away := bits.fields_of(start.beam_targets(origin, landing) & ~WAYS[place]):
            return start.then((die, origin, landing, max(away, key=pot_distance)))
    return None


def _approaches(start: Line) -> Iterator[_Plan]:
    for place in needed_places(start):
        if not start.own & POT[place] and not _route(start, place):
            nearer = _nearer(start, place, on_pot=False)
            if nearer(line := advance(start, {place: 1}, nearer)):
                yield _Plan(line, Idea.APPROACH, place, nearer)


def _preparations(start: Line) -> Iterator[_Plan]:
    places = [p for p in PLACES if STONE_OF_PLACE[p] in start.needs and p not in start.stones]
    # A stone in the start can only be had by waiting for it, so its places come first.
    on_board = {stone for _, stone in _lying(start)}
    places.sort(key=lambda place: STONE_OF_PLACE[place] in on_board)
    for place, line, holds in _towards(start, places):
        yield _Plan(line, Idea.PREPARE, place, holds)


def _guards(position: Position, start: Line) -> Iterator[_Plan]:
    places = [
        place
        for place in sorted(PLACES, key=lambda place: place not in start.stones)
        if (stone := start.stone_on(place) or STONE_OF_PLACE[place]) not in start.needs
        and rivals_needing(position, stone)
    ]
    for place, line, holds in _towards(start, places):
        yield _Plan(line, Idea.GUARD, place, holds)


def _towards(start: Line, places: list[Place]) -> Iterator[tuple[Place, Line, _Claim]]:
    """Onto each of these pots that is in reach, and then nearer to each of the others."""
    out_of_reach = []
    for place in places:
        if start.own & POT[place]:
            continue
        if line := _route(start, place):
            yield place, line, _holding(place)
        else:
            out_of_reach.append(place)
    for place in out_of_reach:
        nearer = _nearer(start, place, on_pot=True)
        if nearer(line := advance(start, {place: 1}, nearer)):
            yield place, line, nearer


def _route(start: Line, place: Place) -> Line | None:
    """A short way onto a pot that touches nothing and gives up no pot with a stone."""
    kept = start.own & sum(POT[lies] for lies in start.stones if lies)
    lines = islice(routes(start, place, start.dice), 8)
    return next(
        (line for line in lines if line.stones == start.stones and line.own & kept == kept), None
    )


def _lying(start: Line) -> list[tuple[Place, Stone]]:
    """The stones on the board, those that the mover needs first."""
    lying = [(place, stone) for place in PLACES if (stone := start.stone_on(place))]
    return sorted(lying, key=lambda pair: pair[1] not in start.needs)


def _holding(place: Place) -> _Claim:
    return lambda line: bool(line.own & POT[place])


def _sparing(pushed: Line, rival: Seat) -> _Claim:
    return lambda line: line.sides[rival] == pushed.sides[rival]


def _nearer(start: Line, place: Place, *, on_pot: bool) -> _Claim:
    least, before = (0 if on_pot else 1), distance(start, place)
    return lambda line: least <= distance(line, place) < before
