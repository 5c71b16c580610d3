"""The computer players against each other, with seats and dice mirrored.

Games with the same dice are not independent, so the interval is a normal approximation over such
sets. Tuning and training use other seeds.
"""

from bench.games import interval, match_wins, share_won
from bench.measure import spread, verdict
from bench.picture import peer_seconds
from harness.contestants import Contestant, states
from pbem.search.computer import Level

GAMES = 400
EASY_GAMES = 100
FULL_TABLES = 2
# `bench.tune` plays with other dice.
SEED = "match"


def run() -> None:
    easy, medium, strong = map(Contestant.of, (Level.EASY, Level.MEDIUM, Level.STRONG))
    shares = match_wins(strong, medium, GAMES, SEED)
    print(
        f"strong wins {interval(shares, GAMES)} against medium",
        verdict("at least 70%", share_won(shares)[0] >= 0.7),
    )
    print(f"a move of strong: {spread(strong.seconds)}")
    print(f"a move of medium: {spread(medium.seconds)}")

    crowded = Contestant.of(Level.STRONG)
    for number in range(FULL_TABLES):
        list(states([crowded] * 6, f"{SEED}-six-{number}"))
    print(f"a move of strong, six at the table: {spread(crowded.seconds)}")
    drawing = peer_seconds()
    longest = max(strong.seconds + crowded.seconds) / drawing
    print(
        f"the longest move takes {longest:.2f} drawings of {drawing * 1e3:.0f} ms",
        verdict("at most 5", longest <= 5),
    )

    shares = match_wins(medium, easy, EASY_GAMES, SEED)
    print(f"medium wins {interval(shares, EASY_GAMES)} against easy")
