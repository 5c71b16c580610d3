"""The whole service under load: from a POST to the next player's mail, and its memory."""

import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from queue import Queue
from statistics import median, quantiles

import psutil
from sqlalchemy import text

from bench.measure import verdict
from pbem.store.database import Database
from tests import stores
from tests.drill.course import start_games
from tests.drill.office import MoodyOffice
from tests.drill.players import post
from tests.live.setups import Embedded, Production
from tests.programs import eventually

AT_ONCE = 8
MOST_MEGABYTES = 200
# Fewer than a game of two takes on average, so that the games do not run out.
_TURNS_A_GAME = 20


def run() -> None:
    # The long run comes second, so that its first turns meet the same machine as the short one.
    _measure("production, two workers", workers=2, turns=2_000)
    _measure("production, one worker", workers=1, turns=10_000)
    _measure("pbem serve on SQLite", workers=0, turns=2_000)


class _Crowd:
    """Players who take the first suggestion as soon as their mail has come."""

    def __init__(self, games: int) -> None:
        self._mails = defaultdict(Queue)
        self._games = iter(range(1, games + 1))
        self.turns = 0

    def read(self, mail) -> None:
        if mail.asks or mail.kind == "over":
            self._mails[mail.game].put(mail)

    def waiting(self) -> int:
        return len(self._mails)

    def play(self, turns: int, at_once: int) -> str:
        """Whole games, until there have been this many turns in all."""
        before, began, delays = self.turns, time.monotonic(), []

        def one_after_another(_number: int) -> None:
            while self.turns < turns:
                self._game(next(self._games), delays)

        with ThreadPoolExecutor(at_once) as pool:
            list(pool.map(one_after_another, range(at_once)))
        played, p99 = self.turns - before, quantiles(delays, n=100)[-1]
        rate = played / (time.monotonic() - began)
        return (
            f"{at_once} at once, {played} turns: {rate:.1f} a second;"
            f" from POST to mail p50 {median(delays) * 1e3:.0f} ms, p99 {p99 * 1e3:.0f} ms"
        )

    def _game(self, game: int, delays: list[float]) -> None:
        answered, posted_at = None, None
        while (mail := self._mails[game].get(timeout=120)).kind != "over":
            if posted_at and mail.decision != answered:
                delays.append(mail.at - posted_at)
            answered, posted_at = mail.decision, time.monotonic()
            assert post(mail.board, mail.suggested[0])[0] == 303
            self.turns += mail.kind == "turn"


def _measure(title: str, workers: int, turns: int) -> None:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        office = stack.enter_context(MoodyOffice().open())
        smtp = f"smtp://127.0.0.1:{office.port}"
        if workers:
            where = stack.enter_context(stores.Postgres(durable=True)).url
            redis = stack.enter_context(stores.Redis()).url
            setup = Production(folder, workers, database_url=where, broker_url=redis, smtp_url=smtp)
        else:
            setup, where = Embedded(folder, smtp_url=smtp), folder / "data" / "pbem.sqlite"
        stack.enter_context(setup.running())
        database, games = Database(where), turns // _TURNS_A_GAME
        stack.callback(database.engine.dispose)
        crowd = _Crowd(games)
        office.on_delivery = crowd.read
        start_games(database, games, seed=1, tables=[("a", "b")])
        eventually(lambda: crowd.waiting() == games, "the first mails", 600)

        print(title, f"\n  {crowd.play(300, at_once=1)}", flush=True)
        sizes = []
        for part in range(2_000, turns + 1, 4_000):
            print(f"  {crowd.play(part, AT_ONCE)}", flush=True)
            sizes.append(_megabytes(setup))
        if workers:
            with database.reading() as db:
                size = db.scalar(text("SELECT pg_database_size(current_database())"))
            print(f"  the database takes {size / 1e6:.1f} MB")
        largest = max(size for each in sizes for size in each.values())
        for name in sizes[0]:
            print(f"  {name}: {', '.join(f'{each[name]:.0f}' for each in sizes)} MB")
        print(" ", verdict(f"each under {MOST_MEGABYTES} MB", largest < MOST_MEGABYTES))


def _megabytes(setup) -> dict[str, float]:
    """Resident size, in which memory that gunicorn's processes share counts for each."""
    members: dict[str, psutil.Process] = {
        f"{name}{f' child {number}' if number else ''}": member
        for name, process in setup.processes.items()
        for number, member in enumerate(process.family())
    }
    return {name: member.memory_info().rss / 1e6 for name, member in members.items()}
