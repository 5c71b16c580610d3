"""What the sweep costs with 1,000 and with 10,000 games that wait for somebody."""

import tempfile
from datetime import timedelta
from pathlib import Path
from statistics import median

from sqlalchemy import insert, select

from bench.measure import timed, verdict
from pbem.services.base import user_input
from pbem.services.base.site import Site
from pbem.services.games import clocks
from pbem.services.lobby import hosting
from pbem.services.operating import sweep
from pbem.settings import Settings
from pbem.store.database import Database
from pbem.store.games import Ask, Game, Seat
from pbem.store.mails import Fate, Outgoing

SIZES = (1_000, 10_000)
SWEEPS = 500
AIM = 1.5


def idle_site(folder: Path, games: int) -> Site:
    """One game that was really started and mailed, and copies of its rows."""
    database = Database(folder / f"{games}.sqlite")
    database.migrate()
    site = Site(Settings(data_dir=folder), database, wake=lambda _queue: None)
    with site.writing() as tx:
        hosting.arrange(
            tx, user_input.guests("a@example.org b@example.org"), hosting.Options(), start=True
        )
        clocks.start(tx.db.scalars(select(Ask)).one(), tx.now)
        for mail in tx.db.scalars(select(Outgoing)):
            mail.due_at, mail.fate = None, Fate.SENT
        tx.db.flush()
        changes = {
            Game: lambda n, row: {"share_token": None},
            Seat: lambda n, row: {"game_id": n + 1},
            Ask: lambda n, row: {
                "seat_id": row["seat_id"] + 10 * n,
                "token": f"{n}",
                "deadline": row["deadline"] + timedelta(seconds=n),
            },
            Outgoing: lambda n, row: {"key": f"{n}-{row['id']}", "game_id": n + 1, "ask_id": None},
        }
        for model, changed in changes.items():
            table, stride = model.__table__, 1 if model is Game else 10
            rows = tx.db.execute(select(table)).mappings().all()
            copies = [
                {**row, "id": row["id"] + stride * n, **changed(n, row)}
                for n in range(1, games)
                for row in rows
            ]
            tx.db.execute(insert(table), copies)
    return site


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        sites = [idle_site(Path(folder), games) for games in SIZES]
        # In turns, so that both see the same load on the machine.
        rounds = [[timed(sweep.sweep, site)[1] for site in sites] for _ in range(SWEEPS)]
    small, large = map(median, zip(*rounds, strict=True))
    for games, seconds in zip(SIZES, (small, large), strict=True):
        print(f"{games:>6} idle games on SQLite: {seconds * 1000:.2f} ms a sweep")
    print(f"ratio {large / small:.2f}", verdict(f"{AIM} or less", large / small <= AIM))
