import re
from html import unescape

import pytest

from pbem.search.puzzles import PUZZLES, WHICH_ROLLS, daily

SOLVED = "Solved. Well done!"
WINNING = ["".join(map(str, numbers)) for numbers in WHICH_ROLLS.solution]


@pytest.fixture
def database(sqlite):
    return sqlite


def prompt(page):
    return unescape(re.search(r'data-text="prompt">([^<]*)', page.text)[1])


def test_every_puzzle_is_listed_and_its_solution_is_accepted(world):
    index = world.guest.get("/puzzles").text
    assert "the positions are our own" in index
    for slug, puzzle in PUZZLES.items():
        assert f'href="/puzzles/{slug}"' in index
        assert prompt(world.guest.get(f"/puzzles/{slug}")) != SOLVED
        assert prompt(world.guest.get(f"/puzzles/{slug}?move={puzzle.solution}")) == SOLVED


def test_another_solution_than_ours_is_accepted(world):
    other = "S-112 S-218"
    assert other != str(PUZZLES["enter"].solution)
    assert world.guest.get("/puzzles/enter/draft", query_string={"move": other}).json["solved"]


def test_a_move_that_misses_or_is_illegal_is_told_so(world):
    missed = world.guest.get("/puzzles/walk?move=105-108 108-104 104-109")
    assert prompt(missed).startswith("That does not solve it.")
    illegal = world.guest.get("/puzzles/blocked?move=734-736")
    assert illegal.status_code == 422
    assert "Green's piece on 735 is in the way." in unescape(illegal.text)


def test_the_daily_puzzle_follows_the_date_and_keeps_its_address(world):
    first = world.guest.get("/puzzles/daily").location
    solution = daily(world.now.date()).solution
    world.wait(days=1)
    assert world.guest.get("/puzzles/daily").location != first
    assert prompt(world.guest.get(f"{first}?move={solution}")) == SOLVED


@pytest.mark.parametrize(
    "path",
    ["/puzzles/none", "/puzzles/daily-2027-02-30", "/puzzles/daily-2027-03-02", "/learn/3"],
)
def test_what_is_not_there_or_not_yet_is_not_found(world, path):
    assert world.guest.get(path).status_code == 404


@pytest.mark.parametrize(
    ("ticked", "verdict"),
    [
        (WINNING, "Those are all the winning rolls."),
        (WINNING[1:], "Right so far, but there are more."),
        ([*WINNING, "123"], "1 of the rolls that you ticked does not win."),
        ([], "Tick the rolls"),
        (["111"], "“111” is not one of the listed rolls."),
    ],
)
def test_which_rolls_win_is_judged(world, ticked, verdict):
    page = world.guest.get("/puzzles/which-rolls", query_string={"wins": ticked, "check": 1})
    assert verdict in page.text


def test_each_winning_roll_can_be_tried_on_the_board(world):
    for roll, move in zip(WINNING, WHICH_ROLLS.solution.values(), strict=True):
        assert world.guest.get(f"/puzzles/which-rolls/draft?roll={roll}&move={move}").json["solved"]


def test_the_guided_turn_can_be_followed_by_links_alone(world):
    page, visited = world.guest.get("/learn"), []
    while (onward := re.search(r'primary go" href="([^"]+)"', page.text)[1]) != "/":
        visited.append(onward)
        page = world.guest.get(onward)
    assert visited[2] == "/learn/1?move=S-210+S-210x200+200-236"
    assert prompt(page).startswith("The card of ROL is yours.")


def test_the_guided_turn_offers_one_step_and_refuses_others(world):
    walks = world.guest.get("/learn/1/draft?move=S-210").json["walks"]
    assert {origin: list(landings) for origin, landings in walks.items()} == {"S": ["210"]}
    assert world.guest.get("/learn?move=S-310").status_code == 422
