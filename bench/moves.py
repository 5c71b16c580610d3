"""A move over HTTP beside a bare handler, and a late move beside an early one. In elapsed time.

One server holds the site and a bare Flask handler, which adds as many rows to one table as a move
writes, and commits. Four clients play one decision in each of 200 games, and then call that handler
as often. No worker runs, and commits wait for the disk. In the long game the players only pass.
"""

import os
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

from sqlalchemy import event, select

from bench.measure import verdict
from harness import stores
from harness.playing import good_move, start_games
from harness.programs import free_port
from harness.setups import Process
from harness.world import World
from pbem.store.database import Database
from pbem.store.games import Ask

GAMES, ROUNDS, CLIENTS = 200, 15, 4
Request = tuple[str, str]


def run() -> None:
    for name in ("PostgreSQL", "SQLite"):
        _over_http(name)
    for name in ("PostgreSQL", "SQLite"):
        _late_in_a_game(name)


@contextmanager
def new_database(name: str) -> Iterator[tuple[Database, Path]]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        server = name == "PostgreSQL" and stack.enter_context(stores.Postgres(durable=True))
        database = Database(server.url if server else folder / "pbem.sqlite")
        stack.callback(database.engine.dispose)
        database.migrate()
        yield database, folder


def _over_http(name: str) -> None:
    with new_database(name) as (database, folder), stores.Redis() as redis:
        settings = {
            "PBEM_DATABASE_URL": database.engine.url.render_as_string(),
            "PBEM_BROKER_URL": redis.url if name == "PostgreSQL" else "",
            "PBEM_SECRET_KEY": "bench",
        }
        port = free_port()
        command = [sys.executable, "-m", "bench.bare", port]
        server = Process(command, os.environ | settings, folder / "server.log", port)
        start_games(database, GAMES, seed=1, tables=[("a", "b")])
        rows = _rows_of_a_move(World(database, folder))
        server.start()
        try:
            server.wait_until_ready()
            rates = []
            for _ in range(1 + ROUNDS):  # The first warms up.
                moves = _next_moves(database)
                bare = [(f"/bare/{round(rows)}", move) for _path, move in moves]
                rates.append((_rate(port, moves), _rate(port, bare)))
        finally:
            server.kill()
    ours, theirs = map(median, zip(*rates[1:], strict=True))
    shares = sorted(one / other for one, other in rates[1:])
    print(
        f"{name}: {ours:.0f} moves a second, of {rows:.1f} rows each; bare {theirs:.0f};"
        f" share {median(shares):.2f} ({shares[0]:.2f} to {shares[-1]:.2f})",
        verdict("a third or more", median(shares) >= 1 / 3),
    )


def _next_moves(database: Database) -> list[Request]:
    """The first suggestion for each open decision."""
    with database.reading() as db:
        return [
            (f"/m/{ask.token}", good_move(ask)) for ask in db.scalars(select(Ask).where(Ask.open))
        ]


def _rows_of_a_move(world: World) -> float:
    engine, written = world.site.database.engine, []

    def count(_connection, statement, many, _parameters, _options, _result) -> None:
        if getattr(statement, "is_dml", False):
            written.append(len(many) or 1)

    moves = _next_moves(world.site.database)
    event.listen(engine, "after_execute", count)
    for path, move in moves:
        assert world.guest.post(path, data={"move": move}).status_code == 303
    event.remove(engine, "after_execute", count)
    return sum(written) / len(moves)


def _rate(port: int, requests: Sequence[Request]) -> float:
    def send(share: Sequence[Request]) -> None:
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        with closing(HTTPConnection("127.0.0.1", port)) as connection:
            for path, move in share:
                connection.request("POST", path, urlencode({"move": move}), form)
                answer = connection.getresponse()
                assert answer.read() and answer.status == 303, answer.status

    began = time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as clients:
        list(clients.map(send, (requests[n::CLIENTS] for n in range(CLIENTS))))
    return len(requests) / (time.perf_counter() - began)


def _late_in_a_game(name: str) -> None:
    """Each has a database of its own, so that a table's size cannot slow both alike."""
    with new_database(name) as first, new_database(name) as second:
        late, early = World(*first), World(*second)
        old = late.start("anna", "ben")
        for _ in range(949):
            _pass(late, old)
        pairs = []
        for _ in range(10):
            young = early.start("anna", "ben")
            for _ in range(4):
                _pass(early, young)
            pairs += [(_pass(late, old), _pass(early, young)) for _ in range(10)]
    at_1000, at_10 = map(median, zip(*pairs, strict=True))
    print(
        f"{name}: a move at turns 950 to 1,049 takes {at_1000 * 1e3:.2f} ms, at turns 5 to 14"
        f" {at_10 * 1e3:.2f} ms: {at_1000 / at_10:.2f} times",
        verdict("at most 1.2", at_1000 <= 1.2 * at_10),
    )


def _pass(world: World, game: int) -> float:
    """Passing leaves the position as it is, so only the game's length differs."""
    board, began = world.board(game), time.perf_counter()
    assert world.guest.post(board, data={"move": "pass"}).status_code == 303
    return time.perf_counter() - began
