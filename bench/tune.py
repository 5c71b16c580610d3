"""Tunes the strong player's weights by self-play: `python -m bench.tune [pairs] [seed]`.

The method is SPSA. Every weight is nudged up or down at random, that player meets its mirror
image in a pair of games, and all weights move a little towards the winner's.

The result then plays 400 new games against the weights that it started from. Copy it into `Weights`
only if the whole interval lies above 50%. Do not use the seed `match`, which the benchmark plays.
"""

import argparse
import random
from dataclasses import asdict

from bench.games import match_wins, share_won
from harness.contestants import Contestant
from pbem.search.evaluation import Weights
from pbem.search.lookahead import Effort, best_line, best_to_clear

# A shallow search plays about three times as many games for the same time.
QUICK = Effort(lines=1, steps=5, routes=2)
NUDGE = 1.7
# The share of a nudge that one pair of games moves. It falls, so that luck averages out.
RATE = 0.05
RATE_HALVED_AFTER = 300
PROBABILITIES = ("later", "exposure")


def contestant(weights: Weights, effort: Effort = QUICK) -> Contestant:
    return Contestant(
        lambda position, _: best_line(position, weights, effort).move,
        lambda position, seat, place: best_to_clear(position, seat, place, weights),
    )


def scaled(weights: Weights, signs: dict[str, int], power: float) -> Weights:
    values = {name: old * NUDGE ** (signs[name] * power) for name, old in asdict(weights).items()}
    return Weights(**values | {name: min(values[name], 1.0) for name in PROBABILITIES})


def tune(weights: Weights, pairs: int, seed: str) -> Weights:
    rng = random.Random(seed)
    for pair in range(1, pairs + 1):
        signs = {name: rng.choice((-1, 1)) for name in asdict(weights)}
        up, down = (contestant(scaled(weights, signs, power)) for power in (1, -1))
        (won,) = match_wins(up, down, 2, f"{seed}-{pair}")
        rate = RATE / (1 + pair / RATE_HALVED_AFTER)
        weights = scaled(weights, signs, rate * (2 * won - 1))
        if pair % 100 == 0:
            print(pair, {name: round(new, 3) for name, new in asdict(weights).items()}, flush=True)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description="Tune the strong player by self-play.")
    parser.add_argument("pairs", type=int, nargs="?", default=1000, help="pairs of games to play")
    parser.add_argument("seed", nargs="?", default="tune", help="names the dice")
    arguments = parser.parse_args()
    tuned = tune(Weights(), arguments.pairs, arguments.seed)
    check = match_wins(contestant(tuned), contestant(Weights()), 400, f"{arguments.seed}-check")
    share, margin = share_won(check)
    print(f"{tuned}\nwins {share:.1%} ± {margin:.1%} of 400 new games against the present weights")


if __name__ == "__main__":
    main()
