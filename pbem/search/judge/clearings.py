"""What the judge makes of the answers to a clearing."""

from itertools import combinations
from typing import NamedTuple

from pbem.engine import game
from pbem.engine.board import Place, distances, pot
from pbem.engine.events import Answered
from pbem.engine.moves import Answer
from pbem.engine.position import Position, Seat
from pbem.search.judge.judging import Judge
from pbem.search.judge.layouts import layout, order_of_play

# The judge cannot tell answers apart that lie closer than this.
_ALIKE = 0.001
_CLEAR_LEAD = 0.01


class WeighedAnswer(NamedTuple):
    answer: Answer
    chance: float


class Sensible(NamedTuple):
    answer: Answer
    real_choice: bool
    """Whether much is at stake, and yet the answer is not clearly the best."""


def sensible(position: Position, seat: Seat, place: Place, judge: Judge) -> Sensible:
    """Of answers that are as good as each other, the one that sends fewest pieces home."""
    weighed = answers(position, seat, place, judge)
    best = weighed[0].chance
    good = (each.answer for each in weighed if each.chance > best - _ALIKE)
    answer = min(good, key=lambda each: len(each.fields))
    stone = position.stone_on(place)
    decides = any(position.players[each].needs == (stone,) for each in position.seats)
    nearest = min(position.on_ways(seat, place), key=distances(pot(place)).__getitem__, default=0)
    close = (each.answer for each in weighed if each.chance > best - _CLEAR_LEAD)
    return Sensible(answer, decides and len({nearest in each.fields for each in close}) > 1)


def answers(position: Position, seat: Seat, place: Place, judge: Judge) -> list[WeighedAnswer]:
    """Every answer, with the best first. The others' answers are secret, so their pieces stay."""
    fields = position.on_ways(seat, place)
    choices = [home for size in range(len(fields) + 1) for home in combinations(fields, size)]
    order = order_of_play(position, position.active)
    after = [layout(game.cleared(position, [Answered(seat, home)]), order) for home in choices]
    chances = judge.weigh(after)[:, order.index(seat)].tolist()
    weighed = map(WeighedAnswer, map(Answer, choices), chances)
    return sorted(weighed, key=lambda each: each.chance, reverse=True)
