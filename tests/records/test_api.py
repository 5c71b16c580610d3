import os
import re
import subprocess
import sys
from threading import Thread

import pytest
from sqlalchemy import select
from werkzeug.serving import make_server

from harness.positions import position
from pbem.services.accounts import api_keys, players
from pbem.store.api_keys import ApiKey
from pbem.store.games import Access
from tests.records import samples


@pytest.fixture
def database(sqlite):
    return sqlite


def key_of(world, name, **powers):
    with world.site.writing() as tx:
        return api_keys.create(tx, players.by_address(tx, f"{name}@example.org"), "bot", **powers)


def call(world, key, path, body=None):
    send = world.guest.get if body is None else world.guest.post
    return send(f"/api/v1{path}", json=body, headers={"Authorization": f"Bearer {key}"})


def test_a_game_has_the_documented_shape(world):
    game = world.start("anna", "ben", position=position([200]))
    found = world.game(game)
    assert found["position"] == {
        "players": [{"fields": [200], "cards": []}, {"fields": [], "cards": []}],
        "stones": {"BUK": 3, "ROL": 2, "SAM": 1},
        "active": 0,
        "roll": [1, 3, 6],
    }
    assert (found["id"], found["phase"], found["waiting_for"]) == (game, "move", [0])
    assert found["winner"] is found["seed"] is found["clearing"] is None


def test_games_are_listed_in_pages_and_private_ones_only_for_their_players(world):
    public = [world.start("anna", "ben") for _ in range(3)]
    private = world.start("anna", "cleo", access=Access.PRIVATE)
    first = world.guest.get("/api/v1/games?limit=2&phase=move").json
    second = world.guest.get(first["next"]).json
    assert [game["id"] for game in first["games"] + second["games"]] == public[::-1]
    assert second["next"] is None
    cleo, ben = key_of(world, "cleo"), key_of(world, "ben")
    assert [game["id"] for game in call(world, cleo, "/games?mine=true").json["games"]] == [private]
    record = call(world, cleo, f"/games/{private}/record")
    assert samples.verified(record.data).names == ("Anna", "Cleo")
    assert call(world, ben, f"/games/{private}/record").status_code == 404


def test_a_key_plays_its_holders_decisions_and_no_others(world):
    world.start("anna", "ben", position=position())
    anna, ben = key_of(world, "anna"), key_of(world, "ben")
    assert call(world, ben, "/decisions").json == {"decisions": []}
    [decision] = call(world, anna, "/decisions").json["decisions"]
    assert (decision["kind"], decision["seat"]) == ("move", 0)
    assert decision["suggestions"][0] in world.last("anna", "turn").text
    path = f"/decisions/{decision['id']}"
    assert call(world, ben, path, {"move": "pass"}).status_code == 404
    assert (
        world.browser("anna").client.post(f"/api/v1{path}", json={"move": "pass"}).status_code
        == 401
    )
    illegal = call(world, anna, path, {"move": "S-236"})
    assert illegal.status_code == 422 and "Step 1" in illegal.json["error"]
    for _repeat in range(2):
        played = call(world, anna, path, {"move": "s – 110"}).json
        assert (played["played"], played["game"]["waiting_for"]) == ("S-110", [1])
    assert call(world, anna, path, {"move": "pass"}).status_code == 409


def test_every_error_is_a_sentence_in_json(world):
    world.player("anna")
    key = {"Authorization": f"Bearer {key_of(world, 'anna')}"}
    for path, body, status, words in [
        ("/decisions", None, 401, "needs a key"),
        ("/games?mine=true", None, 401, "needs a key"),
        ("/games?limit=0", None, 422, "limit: Must be"),
        ("/games?phase=soon", None, 422, "phase: Must be one of"),
        ("/decisions/1", "move=pass", 400, "must be JSON"),
        ("/decisions/1", "[" * 50_000, 400, "must be JSON"),
        ("/decisions/1", "{}", 422, "move: Missing"),
        ("/decisions/1", "[1]", 400, "must be JSON"),
        ("/decisions/1", '{"move": 2}', 422, "move: Not a valid string"),
        ("/decisions/1", None, 405, "cannot be used"),
        ("/nothing", None, 404, "no page"),
    ]:
        sent = {"method": "POST", "data": body, "headers": key} if body else {}
        answer = world.guest.open(f"/api/v1{path}", **sent)
        assert answer.status_code == status and words in answer.json["error"], answer.json


