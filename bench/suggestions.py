"""The suggestions of one turn beside one drawing by python-chess with cairosvg."""

from collections import Counter
from itertools import islice
from statistics import median

from bench.games import mid_game_positions
from bench.measure import spread, timed, verdict
from bench.picture import peer_seconds
from bench.turn_mail import AIM
from pbem.search.suggestions import suggest

POSITIONS = 300


def run() -> None:
    positions = list(islice(mid_game_positions(tables=(6,)), POSITIONS))
    offers, seconds = zip(*(timed(suggest, position) for position in positions), strict=True)
    drawing = peer_seconds()
    share = median(seconds) / drawing
    sizes = sorted(Counter(map(len, offers)).items(), reverse=True)
    print(f"{POSITIONS} six-player mid-game positions")
    print("suggestions offered:", ", ".join(f"{size} in {count}" for size, count in sizes))
    print(f"one drawing: median {drawing * 1e3:.0f} ms")
    print(f"suggestions: {spread(seconds)}")
    print(f"{share:.3f} of a drawing", verdict(f"the whole mail takes {AIM} or less", share <= AIM))
