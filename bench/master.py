"""The judge in play: `master` and the first suggestion, each against `strong`."""

import sys
from functools import partial

from bench.games import in_parallel, interval
from bench.measure import spread, verdict
from bench.picture import peer_seconds
from harness.contestants import Contestant, states
from pbem.engine.moves import PASS
from pbem.search.computer import Level
from pbem.search.suggestions import suggest

GAMES, TABLES_OF_FOUR, TAPPING_GAMES = 2000, 600, 1000
# The dice of training all begin with "training".
SEED = "master"


def _master() -> Contestant:
    return Contestant.of(Level.MASTER)


def _tapper() -> Contestant:
    """Takes what each mail puts first."""
    return Contestant(
        lambda position, _seed: next((each.move for each in suggest(position)), PASS),
        _master().clearing,
    )


def _in_each_seat(make, players: int, number: int) -> tuple[float, list[float]]:
    """With the same dice. The share of these games that it wins, and the times of its moves."""
    one, strong, wins = make(), Contestant.of(Level.STRONG), 0
    for own in range(players):
        table = [one if seat == own else strong for seat in range(players)]
        *_, final = states(table, f"{SEED}-{players}-{number}")
        wins += final.end.winner == own
    return wins / players, one.seconds


def _match(title: str, make, players: int, games: int, aim: float) -> list[float]:
    results = in_parallel(partial(_in_each_seat, make, players), games // players)
    shares = [share for share, _ in results]
    met = sum(shares) / len(shares) >= aim
    print(f"{title} wins {interval(shares, games)}", verdict(f"at least {aim:.0%}", met))
    seconds = [each for _, times in results for each in times]
    print(f"  a move: {spread(seconds)}", flush=True)
    return seconds


def run(share: float = 1) -> None:
    """`share` of the games gives a quicker and rougher answer."""
    games, fours, tapping = (
        4 * round(n * share / 4) for n in (GAMES, TABLES_OF_FOUR, TAPPING_GAMES)
    )
    _match("the first suggestion against strong", _tapper, 2, tapping, 0.52)
    seconds = _match("master against strong", _master, 2, games, 0.6)
    seconds += _match("master among three strong", _master, 4, fours, 0.31)
    crowded = _master()
    list(states([crowded] * 6, f"{SEED}-6"))
    print(f"a move of master, six at the table: {spread(crowded.seconds)}")
    drawing = peer_seconds()
    longest = max(seconds + crowded.seconds) / drawing
    print(
        f"its longest move takes {longest:.2f} drawings of {drawing * 1e3:.0f} ms",
        verdict("at most 5", longest <= 5),
    )


if __name__ == "__main__":
    run(*map(float, sys.argv[1:]))
