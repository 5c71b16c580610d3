"""The archive's pages with 10,000 games and with 100,000.

On SQLite, unless `python -m bench.archive URL` names a PostgreSQL database. There it works in
two schemas of its own, and drops them at the end.

The games are made up and inserted in bulk, without logs. The two archives are asked in turns.
"""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from flask.testing import FlaskClient
from sqlalchemy import make_url

from bench.measure import verdict
from harness import archive_fill
from harness.archive_fill import BEGINNING, BETWEEN_GAMES, REGULAR, name
from pbem.services.base.site import Site
from pbem.settings import Settings
from pbem.store.database import Database
from pbem.web.app import create_app

SIZES = (10_000, 100_000)
ROUNDS = 31
TARGET = 1.5


def pages(games: int) -> dict[str, str]:
    deep = games // 10
    late = games // 10 - 1  # The last word of this name begins no other.
    ended = int((BEGINNING + deep * BETWEEN_GAMES).timestamp())
    month = "since=2027-02-01&until=2027-02-28"
    return {
        "list": "/archive",
        "list, signed in": "/archive",
        "oldest first": "/archive?sort=oldest",
        "longest first": "/archive?sort=longest",
        "closest first": "/archive?sort=closest",
        "comeback, of a regular": f"/archive?sort=comeback&player={name(REGULAR)}",
        "date, comeback": f"/archive?{month}&sort=comeback",
        "deep page (90% down)": f"/archive?after={ended}.{deep}",
        "deep page by length": f"/archive?sort=longest&after=17.{deep}",
        "player, a regular": f"/archive?player={name(REGULAR)}",
        "player, any": f"/archive?player={name(500)}",
        "player, by a last word": f"/archive?player={late}",
        "player, by a common word": "/archive?player=ann",
        "player, words turned round": f"/archive?player={late}+{name(late)[:3]}",
        "winner": f"/archive?winner={name(REGULAR)}",
        "title, common": "/archive?title=runde",
        "title, of one old game": f"/archive?title={archive_fill.RARE_TITLE}",
        "title, of none": "/archive?title=friday+xylophone",
        "date": f"/archive?{month}",
        "number of players": "/archive?players=6",
        "length": "/archive?length=over-100",
        "ending": "/archive?ending=closed",
        "players, length, ending": "/archive?players=2&length=51-100&ending=closed",
        "title, players, ending": "/archive?title=club&players=3&ending=cards",
        "date, longest first": f"/archive?{month}&sort=longest",
        "running games": "/archive?show=running",
        "profile, a regular": f"/players/{REGULAR}",
        "profile, any": "/players/500",
        "leaderboard": "/players",
        "back of the board": "/back-of-the-board",
    }


def run(url: str | None = None) -> None:
    # A server's work is not in this process's CPU time.
    clock = time.perf_counter if url else time.process_time
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        visits = []
        for games in SIZES:
            database = stack.enter_context(_empty(url, folder, f"bench_{games}"))
            began = clock()
            archive_fill.fill(database, games)
            print(f"{games:,} games filled in {clock() - began:.0f} s", flush=True)
            visits.append(_visits(database, folder, games))
        print(f"Median of {ROUNDS} whole requests, in {'elapsed' if url else 'CPU'} time")
        print(f"  {'':26}{SIZES[0]:>9,}{SIZES[1]:>12,}")
        ratios = [_compare(title, [each[title] for each in visits], clock) for title in visits[0]]
    worst = max(ratios)
    print(f"At worst {worst:.2f} times as long", verdict(f"at most {TARGET}", worst <= TARGET))


def _compare(
    title: str, visits: list[tuple[FlaskClient, str]], clock: Callable[[], float]
) -> float:
    def seconds(client: FlaskClient, path: str) -> float:
        began = clock()
        status = client.get(path).status_code
        assert status == 200, (path, status)
        return clock() - began

    # In turns, so that both meet the same machine. The first round fills the caches.
    rounds = [[seconds(*visit) for visit in visits] for _ in range(ROUNDS + 1)]
    small, large = map(median, zip(*rounds[1:], strict=True))
    # A page with fewer games would be faster for no merit of the index.
    shown = " and ".join(str(client.get(path).text.count("thumbnail")) for client, path in visits)
    times = f"{small * 1e3:6.1f} ms {large * 1e3:8.1f} ms {large / small:8.2f} times"
    print(f"  {title:26}{times}, games shown: {shown}")
    return large / small


def _visits(database: Database, folder: Path, games: int) -> dict[str, tuple[FlaskClient, str]]:
    settings = Settings(data_dir=folder, secret_key="bench", base_url="http://localhost")
    app = create_app(Site(settings, database, wake=lambda _queue: None))
    guest, regular = app.test_client(), app.test_client()
    with regular.session_transaction() as session:
        session["player"] = f"session{REGULAR}"
    return {
        title: (regular if "signed in" in title else guest, path)
        for title, path in pages(games).items()
    }


@contextmanager
def _empty(url: str | None, folder: Path, label: str) -> Iterator[Database]:
    with ExitStack() as stack:
        if url:
            own = make_url(url).update_query_dict({"options": f"-csearch_path={label}"})
            database = Database(own.render_as_string(hide_password=False))
            stack.callback(database.engine.dispose)
            _execute(database, f"CREATE SCHEMA {label}")
            stack.callback(_execute, database, f"DROP SCHEMA {label} CASCADE")
        else:
            database = Database(folder / label)
            stack.callback(database.engine.dispose)
        database.migrate()
        yield database


def _execute(database: Database, statement: str) -> None:
    with database.engine.begin() as connection:
        connection.exec_driver_sql(statement)


if __name__ == "__main__":
    run(*sys.argv[1:2])
