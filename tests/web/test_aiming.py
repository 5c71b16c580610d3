"""What the move page is told beyond single steps: ways to an aim, chances, and warnings."""

import re

import pytest

from harness.positions import position
from tests.suggesting import suggest_plans

START = position([203, 618], [336, 209], roll=(2, 3, 6))


@pytest.fixture
def database(sqlite):
    return sqlite


def ask(world, game, **query):
    headers = {"Accept": "application/json"}
    return world.guest.get(f"{world.board(game)}/draft", query_string=query, headers=headers)


def moves(answer):
    return [" ".join(way["parts"]) for way in answer.json["ways"]]


def row(draft, name):
    cells = re.search(f"{name}.*?</tr>", draft.json["prospects"], re.S)[0].split("<td")[1:]
    return [re.sub(r"^[^>]*>|<[^>]*>|\s", "", cell) for cell in cells]


def test_each_way_can_be_played_and_holds_the_steps_before_it(world):
    game = world.start("anna", "ben", position=START)
    before = world.game(game)
    assert moves(ask(world, game, aim="T2")) == ["203-200 200-236 T2"]
    assert moves(ask(world, game, aim="236", move="203-200"))[0] == "203-200 200-236"
    for aim in ask(world, game).json["aims"]:
        for way in moves(ask(world, game, aim=aim)):
            assert ask(world, game, move=way).status_code == 200
    assert world.game(game) == before


def test_a_stone_that_cannot_be_touched_leads_to_its_pot(world):
    game = world.start("anna", "ben", position=position([203], roll=(1, 3, 6)))
    answer = ask(world, game, aim="T2")
    assert answer.json["text"] == "No touch of ROL now, but its pot is in reach"
    assert moves(answer)[0] == "203-200 200-236"


def test_on_the_pot_the_missing_die_is_named(world):
    game = world.start("anna", "ben", position=position([236], roll=(1, 3, 6)))
    assert ask(world, game, aim="T2").json == {
        "text": "You are on the pot, but the touch takes a 2.",
        "ways": [],
    }


@pytest.mark.parametrize("aim", ["203", "204", "T0", "", "<b>"])
def test_only_pots_stones_and_rivals_are_aims(world, aim):
    assert ask(world, world.start("anna", "ben", position=START), aim=aim).status_code == 422


def test_a_game_without_suggestions_gives_no_combination_and_no_chance_away(world):
    game = world.start("anna", "ben", position=START, hints=False)
    assert moves(ask(world, game, aim="T2")) == moves(ask(world, game, aim="236")) == []
    assert moves(ask(world, game, aim="209")) == ["S-209x212", "203-209x212"]
    assert "%" not in ask(world, game, move="203-200 200-236").json["prospects"]
    assert world.guest.get(f"{world.board(game)}/suggestions/1.svg").status_code == 422


def test_the_chances_are_given_before_and_after_the_move(world):
    game = world.start("anna", "ben", position=position([300], [336], stones=(3, None, None)))
    assert row(ask(world, game), "Ben") == ["33%", "–", "–"]
    knocked_off = ask(world, game, move="300-336xS")
    assert row(knocked_off, "Ben")[0] == "33%→0%"
    assert row(knocked_off, "You")[0].endswith("→33%")
    assert row(ask(world, game, move="300-336xS T3"), "You")[0] == "✓card"


def test_unused_dice_are_warned_of_unless_the_move_was_offered(world):
    game = world.start("anna", "ben", position=position([336, 136], cards=["ROL"], roll=(1, 3, 6)))
    assert ask(world, game).json["warning"] == "You still have 3 dice to use."
    assert ask(world, game, move="336-337").json["warning"] == "You still have 2 dice to use."
    assert ask(world, game, move="pass").json["warning"] == ""
    assert ask(world, game, move="1").json["warning"] == ""


def test_each_suggestion_has_a_picture_while_the_decision_is_open(world):
    game = world.start("anna", "ben", position=START)
    suggest_plans(world, game)
    pictures = re.findall(r'<img src="(/m/[^"]+)"', world.guest.get(world.board(game)).text)
    drawn = {world.guest.get(path).text for path in pictures}
    assert len(drawn) == len(pictures) > 2 and all(each.startswith("<svg") for each in drawn)
    world.play(game, "pass")
    assert world.guest.get(pictures[0]).status_code == 409


def test_an_answer_to_a_clearing_is_shown_to_its_player_alone(world):
    game = world.start("anna", "ben", position=position([307], [305]), then=(5, 5, 3))
    older = world.board(game)
    world.play(game, "pass")
    own, rivals = world.board(game, seat=0), world.board(game, seat=1)
    world.play(game, "home 307", seat=0)
    told = "your piece on 307 goes home"
    assert told in world.guest.get(own).text
    assert told in world.browser("anna").get(f"/games/{game}").text
    assert told not in world.browser("ben").get(f"/games/{game}").text
    assert not any(told in world.guest.get(path).text for path in (older, rivals, f"/games/{game}"))
