"""Two transactions on PostgreSQL, held in the order in which they could wait for each other."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import text

from pbem.services.archive import roll_counts
from pbem.services.play import log, turns
from pbem.services.players import erasure, links
from pbem.services.tables import seating
from tests.archive import playing
from tests.positions import position
from tests.programs import eventually

pytestmark = pytest.mark.parametrize("database", ["postgresql"], indirect=True)


def race(world, first, second):
    """`first` is handed a function that lets `second` run until it has to wait."""
    go = threading.Event()

    def waits():
        with world.site.reading() as tx:
            ours = "datname = current_database() AND wait_event_type = 'Lock'"
            return tx.db.scalar(text(f"SELECT count(*) FROM pg_stat_activity WHERE {ours}"))

    def give_way():
        if not go.is_set():
            go.set()
            eventually(lambda: other.done() or waits(), "the second transaction")

    def run_second():
        assert go.wait(60)
        with world.site.writing() as tx:
            second(tx)

    with ThreadPoolExecutor(1) as pool:
        other = pool.submit(run_second)
        with world.site.writing() as tx:
            first(tx, give_way)
        other.result()


@pytest.mark.parametrize("who", ["anna", "ben"])
def test_links_are_revoked_while_a_move_is_played(world, who):
    token = world.board(world.start("anna", "ben", position=position())).removeprefix("/m/")

    def move(tx, give_way):
        ask = turns.locked(tx, token)
        give_way()
        turns.play(tx, ask, "pass")

    race(world, move, lambda tx: links.revoke(tx, playing.player(tx, who)))
    assert world.guest.get(world.last("ben", "turn").board).status_code == 200
    assert world.game(1)["waiting_for"] == [1]


def test_an_account_is_deleted_while_a_game_of_its_opponents_ends(world, monkeypatch):
    for name in ("kim", "lea", "max"):
        playing.confirm(world, name)
    games = world.start("max", "lea"), world.start("max", "kim"), world.start("kim", "lea")
    count_game = roll_counts.count_game

    def delete(tx, give_way):
        monkeypatch.setattr(roll_counts, "count_game", lambda *a: (count_game(*a), give_way()))
        erasure.delete_account(tx, playing.player(tx, "max"))

    def resign(tx):
        seating.resign(tx, log.lock(tx, games[2]), playing.player(tx, "kim"))

    race(world, delete, resign)
    assert [world.game(game)["phase"] for game in games] == ["over"] * 3
    assert playing.profile(world, "lea").games == 2
