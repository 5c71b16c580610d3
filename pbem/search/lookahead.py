"""The strong player: a beam search over its own dice, judged by everybody's next chances."""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import nlargest
from itertools import combinations, islice
from operator import itemgetter

from pbem.engine.board import Field, Place
from pbem.engine.moves import Answer
from pbem.engine.position import Position, Seat
from pbem.search.bits import BIT, POT
from pbem.search.evaluation import Judge, Weights
from pbem.search.line import Line
from pbem.search.pull import Pull, follow
from pbem.search.routes import routes
from pbem.search.touch import touches, wins


@dataclass(frozen=True, slots=True)
class Effort:
    """These counts bound the work, so that an answer never depends on the machine's speed."""

    lines: int = 2
    """Followed up for each set of dice that can be left."""
    steps: int = 10
    """Judged for each die of such a line."""
    routes: int = 4
    """Judged for each touch, and each pot with a stone."""


def best_line(position: Position, weights: Weights, effort: Effort) -> Line:
    start = Line.begin(position)
    if won := next(wins(start), None):
        return won
    judge = Judge(position, position.active, position.seat_after(position.active), weights)
    # Lines compete only with those that have the same dice left, as a die still to come is
    # worth more than the judge can see.
    judged = {start.dice: {start.outcome: (judge.value(start), start)}}
    for left in (3, 2, 1):
        for dice in combinations(start.dice, left):
            for _, line in nlargest(effort.lines, judged.get(dice, {}).values(), itemgetter(0)):
                for onward in continuations(line, judge, effort):
                    peers = judged.setdefault(onward.dice, {})
                    if onward.outcome not in peers:
                        peers[onward.outcome] = judge.value(onward), onward
    return max((each for peers in judged.values() for each in peers.values()), key=itemgetter(0))[1]


def continuations(line: Line, judge: Judge, effort: Effort) -> Iterator[Line]:
    stakes = judge.stakes(line)
    lying = tuple(place for place in line.stones if place in stakes)
    for group in (*combinations(lying, 1), *combinations(lying, 2)):
        yield from islice(touches(line, group), effort.routes)
    for place in lying:
        if not line.own & POT[place]:
            yield from islice(routes(line, place, line.dice), effort.routes)

    contested = {place: max(0, *each) - min(0, *each) for place, each in stakes.items()}
    pull = Pull(line, interest=contested, threat=contested)
    menus = [pull.steps(die, beams=3) for die in line.dice]
    if len(line.dice) > 1:
        menus.append(pull.meetings())
    for options in menus:
        for _, strides in nlargest(effort.steps, options, itemgetter(0)):
            yield follow(line, strides)


def best_to_clear(position: Position, seat: Seat, place: Place, weights: Weights) -> Answer:
    """Sends pieces home one by one, for as long as that improves the position."""
    # The roller moves next, unless they have resigned since.
    first = position.seat_after(position.active) if position.mover.out else position.active
    judge = Judge(position, seat, first, weights)
    line = Line.begin(position, seat)
    staying, home = list(position.players[seat].on_ways(place)), []
    while staying:
        value, field = max((judge.value(_lifted(line, field)), field) for field in staying)
        if value <= judge.value(line):
            break
        line = _lifted(line, field)
        staying.remove(field)
        home.append(field)
    return Answer(tuple(sorted(home)))


def _lifted(line: Line, field: Field) -> Line:
    return line._replace(own=line.own ^ BIT[field])
