"""The computer players. The same arguments give the same answer, in any process."""

import random
from enum import StrEnum

from pbem.engine.board import Place
from pbem.engine.moves import KEEP, PASS, Answer, Move, Touch
from pbem.engine.position import Position, Seat
from pbem.search.evaluation import Weights
from pbem.search.greedy import greedy_line
from pbem.search.ideas import Idea
from pbem.search.judge import clearings, master
from pbem.search.judge.judging import installed
from pbem.search.line import Line
from pbem.search.lookahead import Effort, best_line, best_to_clear
from pbem.search.plans import planned
from pbem.search.pull import own_interest


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    STRONG = "strong"
    MASTER = "master"


def choose_move(position: Position, level: Level, seed: int) -> Move:
    """The active player's move. `seed` settles what the level leaves to chance."""
    rng = random.Random(seed)
    match level:
        case Level.EASY:
            return _casual_move(position, rng)
        case Level.MEDIUM:
            return greedy_line(position, rng).move
        case Level.STRONG:
            return best_line(position, Weights(), Effort()).move
        case Level.MASTER:
            return master.best(position, installed()).line.move


def choose_clearing(position: Position, seat: Seat, place: Place, level: Level) -> Answer:
    """The answer of `seat` when the ways of `place` may be cleared, after the stone has moved."""
    match level:
        case Level.EASY:
            return KEEP
        case Level.MEDIUM:
            wanted = own_interest(Line.begin(position, seat))[place]
            return KEEP if wanted else Answer(position.players[seat].on_ways(place))
        case Level.STRONG:
            return best_to_clear(position, seat, place, Weights())
        case Level.MASTER:
            return clearings.sensible(position, seat, place, installed()).answer


def _casual_move(position: Position, rng: random.Random) -> Move:
    """Any plan. Only a card that lies ready at its feet is never overlooked."""
    plans = planned(position)
    for line, idea in plans:
        if idea in (Idea.WIN, Idea.TOUCH) and isinstance(line.move.steps[0], Touch):
            return line.move
    return rng.choice(plans).line.move if plans else PASS
