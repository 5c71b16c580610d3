"""In which order requests are served. What that gains is measured by `bench.replay`."""

import threading
from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from flask import request

from harness.world import World
from pbem.web import giving_way


@pytest.fixture
def held(sqlite, tmp_path):
    """A world in which a request with `?hold` stays in its view until it is let go."""
    world = World(sqlite, tmp_path)
    world.arrived, world.let_go = threading.Semaphore(0), threading.Event()

    @world.app.before_request
    def hold():
        if "hold" in request.args:
            world.arrived.release()
            assert world.let_go.wait(60)

    with ThreadPoolExecutor(giving_way.WATCHERS + 2) as world.pool:
        yield world
        world.let_go.set()


def test_watchers_take_turns_a_crowd_is_turned_away_and_a_move_passes_them_all(held):
    game = held.start("anna", "ben")
    step = f"/games/{game}/replay/step?hold"
    visits = [held.pool.submit(held.guest.get, step) for _ in range(giving_way.WATCHERS + 1)]
    (refused,) = wait(visits, 10, "FIRST_COMPLETED").done
    assert refused.result().status_code == 429 and "Many people" in refused.result().text
    assert held.arrived.acquire(timeout=60) and not held.arrived.acquire(timeout=0.1)
    assert held.play(game, "pass").status_code == 303
    held.let_go.set()
    assert [each.result().status_code for each in visits].count(200) == giving_way.WATCHERS
    assert held.guest.get(step).status_code == 200


def test_a_watcher_waits_for_a_move_but_not_for_ever(held):
    game = held.start("anna", "ben")
    move = held.pool.submit(held.guest.post, f"{held.board(game)}?hold", data={"move": "pass"})
    assert held.arrived.acquire(timeout=60)
    held.pool.submit(held.guest.get, f"/games/{game}/replay/step?hold")
    assert not held.arrived.acquire(timeout=0.1)
    assert held.arrived.acquire(timeout=60) and not move.done()
