"""How often a four-player game waits for a person, with and without standing orders."""

from collections import Counter
from dataclasses import dataclass, field

from bench.measure import verdict
from pbem.engine import game
from pbem.engine.dice import seeded
from pbem.engine.moves import KEEP, Answer, Move
from pbem.engine.state import State
from pbem.search import holding
from pbem.search.computer import Level, choose_clearing, choose_move
from pbem.search.holding import Wake
from pbem.services.play.orders import DEFAULT_HOLD

GAMES = 200
PLAYERS = 4
AIM = 0.9


@dataclass
class Table:
    """`medium` stands in for each person, and every question put to it is one wait."""

    keep: bool
    hold: bool
    waits: int = 0
    turns: int = 0
    endings: Counter[Wake] = field(default_factory=Counter)

    def play(self, seed: str) -> None:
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
        if self.keep:
            return KEEP
        self.waits += 1
        return choose_clearing(state.position, seat, state.clearing.place, Level.MEDIUM)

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


def run() -> None:
    print(f"{GAMES} games of {PLAYERS} each")
    orders = {"no orders": (False, False), "keep": (True, False), "keep and hold": (True, True)}
    for name, (keep, hold) in orders.items():
        table = Table(keep, hold)
        for number in range(GAMES):
            table.play(f"waits-{number}")
        print(
            f"{name:>14}: {table.waits / table.turns:.2f} waits a turn,"
            f" {table.turns / GAMES:.0f} turns and {table.waits / GAMES:.0f} waits a game"
        )
    print(verdict(f"{AIM} or fewer with both", table.waits / table.turns <= AIM))
    shares = (f"{wake} {n / table.endings.total():.0%}" for wake, n in table.endings.most_common())
    print("how holds ended:", ", ".join(shares))
