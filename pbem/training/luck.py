"""How much a roll was worth, by a measure whose mean over all rolls is exactly zero.

Taking it off a game's result leaves the result true on average, and removes most of its noise.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from pbem.engine.board import PLACES, START, Place, pot
from pbem.engine.dice import ROLLS, Roll, as_double
from pbem.engine.position import Position
from pbem.engine.stones import STONE_OF_PLACE
from pbem.search.chances import MOVING_ROLLS, touching_rolls
from pbem.search.judge.judging import Judge
from pbem.search.judge.layouts import Layout, layout, order_of_play

# Each of the nine doubles' effects is as likely as any other.
_DOUBLES = 1 - len(MOVING_ROLLS) / len(ROLLS)

_Touchable = dict[Place, tuple[Roll, ...]]


def of_rolls(rolled: Sequence[Position], judge: Judge) -> NDArray[np.float64]:
    """By roll and seat. A position holds the roller and the roll, but not what a double does."""
    touchable = list(map(_touchable, rolled))
    layouts = list(map(_possibilities, rolled, touchable))
    weighed = judge.weigh([each for some in layouts for each in some])
    parts = np.split(weighed, np.cumsum(list(map(len, layouts)))[:-1])
    return np.array(list(map(_luck, rolled, touchable, parts)))


def _touchable(before: Position) -> _Touchable:
    return {
        place: rolls
        for stone in before.mover.needs
        if (place := before.place_of(stone))
        and (rolls := touching_rolls(before, before.active, place))
    }


def _possibilities(before: Position, touchable: _Touchable) -> list[Layout]:
    """After each double; as it stands; after a pass; and after each touch."""
    now, onward = order_of_play(before, before.active), order_of_play(before, before.active + 1)
    return [
        *(layout(before.with_stone(STONE_OF_PLACE[place], place), now) for place in PLACES),
        layout(before, now),
        layout(before, onward),
        *(layout(_touched(before, place), onward) for place in touchable),
    ]


def _luck(
    before: Position, touchable: _Touchable, weighed: NDArray[np.float64]
) -> NDArray[np.float64]:
    now, onward = order_of_play(before, before.active), order_of_play(before, before.active + 1)
    *doubles, expected = weighed[: len(PLACES) + 1, np.argsort(now)]
    passed, *touched = weighed[len(PLACES) + 1 :, np.argsort(onward)]

    if double := as_double(before.roll):
        return np.asarray(doubles[double.place - 1] - expected)
    luck = (expected - np.mean(doubles, axis=0)) * _DOUBLES / (1 - _DOUBLES)
    for rolls, after in zip(touchable.values(), touched, strict=True):
        luck += ((before.roll in rolls) - len(rolls) / len(MOVING_ROLLS)) * (after - passed)
    return np.asarray(luck)


def _touched(position: Position, place: Place) -> Position:
    """Roughly: how the piece came to the pot is left out."""
    stone = position.stone_on(place)
    assert stone
    players = tuple(
        player.moved(pot(place), START) if pot(place) in player.fields else player
        for player in position.players
    )
    position = replace(position, players=players).with_stone(stone, None)
    return position.with_player(position.active, position.mover.with_card(stone))
