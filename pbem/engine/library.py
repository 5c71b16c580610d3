"""A game for those who write a program that plays. docs/library.md is its manual."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from pbem.engine import choices, game, position_json
from pbem.engine.board import RULE_SET
from pbem.engine.dice import as_double, seeded
from pbem.engine.errors import UntimelyError
from pbem.engine.position import MAX_PLAYERS, MIN_PLAYERS, Position
from pbem.engine.state import Clearing, State


@dataclass(frozen=True, slots=True)
class Game:
    """A game that waits for a decision, or is over. It never changes: `play` gives a new one."""

    state: State
    seed: str

    @classmethod
    def start(cls, players: int, seed: int | str) -> "Game":
        """The same seed gives the same dice."""
        try:
            return cls(game.start(players, seeded(str(seed))).state, str(seed))
        except UntimelyError:
            limits = f"{MIN_PLAYERS} to {MAX_PLAYERS}"
            raise ValueError(f"A game has {limits} players, not {players}.") from None

    @classmethod
    def from_json(cls, data: Mapping[str, Any], seed: int | str = 0) -> "Game":
        """From a decision or a game of the API, or a position. `seed` gives the rolls to come."""
        if not isinstance(data, Mapping):
            raise TypeError(f"This takes JSON that has been parsed, not {type(data).__name__}.")
        told = data.get("game", data)
        if told.get("rule_set", RULE_SET) != RULE_SET:
            raise ValueError(f"This version knows only the rule set {RULE_SET}.")
        if (phase := told.get("phase", "move")) not in ("move", "clear"):
            raise ValueError(f"The game waits for no decision: its phase is {phase!r}.")
        position = position_json.load(told.get("position", told), clearing=phase == "clear")
        clearing = _clearing(position, told, data.get("seat")) if phase == "clear" else None
        return cls(State(position, rolls=0, turn=1, decision=1, clearing=clearing), str(seed))

    @property
    def phase(self) -> str:
        """One of "move", "clear" and "over"."""
        return self.state.phase.value

    @property
    def seat(self) -> int | None:
        """Who decides next. In a clearing, the seats answer one after another."""
        return next(iter(self.state.waiting_for), None)

    @property
    def winner(self) -> int | None:
        return self.state.end.winner if self.state.end else None

    @property
    def position(self) -> dict[str, Any]:
        return position_json.dump(self.state.position)

    def moves(self, begun: str = "", steps: int = 3) -> Iterator[str]:
        """One legal move for each position that can result, or all answers to a clearing.

        They are made as they are asked for, the shorter first, since a roll can have tens of
        thousands. Only those come that go on from the move `begun`, by `steps` steps at most.
        """
        if self.state.end:
            return iter(())
        if self.state.clearing:
            if begun:
                raise ValueError("An answer to a clearing has no steps to go on from.")
            return map(str, choices.answers(self.state))
        with choices.read(self.state, begun or "pass") as move:
            return map(str, choices.moves(game.try_move(self.state, move), steps))

    def position_after(self, move: str) -> dict[str, Any]:
        """What a move or an answer leaves, before anything is rolled."""
        return position_json.dump(choices.outcome(self.state, move))

    def play(self, move: str) -> "Game":
        """Plays a move or an answer for `seat`, and rolls on until somebody has to decide."""
        with choices.read(self.state, move) as choice:
            seat = self.state.waiting_for[0]
            progress = game.decide(self.state, seat, choice, seeded(self.seed))
        return replace(self, state=progress.state)


def _clearing(position: Position, told: Mapping[str, Any], first: object) -> Clearing:
    double = as_double(position.roll)
    assert double
    concerned = [seat for seat in position.seats if position.on_ways(seat, double.clearing)]
    waiting = [seat for seat in concerned if seat in told.get("waiting_for", concerned)]
    if not waiting or first not in (None, *waiting):
        raise ValueError(f"The seat has nothing to answer for the ways of {double.clearing}.")
    return Clearing(double.clearing, tuple(sorted(waiting, key=lambda seat: seat != first)))
