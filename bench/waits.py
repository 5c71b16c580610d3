"""How often a four-player game waits for a person, with and without standing orders.

"Points lost" is the chance to win that a player's answers to clearings give away in a game, against
those of `master`. `hold` is given with each move that ends on the pot of a needed stone. It saves
little, because these players take a rival's pot whenever they can.
"""

import sys
from collections import Counter
from dataclasses import dataclass, field
from statistics import fmean

from bench.games import share_won
from bench.measure import verdict
from pbem.engine import game
from pbem.engine.dice import seeded
from pbem.engine.moves import Answer, Move
from pbem.engine.state import State
from pbem.search import holding
from pbem.search.computer import Level, choose_clearing, choose_move
from pbem.search.holding import Wake
from pbem.search.judge import clearings
from pbem.search.judge.judging import installed
from pbem.search.standing_orders import ClearingOrder, StandingOrders
from pbem.services.play.orders import DEFAULT_HOLD

GAMES = 200
PLAYERS = 4
AIM = 0.9
MOST_WAITS, MOST_LOST = 58, 0.01


@dataclass
class Table:
    """`medium` stands in for each person, and every question put to it is one wait."""

    order: ClearingOrder
    hold: bool
    waits: int = 0
    turns: int = 0
    endings: Counter[Wake] = field(default_factory=Counter)
    lost: list[Counter[str]] = field(default_factory=list)
    """For each game, the chance that a player's answers gave away, as the judge sees it."""

    def play(self, seed: str) -> None:
        self.lost.append(Counter())
        dice, holds = seeded(seed), [0] * PLAYERS
        state = game.start(PLAYERS, dice).state
        while not state.end:
            seat = state.waiting_for[0]
            choice = self._answer(state, seat) if state.clearing else self._move(state, holds)
            progress = game.decide(state, seat, choice, dice)
            state = progress.state
            for each in range(PLAYERS):
                wake = holds[each] and holding.disturbance(state.position, each, progress.events)
                if wake:
                    holds[each] = 0
                    self.endings[wake] += 1
        self.turns += state.turn

    def _answer(self, state: State, seat: int) -> Answer:
        asked = state.position, seat, state.clearing.place
        ordered = StandingOrders(self.order).answer(*asked)
        self.waits += ordered is None
        answer = ordered or choose_clearing(*asked, Level.MEDIUM)
        chances = dict(clearings.answers(*asked, installed()))
        lost = chances[choose_clearing(*asked, Level.MASTER)] - chances[answer]
        self.lost[-1]["order" if ordered else "person"] += lost / PLAYERS
        return answer

    def _move(self, state: State, holds: list[int]) -> Move:
        position, seat = state.position, state.position.active
        if holds[seat]:
            held = holding.held_move(position)
            if isinstance(held, Move):
                done = holding.is_done(position, held)
                holds[seat] = 0 if done else holds[seat] - 1
                if not holds[seat]:
                    self.endings[Wake.TOUCHED if done else Wake.EXPIRED] += 1
                return held
            self.endings[held] += 1
        self.waits += 1
        move = choose_move(position, Level.MEDIUM, state.decision)
        # The hold goes with the move that ends on the pot, so giving it is no further wait.
        sits = self.hold and holding.on_needed_pot(game.try_move(state, move).position, seat)
        holds[seat] = DEFAULT_HOLD if sits else 0
        return move


def _played(name: str, table: Table, games: int) -> Table:
    for number in range(games):
        table.play(f"waits-{number}")
    lost, margin = share_won([each.total() for each in table.lost])
    print(
        f"{name:>18}: {table.waits / table.turns:.2f} waits a turn,"
        f" {table.turns / games:.0f} turns and {table.waits / games:.1f} waits a game;"
        f" {lost * 100:.2f} ± {margin * 100:.2f} points lost,"
        f" {fmean(each['order'] for each in table.lost) * 100:.2f} of them by the order"
    )
    return table


def run(games: int = GAMES) -> None:
    print(f"{games} games of {PLAYERS} each. Points lost are of one player's chance to win a game,")
    print("against answering every clearing as master, by the judge and with a 95% interval.")
    _played("always ask", Table(ClearingOrder.ASK, hold=False), games)
    default = _played("always sensible", Table(ClearingOrder.SENSIBLE, hold=False), games)
    lost = fmean(each.total() for each in default.lost)
    print(
        verdict(f"{MOST_WAITS} waits or fewer by default", default.waits / games <= MOST_WAITS),
        verdict(f"under {MOST_LOST * 100:.0f} point lost", lost < MOST_LOST),
    )
    _played("keep", Table(ClearingOrder.KEEP, hold=False), games)
    both = _played("keep and hold", Table(ClearingOrder.KEEP, hold=True), games)
    print(verdict(f"{AIM} or fewer with both", both.waits / both.turns <= AIM))
    shares = (f"{wake} {n / both.endings.total():.0%}" for wake, n in both.endings.most_common())
    print("how holds ended:", ", ".join(shares))


if __name__ == "__main__":
    run(*map(int, sys.argv[1:]))
