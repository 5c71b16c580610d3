"""What a move is mainly for: of the ideas that hold for it, the one that changes most."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple

from pbem.engine import board, turn
from pbem.engine.board import PLACES, START, Place
from pbem.engine.position import Position, Seat
from pbem.engine.stones import STONE_OF_PLACE, Stone
from pbem.search import bits
from pbem.search.bits import BESIDE_POT, BIT, POT, SMALL_CIRCLE, WAYS, Bits
from pbem.search.chances import chance
from pbem.search.ideas import Idea
from pbem.search.line import Line
from pbem.search.pull import NEARNESS
from pbem.search.readiness import readiness

# By how many cards a player lacks: what the next one counts for.
_URGENCY = (0.0, 3.0, 1.2, 1.0)
_MAY_APPEAR = 0.25
# The estimate of a chance is rough, so only a clear change in it is claimed.
_CLEAR_CHANGE = 0.15
# Less than this, and "1 in 3" still reads the same.
_TELLING = Fraction(1, 18)
_SHIELD = 0.3


class Purpose(NamedTuple):
    idea: Idea
    place: Place | None = None
    stone: Stone | None = None
    rival: Seat | None = None


_Reason = tuple[float, Purpose]
_REGROUP = Purpose(Idea.REGROUP)


class Purposes:
    """Of the active player's lines from one position."""

    def __init__(self, position: Position) -> None:
        self._position, self._start = position, Line.begin(position)
        self._rivals = {stone: rivals_needing(position, stone) for stone in Stone}
        self._worth = {place: self._worth_of(place) for place in PLACES}
        self._distance = {place: distance(self._start, place) for place in PLACES}

    def of(self, line: Line) -> Purpose:
        if not line.strides:
            return Purpose(Idea.WAIT)
        if touch := self._touch(line):
            return touch
        start = self._start
        moved = line.own ^ start.own | line.rivals ^ start.rivals
        reasons = [
            reason
            for place in PLACES
            if moved & WAYS[place] and line.stone_on(place) is start.stone_on(place)
            for find in (self._attacks, self._advances, self._defences)
            for reason in find(line, place)
        ]
        reasons += self._chances(line)
        ranked = (purpose for _, purpose in sorted(reasons, key=itemgetter(0), reverse=True))
        return next((each for each in ranked if self._is_borne_out(each, line)), _REGROUP)

    def _touch(self, line: Line) -> Purpose | None:
        start = self._start
        touched = [(die, start.stone_on(die)) for die, _, to, _ in line.strides if to == START]
        if not line.needs:
            return Purpose(Idea.WIN, *touched[-1])
        for place, stone in touched:
            if stone in start.needs:
                return Purpose(Idea.TOUCH, place, stone)
        for place, stone in touched:
            for rival in rivals_needing(self._position, stone):
                return Purpose(Idea.DENY, place, stone, rival)
        return None

    def _attacks(self, line: Line, place: Place) -> Iterator[_Reason]:
        lying = line.stone_on(place)
        stone = lying or STONE_OF_PLACE[place]
        for rival, (before, after) in enumerate(zip(self._start.sides, line.sides, strict=True)):
            if (before & WAYS[place]).bit_count() <= (after & WAYS[place]).bit_count():
                continue
            lost = _nearness(before, place) - _nearness(after, place)
            weight = (self._stake(rival, place) + self._stake(self._position.active, place)) * lost
            mattered = lying or before & ~after & SMALL_CIRCLE[place]
            if before & line.own & POT[place]:
                yield 2 * weight, Purpose(Idea.KNOCK_OFF, place, lying, rival)
            elif stone in self._position.players[rival].needs and lost > 0 and mattered:
                yield weight / (1 if lying else 2), Purpose(Idea.PUSH_AWAY, place, stone, rival)

    def _advances(self, line: Line, place: Place) -> Iterator[_Reason]:
        start, lying = self._start, line.stone_on(place)
        if distance(line, place) >= self._distance[place] or start.rivals & line.own & POT[place]:
            return
        if not (line.own & SMALL_CIRCLE[place] or _is_mostly_for(line, place)):
            return
        stone = lying or STONE_OF_PLACE[place]
        rivals = self._rivals[stone]
        weight = self._worth[place] * (_nearness(line.own, place) - _nearness(start.own, place))
        if lying and line.own & POT[place] and (rivals or stone in start.needs):
            yield weight, Purpose(Idea.TAKE_POT, place, stone)
        elif stone in start.needs:
            yield weight, Purpose(Idea.APPROACH if lying else Idea.PREPARE, place, stone)
        elif rivals:
            yield weight, Purpose(Idea.GUARD, place, stone, rivals[0])

    def _defences(self, line: Line, place: Place) -> Iterator[_Reason]:
        start = self._start
        if not start.own & line.own & POT[place]:
            return
        shields = [(each.own & BESIDE_POT[place]).bit_count() for each in (start, line)]
        relief = _nearness(start.rivals, place) - _nearness(line.rivals, place)
        driven_off = start.rivals & ~line.rivals & SMALL_CIRCLE[place] and relief > 0
        if shields[1] > shields[0] or driven_off:
            stone = line.stone_on(place) or STONE_OF_PLACE[place]
            if (weight := self._worth[place] * (_SHIELD * (shields[1] - shields[0]) + relief)) > 0:
                yield weight, Purpose(Idea.SECURE, place, stone)

    def _is_borne_out(self, purpose: Purpose, line: Line) -> bool:
        """What rests on the estimate is checked by the exact count, which the reader is told."""
        if purpose.idea not in (Idea.BLOCK, Idea.GET_READY):
            return True
        assert purpose.place
        before, after = self._position, turn.play(self._position, line.move).position
        seat = before.active if purpose.rival is None else purpose.rival
        change = chance(after, seat, purpose.place) - chance(before, seat, purpose.place)
        return (change if purpose.rival is None else -change) >= _TELLING

    def _chances(self, line: Line) -> Iterator[_Reason]:
        """What beams and blocks change, though no piece is nearer."""
        mover = self._position.active
        for seat, before in self._ready.items():
            after = _readiness(line, seat, mover)
            for place in filter(None, line.stones):
                stone, change = line.stone_on(place), after[place - 1] - before[place - 1]
                if stone not in self._position.players[seat].needs:
                    continue
                weight = self._stake(seat, place) * abs(change) / 2
                if seat != mover and change < -_CLEAR_CHANGE:
                    yield weight, Purpose(Idea.BLOCK, place, stone, seat)
                elif seat == mover and change > _CLEAR_CHANGE:
                    nearer = distance(line, place) < self._distance[place]
                    yield from [] if nearer else [(weight, Purpose(Idea.GET_READY, place, stone))]

    @cached_property
    def _ready(self) -> dict[Seat, list[float]]:
        mover = self._position.active
        ready = {seat: _readiness(self._start, seat, mover) for seat in self._position.seats}
        lying = list(filter(None, self._start.stones))
        return {
            seat: each
            for seat, each in ready.items()
            if seat == mover or any(each[place - 1] > _CLEAR_CHANGE for place in lying)
        }

    def _worth_of(self, place: Place) -> float:
        """Of its pot to the mover: for their own touch, and for keeping a rival from theirs."""
        stone = self._start.stone_on(place) or STONE_OF_PLACE[place]
        denied = sum(self._stake(each, place) for each in self._rivals[stone][:1])
        return self._stake(self._position.active, place) + denied / 2

    def _stake(self, seat: Seat, place: Place) -> float:
        needs, lying = self._position.players[seat].needs, self._start.stone_on(place)
        wanted = lying in needs if lying else _MAY_APPEAR * (STONE_OF_PLACE[place] in needs)
        return _URGENCY[len(needs)] * wanted


