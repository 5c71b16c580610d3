import pytest

from harness import club
from pbem.store.tournaments import Format
from tests.records.test_api import call, key_of
from tests.tournaments.pages import ORGANISE, started

THREE = ["anna", "ben", "cleo"]


@pytest.fixture
def database(sqlite):
    return sqlite


def read(world, path=""):
    return world.guest.get(f"/api/v1/tournaments{path}").json


def test_all_of_a_tournament_is_read(world):
    started(world, THREE, format=Format.LEAGUE)
    world.browser("olga").press(ORGANISE, text="Good luck", sure=True)
    club.play_out(world, 1)
    (listed,) = read(world)["tournaments"]
    whole = read(world, "/1")
    assert whole["tournament"] == listed and whole["me"] is None
    assert (listed["stage"], listed["next_season"]) == ("finished", 2)
    assert (listed["winner"]["name"], listed["terms"]["format"]) == ("Cleo", "league")
    assert {each["name"]: each["place"] for each in whole["players"]}["Ben"] == 2
    assert read(world, "/2")["tournament"]["next_season"] is None
    (section,) = read(world, "/1/standings")["sections"]
    assert [line["points"] for line in section["lines"]] == [4, 2, 0]
    pairings = read(world, "/1/pairings?round=1")["pairings"]
    assert sum(each["winners"] == [listed["winner"]["id"]] for each in pairings) == 2
    assert [world.game(each["game"])["tournament"] for each in pairings] == [1] * 3
    assert read(world, "/1/bulletins")["bulletins"][0]["quote"] == "Good luck"
    assert world.guest.get("/api/v1/tournaments/9/standings").status_code == 404


def test_a_program_enters_plays_and_leaves(world):
    club.organise(world, THREE, open=True)
    club.organise(world, THREE, open=True, programs=True)
    world.browser("robo")
    world.player("robo", program=True)
    key = key_of(world, "robo", arranges=True)
    assert call(world, key_of(world, "robo"), "/tournaments/2/enter", {}).status_code == 403
    assert "no programs" in call(world, key, "/tournaments/1/enter", {}).json["error"]
    for _ in range(2):
        assert call(world, key, "/tournaments/2/enter", {}).json["me"]["status"] == "playing"
    assert [t["id"] for t in call(world, key, "/tournaments?mine=true").json["tournaments"]] == [2]
    first = read(world, "?show=open&limit=1")
    assert world.guest.get(first["next"]).json["tournaments"][0]["id"] == 1
    world.after(days=8)
    (game,) = call(world, key, "/games?mine=true").json["games"]
    assert game["tournament"] == 2 and game["ends_by"].startswith("2027-03-30")
    for _ in range(2):
        assert call(world, key, "/tournaments/2/leave", {}).json["me"]["status"] == "left"
    world.work()
    assert world.game(game["id"])["phase"] == "over"


def test_a_key_declines_an_invitation(world):
    club.organise(world, THREE, accepted=False)
    key = key_of(world, "anna", arranges=True)
    assert call(world, key, "/tournaments/1").json["me"]["status"] == "invited"
    assert call(world, key, "/tournaments/1/leave", {}).json["me"]["status"] == "declined"
