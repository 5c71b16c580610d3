"""A replay's step in a long game beside a short one, and a move while visitors step through one."""

import os
import random
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import count
from statistics import median, quantiles

from bench.measure import timed, verdict
from bench.moves import new_database
from harness import long_games, stores
from harness.playing import post
from harness.programs import free_port
from harness.setups import Process
from harness.world import World

SHORT, LONG = 60, 1000
VISITORS, ROUNDS, MOVES = 8, 10, 10


def run() -> None:
    _steps()
    for name in ("SQLite", "PostgreSQL"):
        _watched(name)


def _steps() -> None:
    """In CPU time. Each game has a database of its own, and both are asked in turns."""
    with new_database("SQLite") as first, new_database("SQLite") as second:
        worlds = {SHORT: World(*first), LONG: World(*second)}
        paths = {turns: long_games.finished(world, turns) for turns, world in worlds.items()}
        players = {turns: world.browser("anna").client for turns, world in worlds.items()}
        for what, source, view, signed_in in (
            ("a step", 0, "/step", False),
            ("a step, for a player", 0, "/step", True),
            ("a step of an import", 1, "/step", False),
            ("the page", 0, "", False),
        ):
            seconds: dict[int, list[float]] = {SHORT: [], LONG: []}
            for share in range(1, 1 + SHORT):
                for turns, world in worlds.items():
                    client = players[turns] if signed_in else world.guest
                    url = f"{paths[turns][source]}{view}?turn={share * turns // SHORT}"
                    answer, took = timed(client.get, url)
                    assert answer.status_code == 200, answer.status
                    seconds[turns].append(took)
            short, long = median(seconds[SHORT]), median(seconds[LONG])
            print(
                f"{what}: {short * 1e3:.1f} ms at {SHORT} turns, {long * 1e3:.1f} ms at {LONG}:"
                f" {long / short:.2f} times; the first at {LONG}: {seconds[LONG][0] * 1e3:.0f} ms",
                verdict("at most 1.5", long <= 1.5 * short),
            )


def _watched(name: str) -> None:
    """In elapsed time. The visitors come and go, so that both figures meet the same drift."""
    with new_database(name) as (database, folder), stores.Redis() as redis:
        world, port = World(database, folder), free_port()
        path, game = long_games.finished(world, LONG)[0], world.start("cleo", "dora")
        settings = {
            "PBEM_DATABASE_URL": database.engine.url.render_as_string(),
            "PBEM_BROKER_URL": redis.url if name == "PostgreSQL" else "",
            "PBEM_SECRET_KEY": "bench",
            "PBEM_PROXIES": "1",
        }
        command = [sys.executable, "-m", "bench.bare", port]
        server = Process(command, os.environ | settings, folder / "server.log", port)
        server.start()
        idle, watched, steps, watching = [], [], [], 0.0
        try:
            server.wait_until_ready()
            with _visitors(port, path, []):  # Warms up.
                _moves(world, game, port)
            for _ in range(ROUNDS):
                idle += _moves(world, game, port)
                began = time.perf_counter()
                with _visitors(port, path, steps):
                    watched += _moves(world, game, port)
                watching += time.perf_counter() - began
        finally:
            server.kill()
    alone, beside = median(idle), median(watched)
    print(
        f"{name}: a move takes {alone * 1e3:.1f} ms idle (p95 {_p95(idle)}),"
        f" {beside * 1e3:.1f} ms (p95 {_p95(watched)}) beside {VISITORS} visitors who make"
        f" {len(steps) / watching:.0f} steps a second: {beside / alone:.2f} times",
        verdict("at most 3", beside <= 3 * alone),
    )


def _p95(seconds: list[float]) -> str:
    return f"{quantiles(seconds, n=20)[-1] * 1e3:.0f}"


def _moves(world: World, game: int, port: int) -> list[float]:
    rng, seconds = random.Random(0), []
    for _ in range(MOVES):
        board = f"http://127.0.0.1:{port}{world.board(game)}"
        time.sleep(rng.uniform(0.05, 0.15))  # So that it arrives at any point of a step.
        began = time.perf_counter()
        assert post(board, "pass")[0] == 303
        seconds.append(time.perf_counter() - began)
    return seconds


_ADDRESSES = count()


@contextmanager
def _visitors(port: int, path: str, steps: list[int]) -> Iterator[None]:
    """Each asks for the next turn as soon as it has the last, from an address of its own."""
    leaving = threading.Event()

    def visit(number: int) -> None:
        headers = {"X-Forwarded-For": f"192.0.2.{next(_ADDRESSES)}", "Accept-Encoding": "gzip"}
        with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
            for turn in count(number * LONG // VISITORS):
                if leaving.is_set():
                    return
                connection.request("GET", f"{path}/step?turn={turn % LONG}", headers=headers)
                answer = connection.getresponse()
                assert answer.read() and answer.status == 200, answer.status
                steps.append(turn)

    with ThreadPoolExecutor(VISITORS) as pool:
        visits = [pool.submit(visit, number) for number in range(VISITORS)]
        try:
            yield
        finally:
            leaving.set()
        for each in visits:
            each.result()
