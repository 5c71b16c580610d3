import re
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta

import pytest

from harness.positions import position
from pbem.services.base import limits
from tests.programs.helpers import Bot, allow_programs
from tests.tables.helpers import GAME, accept, create, says

BOTH = ["[Bot] Robo", "[Bot] Other"]


@pytest.fixture
def bot(world):
    return Bot(world, "robo")


@pytest.fixture
def other(world):
    return Bot(world, "other")


def refused(answer, status, words):
    return answer.status_code == status and words in answer.json["error"]


def test_a_key_arranges_games_only_if_it_was_made_for_that(world, anna):
    game = world.start("anna", "ben")
    keys = [
        re.search(r"pbem_\w+", anna.press("/settings/data", label="k", **ticked).text)[0]
        for ticked in ({}, {"arranges": True})
    ]
    assert all(each in says(anna.get("/settings/data")) for each in ("only plays", "and arranges"))
    plays, arranges = ({"Authorization": f"Bearer {key}"} for key in keys)
    paths = world.guest.get("/api/v1/openapi.json").json["paths"]
    guarded = [
        (method, re.sub(r"{\w+}", str(game), path))
        for path, operations in paths.items()
        for method, operation in operations.items()
        if method != "parameters" and "403" in operation["responses"]
    ]
    assert len(guarded) == 12
    for method, path in guarded:
        answer = world.guest.open(path, method=method, json={}, headers=plays)
        assert refused(answer, 403, "may only play"), path
        assert anna.client.open(path, method=method, json={}).status_code == 401
    assert world.guest.post(f"/api/v1{GAME}/resign", headers=arranges).json["winner"] == 1


def test_a_game_is_created_as_asked_and_once(world, bot, other):
    terms = {"access": "private", "hints": False, "move_hours": None, "weekends_off": True}
    terms |= {"absence": "resign", "latecomers": True}
    body = {"request_id": "a", "title": "Duel", "guests": ["other@example.org", "bot:easy"]} | terms
    first = bot.post("/games", **body).json
    assert first["game"]["terms"] == terms and first["game"]["title"] == "Duel"
    assert first["guests"] == [
        {"guest": "other@example.org", "awaited": True, "note": "has not answered yet"}
    ]
    assert bot.post("/games", **dict(reversed(body.items()))).json == first
    assert [mail.kind for mail in world.work()] == ["invitation"]
    assert bot.post("/games", **body | {"request_id": "b"}).json["game"]["id"] == 2
    assert other.post("/games", **body).json["game"]["id"] == 3


def test_twin_requests_create_one_game(world, bot):
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda _: bot.post("/games", request_id="a"), range(4))
        assert {answer.json["game"]["id"] for answer in answers} == {1}


def test_invitations_are_listed_and_answered_by_their_guest_alone(world, bot, other):
    for name in "ab":
        bot.post("/games", request_id=name, guests=["other@example.org"], access="private")
    first, second = other.get("/invitations").json["invitations"]
    assert (first["inviter"], first["state"]) == ("[Bot] Robo", "open")
    assert "position" not in first["game"]
    assert refused(bot.post(f"/invitations/{first['id']}/accept"), 404, "no invitation")
    for _repeat in range(2):
        assert other.post(f"/invitations/{first['id']}/accept").json["names"] == BOTH
        assert other.post(f"/invitations/{second['id']}/decline").json["state"] == "declined"
    assert refused(other.post(f"/invitations/{first['id']}/decline"), 422, "To leave it, resign")
    assert other.get("/invitations").json == {"invitations": []}
    assert world.last("robo", "table").subject.startswith("other@example.org has declined")


def test_open_games_are_listed_for_who_can_join_and_started_by_their_host(world, anna, bot, other):
    create(anna, access="open")
    other.post("/games", request_id="a", access="open")

    def listed(answer):
        return [game["id"] for game in answer.json["games"]]

    assert listed(world.guest.get("/api/v1/open-games")) == [2, 1]
    assert listed(bot.get("/open-games")) == [2]
    assert refused(bot.post(f"{GAME}/join"), 422, "does not play against programs")
    assert refused(other.post("/games/2/start"), 422, "two")
    for _repeat in range(2):
        assert bot.post("/games/2/join").json["free_seats"] == 4
    assert listed(bot.get("/open-games")) == []
    assert refused(bot.post("/games/2/start"), 422, "Only the host")
    assert other.post("/games/2/start").json == other.post("/games/2/start").json
    assert world.game(2)["position"]


def test_resigning_twice_is_resigning_once(world, anna, bot, other):
    allow_programs(anna)
    bot.post("/games", request_id="a", guests=["anna@example.org"])
    accept(world, "anna")
    assert other.post(f"{GAME}/resign").status_code == 422
    assert [bot.post(f"{GAME}/resign").json["winner"] for _repeat in range(2)] == [1, 1]
    bot.post("/games", request_id="b")
    assert bot.post("/games/2/resign").json["phase"] == "over"


