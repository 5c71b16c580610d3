"""The slowest round of a Swiss tournament beside one drawing by python-chess with cairosvg."""

from collections.abc import Iterator
from random import Random

from bench.measure import timed, verdict
from bench.picture import peer_seconds
from pbem.competition import swiss
from pbem.competition.results import Result
from pbem.competition.standings import SWISS, standings

ENTRANTS = 200
TOURNAMENTS = 5
AIM = 10


def run() -> None:
    drawing = peer_seconds()
    print(f"{TOURNAMENTS} tournaments of {ENTRANTS} at each table size, with random winners")
    print(f"one drawing: median {drawing * 1e3:.0f} ms")
    for size in (2, 3, 4):
        slowest = max(max(_round_seconds(size, Random(seed))) for seed in range(TOURNAMENTS))
        share = slowest / drawing
        print(
            f"tables of {size}: the slowest round takes {slowest * 1e3:.0f} ms,",
            f"{share:.2f} drawings",
            verdict(f"under {AIM}", share < AIM),
        )


def _round_seconds(table_size: int, random: Random) -> Iterator[float]:
    results: list[Result] = []
    for _ in range(swiss.round_count(ENTRANTS, table_size)):
        ranking = [line.entrant for line in standings(range(ENTRANTS), results, SWISS)]
        tables, seconds = timed(swiss.pair, ranking, results, table_size)
        results += [Result(table, (random.choice(table),)) for table in tables]
        yield seconds
