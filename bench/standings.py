"""The page of a tournament of 200 players beside that of one of 20."""

import tempfile
from pathlib import Path
from random import Random
from statistics import median

from sqlalchemy import select

from bench.measure import timed, verdict
from harness import club
from harness.world import World
from pbem.services.tournaments import course, finding, ranking
from pbem.store.database import Database
from pbem.store.games import Game, Seat
from pbem.store.reviews import Score
from pbem.store.tournaments import Format

SIZES = (20, 200)
ROUNDS_PLAYED = 2
LOOKS = 100
AIM = 2


class _WithoutMail(World):
    def work(self):
        while course.step_next(self.site):
            pass


def clients(folder: Path, size: int, **terms):
    """A visitor, and the player who is last. The games are real, and end by resignation."""
    database = Database(folder / f"{terms['format']}-{size}.sqlite")
    database.migrate()
    world, random = _WithoutMail(database, folder), Random(size)
    club.organise(world, club.names(size), **terms)
    world.work()
    for _ in range(ROUNDS_PLAYED):
        club.settle_round(world, 1, strength=lambda _name: random.random())
    with world.site.writing() as tx:
        # What the reviews would leave behind.
        for seat in tx.db.scalars(select(Seat).join(Game).where(Game.ended_at.is_not(None))).all():
            figures = {"moves": 1, "sound": 1, "luck": random.uniform(-0.5, 0.5), "puzzles": []}
            tx.db.add(
                Score(player_id=seat.player_id, game_id=seat.game_id, private=False, **figures)
            )
        tournament = finding.get(tx, 1)
        assert tournament.round == ROUNDS_PLAYED + 1
        *_better, lines = ranking.sections(tx, tournament).values()
        last = lines[-1].participant.player
    player = world.app.test_client()
    with player.session_transaction() as session:
        session["player"] = last.session_token
    assert "Your games in this round" in player.get("/tournaments/1").text
    return {"a visitor": world.guest, "a player": player}


def run() -> None:
    print(f"in round {ROUNDS_PLAYED + 1}, on SQLite; the median of {LOOKS} looks")
    for terms in {"format": Format.SWISS}, {"format": Format.LEAGUE, "at_once": 1}:
        with tempfile.TemporaryDirectory() as folder:
            sites = [clients(Path(folder), size, **terms) for size in SIZES]
            for who in sites[0]:
                # In turns, so that both see the same load on the machine.
                looks = [[_look(site[who]) for site in sites] for _ in range(LOOKS)]
                small, large = map(median, zip(*looks, strict=True))
                print(
                    f"{terms['format']}, for {who}: {small * 1e3:.1f} ms with {SIZES[0]},",
                    f"{large * 1e3:.1f} ms with {SIZES[1]}, ratio {large / small:.2f}",
                    verdict(f"{AIM} or less", large / small <= AIM),
                )


def _look(client) -> float:
    page, seconds = timed(client.get, "/tournaments/1")
    assert page.status_code == 200
    return seconds
