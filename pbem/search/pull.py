"""A quick opinion on steps: how much nearer they bring pieces to the pots that matter."""

from collections.abc import Callable, Iterator, Mapping
from itertools import combinations
from operator import itemgetter

from pbem.engine import board
from pbem.engine.board import FIELDS, ON_SMALL_CIRCLE, PLACES, START, Field, Place
from pbem.engine.position import PIECES
from pbem.engine.stones import STONE_OF_PLACE
from pbem.search import bits
from pbem.search.bits import BIT, EVERYWHERE
from pbem.search.line import Line, Stride
from pbem.search.routes import pot_distance

Interest = Mapping[Place, float]
Option = tuple[float, tuple[Stride, ...]]
"""One or two steps, after what they gain."""

# What a place counts for while a needed stone may appear there; one that lies there counts 1.
_MAY_APPEAR = 0.25
# A second piece at a place adds this share of what it would be worth alone.
_SUPPORT = 0.15
_GATES_AND_POTS = sum(bits.GATE.values()) | sum(bits.POT.values())


def _nearness(field: Field) -> float:
    distance = pot_distance(field)
    if field in ON_SMALL_CIRCLE:
        return {0: 1.0, 1: 0.8}.get(distance, 0.6 - 0.01 * distance)
    return 0.02 * (17 - distance)  # The start is 17 fields from every pot.


NEARNESS: dict[Field, float] = {START: 0.0} | {field: _nearness(field) for field in FIELDS}


def own_interest(line: Line) -> dict[Place, float]:
    """The places where a stone that the mover needs lies or may appear."""
    return {
        place: (line.stone_on(place) in line.needs)
        + _MAY_APPEAR * (STONE_OF_PLACE[place] in line.needs)
        for place in PLACES
    }


class Pull:
    """Rates the next steps of one line. `threat` is the interest in driving rivals off."""

    def __init__(self, line: Line, interest: Interest, threat: Interest) -> None:
        self._line = line
        # Indexed by place, where 0 is the start's.
        self._interest = [interest.get(place, 0.0) for place in range(10)]
        self._threat = [threat.get(place, 0.0) for place in range(10)]
        self._leader = [START] * 10
        self._runner_up = [START] * 10
        for field in sorted(bits.fields_of(line.own), key=NEARNESS.__getitem__):
            place = board.place_of(field)
            self._runner_up[place], self._leader[place] = self._leader[place], field
        self._loss = {field: self._worth(field, field) for field in bits.origins(line.own)}

    def steps(self, die: int, beams: int = 1) -> Iterator[Option]:
        """Every walk with `die`; one that lands on a piece comes with its best `beams` targets."""
        line = self._line
        for origin, landing in dict.fromkeys(bits.walks(line.own, line.rivals, die, EVERYWHERE)):
            if line.own & BIT[landing]:
                # The landing stays occupied, so in effect the walker goes to the beam's target.
                targets = bits.fields_of(line.beam_targets(origin, landing) & ~BIT[origin])
                rated = sorted([(self._gain(origin, target), target) for target in targets])
                for gain, target in rated[-beams:]:
                    yield gain, ((die, origin, landing, target),)
            elif line.rivals & BIT[landing]:
                yield from self._attack(die, origin, landing)
            else:
                yield self._gain(origin, landing), ((die, origin, landing, None),)

    def meetings(self) -> Iterator[Option]:
        """Two pieces go to one field and the second beams the first on.

        The first of these steps gains nothing, so rating steps one by one would overlook them.
        """
        line = self._line
        free = EVERYWHERE & ~(line.own | line.rivals)
        comers = {
            die: {to: origin for origin, to in bits.walks(line.own, line.rivals, die, free)}
            for die in line.dice
        }
        reserve = PIECES - line.own.bit_count()
        for first, second in combinations(line.dice, 2):
            for field in sorted(comers[first].keys() & comers[second].keys()):
                one, other = comers[first][field], comers[second][field]
                if one == other and (one != START or reserve < 2):
                    continue
                stays = line.own & ~(BIT[one] | BIT[other]) | BIT[field]
                targets = bits.around(stays) | bits.CIRCLES[field] & _GATES_AND_POTS
                targets &= free & ~BIT[field]
                if targets:
                    gain, target = max((self._gain(one, to), to) for to in bits.fields_of(targets))
                    strides = (first, one, field, None), (second, other, field, target)
                    yield gain + self._gain(other, field), strides

    def _attack(self, die: int, origin: Field, landing: Field) -> Iterator[Option]:
        targets: tuple[Field, ...] = (START,)
        if landing not in ON_SMALL_CIRCLE:
            targets = bits.fields_of(self._line.beam_targets(origin, landing))
        if targets:
            target = min(targets, key=lambda field: (self._danger(field), NEARNESS[field]))
            gain = self._gain(origin, landing) + self._danger(landing) - self._danger(target)
            yield gain, ((die, origin, landing, target),)

    def _danger(self, field: Field) -> float:
        return self._threat[field // 100] * NEARNESS[field]

    def _gain(self, origin: Field, target: Field) -> float:
        return self._worth(origin, target) - self._loss[origin]

    def _worth(self, piece: Field, field: Field) -> float:
        """What the piece that now stands on `piece` adds to the others if it is on `field`."""
        place = field // 100
        best = self._runner_up[place] if piece == self._leader[place] else self._leader[place]
        nearness = NEARNESS[field]
        lead = nearness - NEARNESS[best]
        return self._interest[place] * (_SUPPORT * nearness + (lead if lead > 0 else 0))


def follow(line: Line, strides: tuple[Stride, ...]) -> Line:
    for stride in strides:
        line = line.then(stride)
    return line


def advance(
    line: Line, interest: Interest, allowed: Callable[[Line], bool] = lambda line: True
) -> Line:
    """Spend the dice that are left, each time on the allowed step that gains most, if any does."""
    while line.dice and line.needs:
        pull = Pull(line, interest, threat={})
        options = [option for die in line.dice for option in pull.steps(die)]
        if len(line.dice) > 1:
            options += pull.meetings()
        options.sort(key=itemgetter(0), reverse=True)
        gaining = (follow(line, strides) for gain, strides in options if gain > 1e-9)
        onward = next(filter(allowed, gaining), None)
        if onward is None:
            break
        line = onward
    return line
