"""Each process's memory over 10,000 turns, with a review of each game."""

import sys

import psutil

from bench.crowd import gathered
from bench.measure import verdict
from harness.setups import Embedded, Production
from pbem.services.base.site import Site
from pbem.services.operating import figures
from pbem.settings import Settings

PARTS = 2_000, 4_000, 4_000
MOST_MEGABYTES = 250


def run(share: float = 1) -> None:
    """`share` of the turns gives a quicker answer."""
    parts = [round(part * share) for part in PARTS]
    _measure("pbem serve on SQLite", 0, parts)
    _measure("production, one worker", 1, parts)


def _measure(title: str, workers: int, parts: list[int]) -> None:
    sizes, turns = [], 0
    print(title, flush=True)
    with gathered(workers, turns=sum(parts) + 500, reviews=True) as crowd:
        for part in parts:
            played = crowd.play(part, at_once=8, replying=True)
            turns += played.turns
            print(f"  {turns} turns, {played.turns / played.seconds:.1f} a second", flush=True)
            sizes.append(_megabytes(crowd.setup))
        with Site(Settings(), crowd.database, wake=lambda _queue: None).reading() as tx:
            print(f"  the database takes {figures.collect(tx).database_bytes / 1e6:.1f} MB")
    largest = max(size for each in sizes for size in each.values())
    for name in sizes[0]:
        print(f"  {name}: {', '.join(f'{each[name]:.0f}' for each in sizes)} MB")
    print(" ", verdict(f"each under {MOST_MEGABYTES} MB", largest < MOST_MEGABYTES), flush=True)


def _megabytes(setup: Embedded | Production) -> dict[str, float]:
    """Resident size, in which memory that gunicorn's processes share counts for each."""
    members: dict[str, psutil.Process] = {
        f"{name}{f' child {number}' if number else ''}": member
        for name, process in setup.processes.items()
        for number, member in enumerate(process.family())
    }
    return {name: member.memory_info().rss / 1e6 for name, member in members.items()}


if __name__ == "__main__":
    run(*map(float, sys.argv[1:]))
