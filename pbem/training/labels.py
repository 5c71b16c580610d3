"""What the judge should have said of each position, in the light of how its game went on."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pbem.search.judge.judging import Judge
from pbem.search.judge.layouts import Layout
from pbem.training.self_play import Played

# TD(λ): this much of a label comes from the next label, and the rest from the judge's own view.
_LOOKING_ON = 0.6


@dataclass(frozen=True, slots=True)
class Lesson:
    """Positions of one table size, and their chances in order of play."""

    layouts: list[Layout]
    chances: NDArray[np.float32]


def label(games: Sequence[Played], judge: Judge) -> Lesson:
    """For games of one table size."""
    views = judge.weigh([each for played in games for each in played.layouts])
    ends = np.cumsum([len(played.layouts) for played in games])
    labels = [_labels(*each) for each in zip(games, np.split(views, ends[:-1]), strict=True)]
    layouts = [each for played in games for each in played.layouts[:-1]]
    return Lesson(layouts, np.concatenate(labels, dtype=np.float32))


def _labels(played: Played, views: NDArray[np.float64]) -> NDArray[np.float64]:
    players = views.shape[1]
    seats = (np.arange(players) + played.rollers[:, None]) % players
    by_seat = np.take_along_axis(views, seats.argsort(axis=1), axis=1)
    labels = by_seat.copy()
    for at in reversed(range(len(played.luck))):
        onward = _LOOKING_ON * labels[at + 1] + (1 - _LOOKING_ON) * by_seat[at + 1]
        labels[at] = onward - played.luck[at]
    return np.take_along_axis(labels, seats, axis=1)[:-1]