def rivals_needing(position: Position, stone: Stone | None) -> list[Seat]:
    """Those nearest to winning first."""
    needs = {seat: position.players[seat].needs for seat in position.seats}
    rivals = [seat for seat in needs if seat != position.active and stone in needs[seat]]
    return sorted(rivals, key=lambda seat: len(needs[seat]))


def distance(line: Line, place: Place) -> int:
    """From the mover's nearest piece to the pot."""
    pot = board.pot(place)
    distances = board.distances(pot)
    return min(
        distances[field] if BIT[field] else board.distances(START)[pot]
        for field in bits.origins(line.own)
    )


def _is_mostly_for(line: Line, place: Place) -> bool:
    """A spare die that leaves a piece far from a pot is not what a move is about."""
    ends = (BIT[landing] | BIT[beam or START] for _, _, landing, beam in line.strides)
    return 2 * sum(bool(end & WAYS[place]) for end in ends) > len(line.strides)


def _nearness(side: Bits, place: Place) -> float:
    return max((NEARNESS[field] for field in bits.fields_of(side & WAYS[place])), default=0.0)


def _readiness(line: Line, seat: Seat, mover: Seat) -> list[float]:
    side = line.own if seat == mover else line.sides[seat]
    return readiness(side, (line.own | line.rivals) ^ side)
