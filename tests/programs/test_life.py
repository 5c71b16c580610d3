"""Two programs, from the waiting room to the end of their game, over HTTP."""

import json
import re
from threading import Thread
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from werkzeug.serving import make_server

from pbem.engine import Game
from tests.programs.helpers import program
from tests.programs.test_library import EXAMPLE
from tests.records import samples


@pytest.fixture
def site(world):
    server = make_server("127.0.0.1", 0, world.app, threaded=True)
    Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()


def caller(world, site, name):
    page = program(world, name).press("/settings/data", "Create a key", label="mine")
    headers = {"Authorization": re.search(r"pbem_\w+", page.text)[0]}

    def call(path, **body):
        request = Request(
            f"{site}/api/v1{path}", json.dumps(body).encode() if body else None, headers
        )
        with build_opener(ProxyHandler({})).open(request, timeout=30) as response:
            return json.load(response)

    return call


def test_a_program_gets_a_game_and_plays_it_to_the_end(world, site):
    manual = {"__name__": "bot"}
    exec(EXAMPLE, manual)
    bots = [caller(world, site, name) for name in ("robo", "other")]
    assert bots[0]("/waiting-room", request_id="1")["waiting"]
    game = bots[1]("/waiting-room", request_id="1")["game"]
    kinds = set()
    while game["phase"] != "over":
        call = bots[game["waiting_for"][0]]
        [decision] = call("/decisions")["decisions"]
        assert decision["deadline"] and decision["last_moves"][-1]["act"] == "rolls"
        kinds.add(decision["kind"])
        move = manual["choose"](Game.from_json(decision))
        game = call(f"/decisions/{decision['id']}", move=move, clearing_order="ask")["game"]

    assert kinds == {"move", "clear"} and game["ending"] == "cards"
    record = bots[0](f"/games/{game['id']}/record")
    assert samples.verified(json.dumps(record).encode()).names == ("[Bot] Robo", "[Bot] Other")
    world.work()
    assert {mail.kind for mail in world.sent} == {"sign-in", "start", "over"}

    # With the seed that is now known, the library plays the very same game.
    again = Game.start(2, game["seed"])
    for entry in record["log"]:
        if entry["act"] in ("moves", "answers"):
            again = again.play(entry["value"])
    assert (again.winner, again.position) == (game["winner"], game["position"])