def test_a_key_is_shown_once_stored_hashed_and_revoked_only_by_its_holder(world):
    anna, ben = world.browser("anna"), world.browser("ben")
    key = re.search(r"pbem_\w+", anna.press("/settings/data", "Create a key", label="My bot").text)[
        0
    ]
    page = anna.get("/settings/data").text
    assert "My bot" in page and key not in page
    with world.site.reading() as tx:
        assert key[5:] not in str(tx.db.execute(select(ApiKey.__table__)).all())
    revoke = re.search(r"/settings/keys/\d+/revoke", page)[0]
    ben.submit(revoke)
    assert call(world, key, "/decisions").status_code == 200
    anna.press("/settings/data", "Revoke: My bot")
    refused = call(world, key, "/decisions")
    assert refused.status_code == 401 and "revoked" in refused.json["error"]


def test_an_old_form_revokes_no_newer_key(world):
    anna = world.browser("anna")
    key_of(world, "anna")
    anna.submit("/settings/keys/1/revoke")
    newer = key_of(world, "anna")
    anna.submit("/settings/keys/1/revoke")
    assert call(world, newer, "/decisions").status_code == 200


def test_the_key_is_checked_first_and_sets_the_language_of_every_error(world):
    world.player("anna", language="de")
    key = key_of(world, "anna")
    assert call(world, "pbem_wrong", "/games").status_code == 401
    assert world.guest.post("/api/v1/decisions/1", data="nonsense").status_code == 401
    assert call(world, key, "/games?limit=0").json["error"].startswith("Die Anfrage passt nicht")
    for header, path in (key, "decisions"), ("Basic bWU6cHJveHk=", "games"):
        assert (
            world.guest.get(f"/api/v1/{path}", headers={"Authorization": header}).json[path] == []
        )
    assert "POST" in call(world, key, "/decisions/1").headers["Allow"]


def test_equal_names_are_numbered_until_they_differ(world):
    for who, name in zip("abc", ("Sam", "Sam 2", "Sam"), strict=True):
        world.player(who, name=name)
    assert world.game(world.start(*"abc"))["names"] == ["Sam", "Sam 2", "Sam 3"]


def test_the_description_promises_each_member_and_leaves_room_for_more(world):
    game = world.start("anna", "ben")
    described = world.guest.get("/api/v1/openapi.json").json["components"]["schemas"]
    assert [name for name, each in described.items() if not each["additionalProperties"]] == [
        "ReviewOrder",
        "Choice",
        "NewGame",
        "RoomWish",
    ]
    record = world.guest.get(f"/api/v1/games/{game}/record").json
    position = world.game(game)["position"]
    found = [
        ("Game", world.game(game)),
        ("Position", position),
        ("Holding", position["players"][0]),
    ]
    found += [("Record", record), *(("Entry", entry) for entry in record["log"])]
    for name, members in found:
        assert (
            set(described[name]["required"]) <= set(members) <= set(described[name]["properties"])
        )
    assert set(described["Game"]["required"]) == set(world.game(game))


def test_keys_need_a_name_and_are_limited(world):
    anna = world.browser("anna")
    assert anna.press("/settings/data", "Create a key", label=" ").status_code == 422
    for _ in range(api_keys.MOST_KEYS):
        key_of(world, "anna")
    assert "Revoke one first" in anna.press("/settings/data", "Create a key", label="more").text


def test_the_description_covers_every_route(world):
    paths = world.guest.get("/api/v1/openapi.json").json["paths"]
    rules = {rule.rule for rule in world.app.url_map.iter_rules() if "api_" in rule.endpoint}
    routes = {re.sub(r"<id:(\w+)>", r"{\1}", rule) for rule in rules} - {"/api/v1/openapi.json"}
    assert set(paths) == routes
    play = paths["/api/v1/decisions/{decision_id}"]
    assert play["parameters"][0]["schema"]["type"] == "integer"
    assert play["post"]["security"] == [{"key": []}] and "409" in play["post"]["responses"]


def test_the_manuals_bot_plays_a_game_to_its_end(world, tmp_path):
    manual = (samples.DOCS / "api.md").read_text(encoding="utf-8")
    source = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    assert len(source.splitlines()) <= 30
    (tmp_path / "bot.py").write_text(source)
    game = world.start("anna", "ben")
    server = make_server("127.0.0.1", 0, world.app, threaded=True)
    Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()
    command = [sys.executable, tmp_path / "bot.py", f"http://127.0.0.1:{server.port}", "0.02"]
    bots = [
        subprocess.Popen(
            command, env=os.environ | {"BOT_KEY": key_of(world, name), "no_proxy": "*"}
        )
        for name in ("anna", "ben")
    ]
    try:
        assert [bot.wait(timeout=120) for bot in bots] == [0, 0]
    finally:
        for bot in bots:
            bot.kill()
        server.shutdown()
    record = samples.verified(world.guest.get(f"/api/v1/games/{game}/record").data)
    assert record.end.ending == "cards"
