"""The judge, for those who write a program that plays. docs/library.md is its manual."""

from collections.abc import Iterable

from pbem.engine import Game, choices
from pbem.search.judge.judging import installed
from pbem.search.judge.layouts import layout, order_of_play


def winning_chances(game: Game, moves: Iterable[str]) -> dict[str, float]:
    """For each move or answer, the chance to win that it leaves `game.seat`, from 0 to 1."""
    if isinstance(moves, str):
        raise TypeError(f"This takes several moves, such as [{moves[:60]!r}].")
    state = game.state
    # After a clearing, the same seat rolls again.
    order = order_of_play(state.position, state.position.active + (state.clearing is None))
    after = {move: layout(choices.outcome(state, move), order) for move in moves}
    if not after:
        return {}
    chances = installed().weigh(list(after.values()))[:, order.index(state.waiting_for[0])]
    return dict(zip(after, chances.tolist(), strict=True))
