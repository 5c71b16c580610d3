"""The master: a wide search, whose best lines are then tried against the next player's answers."""

from collections import Counter
from collections.abc import Iterator
from functools import reduce
from itertools import combinations, islice
from operator import or_

import numpy as np

from pbem.engine import turn
from pbem.engine.position import Position
from pbem.search.bits import DIE_NUMBERS, WAYS
from pbem.search.chances import MOVING_ROLLS
from pbem.search.judge import moves
from pbem.search.judge.judging import Chances, Judge
from pbem.search.judge.layouts import layouts_after, order_of_play
from pbem.search.judge.moves import Weighed
from pbem.search.line import Line
from pbem.search.lookahead import Effort
from pbem.search.routes import reaching_pairs, routes

_EFFORT = Effort(lines=3, steps=24, routes=6)
_CONTENDERS, _CLOSE = 4, 0.02
# The answers are only the forcing ones, so they correct the judge's view and do not replace it.
_TRUST = 0.4
_ROLLS = Counter(tuple(sorted(roll)) for roll in MOVING_ROLLS)
_PAIRS = tuple(combinations(DIE_NUMBERS, 2))


def best(position: Position, judge: Judge) -> Weighed:
    contenders = list(islice(_distinct(moves.search(position, judge, _EFFORT)), _CONTENDERS))
    if len(contenders) == 1:
        return contenders[0]
    return max(
        contenders,
        key=lambda each: (
            (1 - _TRUST) * each.chance + _TRUST * _answered(position, each.line, judge)
        ),
    )


def chances(position: Position, judge: Judge) -> Chances:
    """When the active player is about to play their roll, and plays it as the master would."""
    after = turn.play(position, best(position, judge).line.move).position
    return judge.before_roll(after, position.active + 1)


def _distinct(found: list[Weighed]) -> Iterator[Weighed]:
    """Of lines that are alike wherever a stone lies, the same answers would be found."""
    seen = set()
    for each in found:
        if each.chance < found[0].chance - _CLOSE:
            return
        line = each.line
        contested = reduce(or_, (WAYS[place] for place in line.stones if place), 0)
        key = line.own & contested, line.rivals & contested, line.stones
        if key not in seen:
            seen.add(key)
            yield each


def _answered(position: Position, line: Line, judge: Judge) -> float:
    """The mover's chance once the next player has taken the pot or stone that suits them best."""
    mover = position.active
    after = turn.play(position, line.move).position
    theirs = Position(after.players, after.stones, after.seat_after(mover), after.roll)
    start = Line.begin(theirs)
    answers = [(set[int](), start), *_forcing(start)]
    layouts = layouts_after(theirs, [answer for _, answer in answers])
    distinct = {layout: row for row, layout in enumerate(dict.fromkeys(layouts))}
    weighed = judge.weigh(list(distinct))[[distinct[layout] for layout in layouts]]
    own = weighed[:, order_of_play(theirs, theirs.active + 1).index(mover)]
    ranked = [(answers[row][0], own[row]) for row in np.argsort(-weighed[:, -1], kind="stable")]
    return float(
        sum(
            times * next(chance for dice, chance in ranked if dice.issubset(roll))
            for roll, times in _ROLLS.items()
        )
        / _ROLLS.total()
    )


def _forcing(start: Line) -> Iterator[tuple[set[int], Line]]:
    """Each way onto a pot with a stone in two steps at most, and its touch, with their dice."""
    for place in filter(None, start.stones):
        for pair in sorted(reaching_pairs(start, place, _PAIRS)):
            arrived = next(routes(start._replace(dice=pair), place, pair))
            dice = {die for die, *_ in arrived.strides}
            yield dice, arrived
            if place not in dice and place in arrived.stones:
                yield {*dice, place}, arrived._replace(dice=(place,)).touching(place)