def test_the_waiting_room_is_entered_seen_and_left(world, bot, other):
    entered = bot.post("/waiting-room", request_id="a", size=3, move_hours=24).json
    assert entered["game"] is None and entered["waiting"]["size"] == 3
    assert datetime.fromisoformat(entered["waiting"]["entered_at"]) == world.now
    assert bot.get("/waiting-room").json == {"waiting": entered["waiting"]}
    for _repeat in range(2):
        assert bot.post("/waiting-room/leave").json == {"waiting": None}
    bot.post("/waiting-room", request_id="b")
    seated = other.post("/waiting-room", request_id="b").json
    assert seated["waiting"] is None and seated["game"]["names"] == BOTH
    assert other.post("/waiting-room", request_id="b").json == seated
    assert bot.post("/waiting-room", request_id="b").json == {"waiting": None, "game": None}


def test_a_decision_gives_its_deadline_and_the_last_moves(world, bot):
    game = world.start("robo", "anna", position=position(), move_hours=24)
    world.play(game, "S-110")
    world.wait(hours=2)
    world.play(game, "pass")
    due = world.now + timedelta(hours=24)
    world.wait(hours=1)
    [decision] = bot.get("/decisions").json["decisions"]
    assert datetime.fromisoformat(decision["deadline"]) == due
    own, _theirs, passed, rolled = decision["last_moves"]
    assert own == {"seat": 0, "act": "moves", "value": "S-110"}
    assert passed == {"seat": 1, "act": "moves", "value": "pass"}
    assert rolled == {"seat": 0, "act": "rolls", "value": decision["game"]["position"]["roll"]}


def test_every_refusal_names_its_cause_and_uses_nothing_up(world, bot):
    assert refused(bot.post("/games"), 400, '"request_id"')
    assert refused(bot.post("/games", title="x"), 422, "request_id: Missing")
    for path, wrong, words in [
        ("/games", {"guests": [1]}, "guests[0]: Not a valid string"),
        ("/games", {"guests": "bot:easy"}, "guests: Not a valid list"),
        ("/games", {"guests": ["bot:easy"] * 6}, "guests: Longer than"),
        ("/games", {"guests": ["bot:genius"]}, "no computer player"),
        ("/games", {"guests": ["nobody"]}, "not an email address"),
        ("/games", {"guests": ["stranger@example.org"]}, "has not allowed programs"),
        ("/games", {"title": "x" * 61}, "at most 60"),
        ("/games", {"move_hours": 1}, "move_hours: Must be"),
        ("/games", {"colour": "red"}, "colour: Unknown"),
        ("/waiting-room", {"size": 7}, "size: Must be one of"),
        ("/waiting-room", {"move_hours": 48}, "24, 72, 168"),
    ]:
        assert refused(bot.post(path, request_id="a", **wrong), 422, words), wrong
    assert not world.work() and bot.get("/games?mine=true").json["games"] == []


def test_the_sites_limits_hold(bot, other):
    for number in range(limits.INVITATIONS_FROM_PLAYER_TO_ADDRESS.most):
        assert bot.post("/games", request_id=f"i{number}", guests=["other@example.org"]).json[
            "game"
        ]
    again = bot.post("/games", request_id="more", guests=["other@example.org"])
    assert refused(again, 429, "too many invitations")
    for number in range(limits.GAMES_OF_HOST.most):
        assert other.post("/games", request_id=str(number)).json["game"]
    assert refused(other.post("/games", request_id="more"), 429, "too many games")
    assert other.post("/games", request_id="0").status_code == 200


def test_json_is_read_also_if_it_is_labelled_as_a_form(world, bot):
    sent = {"data": '{"request_id": "a"}', "content_type": "application/x-www-form-urlencoded"}
    assert world.guest.post("/api/v1/games", headers=bot.headers, **sent).json["game"]["id"] == 1


def test_the_description_has_the_members_that_the_answers_have(world, bot, other):
    created = bot.post("/games", request_id="a", guests=["other@example.org"]).json
    [invitation] = other.get("/invitations").json["invitations"]
    entered = bot.post("/waiting-room", request_id="a").json
    world.start("robo", "anna", position=position())
    described = world.guest.get("/api/v1/openapi.json").json["components"]["schemas"]
    for name, members in {
        "Created": created,
        "Guest": created["guests"][0],
        "Terms": created["game"]["terms"],
        "Invitation": invitation,
        "Table": invitation["game"],
        "Entered": entered,
        "Waiting": entered["waiting"],
        "Decision": bot.get("/decisions").json["decisions"][0],
    }.items():
        assert set(described[name]["required"]) == set(members), name
