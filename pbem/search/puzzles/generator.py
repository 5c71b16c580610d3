"""The daily puzzle: random positions are drawn until one takes some thought."""

import random
from datetime import date

from pbem.engine import board
from pbem.engine.board import PLACES, Place
from pbem.engine.position import Position
from pbem.search.chances import MOVING_ROLLS
from pbem.search.line import Line
from pbem.search.puzzles.collection import arranged
from pbem.search.puzzles.puzzle import Aim, Goal, Puzzle
from pbem.search.touch import touches


def daily(day: date) -> Puzzle:
    """A touch that takes all three dice, and cannot be had without beaming an own piece."""
    rng = random.Random(day.toordinal())
    while True:
        place = rng.choice(PLACES)
        position = _scattered(place, rng)
        solutions = list(touches(Line.begin(position), (place,)))
        if solutions and all(_takes_thought(line, position) for line in solutions):
            goal = Goal(Aim.TOUCH, places=(place,))
            return Puzzle(f"daily-{day.isoformat()}", position, goal, solutions[0].move)


def _scattered(place: Place, rng: random.Random) -> Position:
    near = rng.sample(sorted(board.WAYS[place]), 6)
    far = rng.sample(sorted(board.FIELDS - board.WAYS[place]), 6)
    roll = rng.choice([roll for roll in MOVING_ROLLS if place in roll])
    return arranged(roll, (*near[:2], *far[:4]), (*near[2:], *far[4:]), (place,))


def _takes_thought(line: Line, position: Position) -> bool:
    rival = position.players[1].fields
    beamed = [landing for _, _, landing, beam in line.strides if beam is not None]
    return not line.dice and any(field not in rival for field in beamed)
