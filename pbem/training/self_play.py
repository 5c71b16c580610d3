"""Games between judges, kept as the position before each roll."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from pbem.engine import events, game, turn
from pbem.engine.dice import seeded
from pbem.engine.moves import Move
from pbem.engine.position import Position, Seat
from pbem.engine.state import State
from pbem.search.computer import Level, choose_move
from pbem.search.judge import clearings, moves
from pbem.search.judge.judging import Judge
from pbem.search.judge.layouts import Layout, layout, order_of_play
from pbem.search.lookahead import Effort
from pbem.training import luck

_EFFORT = Effort(lines=1, steps=10, routes=3)
# People make moves that the judge never would, and it must know what they lead to.
_CASUAL_MOVES = 0.04
_MOST_TURNS = 400

BySeat = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class Played:
    """The last layout is the end of the game."""

    layouts: list[Layout]
    rollers: NDArray[np.int64]
    luck: BySeat
    """A row for each layout but the last: what chance did between it and the next."""
    winner: Seat | None


def play(tables: Sequence[tuple[Sequence[Judge], str]], umpire: Judge) -> list[Played]:
    """Games of one size, each with its seed, side by side. The umpire measures the luck."""
    games = [_Game(table, seed) for table, seed in tables]
    judges = dict.fromkeys(judge for table, _ in tables for judge in table)
    while any(each.mover for each in games):
        for judge in judges:
            waiting = [each for each in games if each.mover is judge]
            found = moves.search_all([each.state.position for each in waiting], judge, _EFFORT)
            for each, lines in zip(waiting, found, strict=True):
                each.move(lines[0].line.move, umpire)
    return [each.played(umpire) for each in games]


class _Game:
    def __init__(self, table: Sequence[Judge], seed: str) -> None:
        self._table, self._dice, self._rng = table, seeded(seed), random.Random(seed)
        self._rolled: list[Position] = []
        self._slips: dict[int, BySeat] = {}
        opening = game.start(len(table), self._dice)
        placed = next(each for each in opening.events if isinstance(each, events.StonesPlaced))
        self._follow(replace(opening.state.position, stones=placed.places), opening)

    @property
    def mover(self) -> Judge | None:
        over = self.state.end or self.state.turn > _MOST_TURNS
        return None if over else self._table[self.state.position.active]

    def move(self, move: Move, umpire: Judge) -> None:
        before = self.state.position
        after = turn.play(before, move).position
        if self._rng.random() < _CASUAL_MOVES:
            move = choose_move(before, Level.EASY, self._rng.getrandbits(32))
            best, after = after, turn.play(before, move).position
            # To the judge, a slip that it was made to commit is bad luck.
            left, kept = (umpire.before_roll(each, before.active + 1) for each in (after, best))
            self._slips[len(self._rolled) - 1] = np.subtract(left, kept)
        self._follow(after, game.decide(self.state, before.active, move, self._dice))

    def played(self, umpire: Judge) -> Played:
        end = self.state.end
        kept = [*self._rolled, self.state.position] if end else self._rolled
        lucks = luck.of_rolls(self._rolled, umpire)
        for roll, slip in self._slips.items():
            lucks[roll] += slip
        return Played(
            [layout(each, order_of_play(each, each.active)) for each in kept],
            np.array([each.active for each in kept]),
            lucks[: len(kept) - 1],
            end.winner if end else None,
        )

    def _follow(self, position: Position, progress: game.Progress) -> None:
        """Notes the position at each roll, and answers clearings, until a move is due."""
        for event in progress.events:
            if isinstance(event, events.Cleared):
                position = game.cleared(position, event.answers)
            elif isinstance(event, events.StoneMoved):
                position = position.with_stone(event.stone, event.place)
            elif isinstance(event, events.Rolled) and event.purpose is events.Purpose.TURN:
                position = replace(position, active=event.seat, roll=event.roll)
                self._rolled.append(position)
        self.state: State = progress.state
        if clearing := self.state.clearing:
            seat = clearing.waiting_for[0]
            best = clearings.answers(position, seat, clearing.place, self._table[seat])[0]
            self._follow(position, game.decide(self.state, seat, best.answer, self._dice))
