"""Whether those to whom the judge gives a chance win that often.

Everybody takes the first suggestion. After each move, each seat's chance goes into one of ten bins.
Intervals take a game as the unit. The count of cards says how often the same cards won in these
very games, which flatters it.
"""

import sys
from functools import partial

import numpy as np

from bench.games import in_parallel
from bench.measure import verdict
from harness.contestants import Contestant, states
from pbem.engine import turn
from pbem.search.computer import Level
from pbem.search.judge.judging import installed
from pbem.search.suggestions import suggest

GAMES = {2: 1400, 4: 800}
BINS, AIM = 10, 0.03


def _game(players: int, number: int) -> np.ndarray:
    """A row for each seat after each move: its chance, whether it won, and the count of cards."""
    left = []

    def first_suggestion(position, _seed):
        move = suggest(position)[0].move
        left.append(turn.play(position, move).position)
        return move

    table = [Contestant(first_suggestion, Contestant.of(Level.MASTER).clearing)] * players
    *_, final = states(table, f"calibration-{players}-{number}")
    rows = []
    for position in left[:-1]:  # The last is won, and takes no judge.
        lacking = [len(player.needs) for player in position.players]
        for seat, chance in enumerate(installed().before_roll(position, position.active + 1)):
            cards = [lacking[seat], *sorted(lacking[:seat] + lacking[seat + 1 :])]
            rows.append((chance, final.end.winner == seat, int("".join(map(str, cards))), number))
    return np.array(rows)


def _report(players: int, games: int) -> None:
    said, won, cards, game = np.concatenate(in_parallel(partial(_game, players), games)).T
    print(f"{games} games of {players}, {len(said) // players} positions")
    gaps = []
    for tenth in np.unique(tenths := np.minimum(said * BINS, BINS - 1).astype(int)):
        inside = tenths == tenth
        errors = (won - said)[inside]
        gaps.append(errors.mean())
        # The positions of one game share its result, so the game is the unit of the sample.
        by_game = np.bincount(game[inside].astype(int), errors - errors.mean())
        margin = 1.96 * np.sqrt((by_game**2).sum()) / inside.sum()
        print(
            f"  said {said[inside].mean():.1%}, won {won[inside].mean():.1%} ± {margin:.1%}"
            f" of {inside.sum()}"
        )
    worst = max(map(abs, gaps))
    print(f"  off by {worst:.1%} at worst", verdict(f"{AIM:.0%} at most", worst <= AIM))
    # The count is given the best that it could say: how often its cards won in these very games.
    _, kind = np.unique(cards, return_inverse=True)
    counted = (np.bincount(kind, won) / np.bincount(kind))[kind]
    brier = [np.mean((each - won) ** 2) for each in (said, counted, 1 / players)]
    print("  Brier score {:.4f}; a count of cards {:.4f}; even chances {:.4f}".format(*brier))


def run(share: float = 1) -> None:
    for players, games in GAMES.items():
        _report(players, round(games * share))


if __name__ == "__main__":
    run(*map(float, sys.argv[1:]))
