"""A decision's choices in notation: all of them, and what one of them does."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import combinations

from pbem.engine import errors, game, notation, steps
from pbem.engine.events import Answered
from pbem.engine.moves import Answer, Move, Step
from pbem.engine.position import Position
from pbem.engine.state import State
from pbem.engine.turn import Turn


def moves(begun: Turn, most_steps: int) -> Iterator[Move]:
    """One for each position that `begun` can end in, those with fewer steps first."""
    yield begun.move
    reached = {begun.position}
    frontier = {
        (begun.position, dice): begun.move.steps for dice in sorted(begun.spare, key=sorted)
    }
    for steps_left in reversed(range(min(most_steps, len(begun.position.roll)))):
        following: dict[tuple[Position, frozenset[int]], tuple[Step, ...]] = {}
        for (before, dice), taken in frontier.items():
            for die in sorted(dice):
                for step in steps.legal_steps(before, die):
                    after = steps.apply(before, step)
                    if steps_left:
                        following.setdefault((after, dice - {die}), (*taken, step))
                    if after not in reached:
                        reached.add(after)
                        yield Move((*taken, step))
        frontier = following


def answers(state: State) -> Iterator[Answer]:
    assert state.clearing
    fields = state.position.on_ways(state.waiting_for[0], state.clearing.place)
    return (Answer(home) for size in range(len(fields) + 1) for home in combinations(fields, size))


def outcome(state: State, text: str) -> Position:
    """Before anything is rolled. The others' answers to a clearing are secret, and do not count."""
    with read(state, text) as choice:
        if state.clearing is None:
            return game.try_move(state, choice).position
        seat = state.waiting_for[0]
        return game.cleared(state.position, [Answered(seat, game.sent_home(state, seat, choice))])


@contextmanager
def read(state: State, text: str) -> Iterator[Move | Answer]:
    """Whatever the rules refuse within the block becomes a `ValueError` for a programmer."""
    if not isinstance(text, str):
        raise TypeError(f'A move is text, such as "S-210", and not {type(text).__name__}.')
    try:
        if state.end:
            raise errors.UntimelyError(errors.Untimely.GAME_OVER)
        yield notation.read(text, state.position.board)
    except errors.RuleError as error:
        raise ValueError(f"{text[:60]!r} cannot be played: {_cause(error)}.") from error


def _cause(error: errors.RuleError) -> str:
    match error:
        case errors.IllegalStepError(number, step, fault):
            return f"step {number}, {step}, is illegal ({_words(fault.cause.name)})"
        case errors.NotOnWaysError(field, place):
            return f"the seat has no piece on {field} that stands on the ways of place {place}"
        case errors.MalformedError(cause) | errors.UntimelyError(cause):
            return _words(cause.name)
    return repr(error)


def _words(name: str) -> str:
    return name.lower().replace("_", " ")
