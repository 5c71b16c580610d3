import pytest
from playwright.sync_api import expect

from harness.positions import position
from tests.browser.conftest import PHONE
from tests.browser.playing import button, click, expect_move, mark, tab_to, tap, type_in

START = position([200, 204, 618], [236, 209], roll=(2, 3, 6))


@pytest.fixture
def game(world):
    return world.start("anna", "ben", position=START)


def prompt(page):
    return page.locator("[data-text=prompt]")


def test_a_tap_on_a_stone_touches_it_and_the_move_is_played(world, game, visit):
    page = visit(world.board(game), PHONE)
    tap(page, "T2", "aim")
    expect_move(page, "200-236xS T2")
    button(page, "Play this move").click()
    with page.expect_navigation():
        button(page, "Play anyway").click()
    assert world.game(game)["position"]["players"][0]["cards"] == ["ROL"]


def test_the_ways_to_a_rival_are_gone_through_and_undone_as_one(world, game, visit):
    page = visit(world.board(game), reduced_motion="no-preference")
    page.keyboard.press("Escape")
    click(page, "209", "aim")
    expect(prompt(page)).to_have_text("Beam Ben's piece off 209")
    first = page.locator("[data-text=notation]").text_content()
    button(page, "Way 2").click()
    expect(button(page, "Way 2")).to_have_attribute("aria-pressed", "true")
    second = page.locator("[data-text=notation]").text_content()
    assert first != second and all("-209x" in way for way in (first, second))
    button(page, "Undo a step").click()
    expect_move(page, "")


def test_the_rival_can_be_beamed_elsewhere(world, game, visit):
    page = visit(world.board(game))
    click(page, "236", "aim")
    expect_move(page, "200-236xS")
    button(page, "Beam elsewhere").click()
    click(page, "233", "beam")
    expect_move(page, "200-236x233")


def test_an_aim_is_reached_by_keys_and_says_when_it_is_too_far(world, game, visit):
    page = visit(world.board(game) + "?move=618-620 620-623")
    tab_to(page, ".mark")
    type_in(page, "836", "aim")
    expect(prompt(page)).to_have_text("The dice that are left do not get there.")
    expect_move(page, "618-620 620-623")
    type_in(page, "236", "aim")
    expect_move(page, "618-620 620-623 200-236xS")


def test_the_chances_change_with_each_step(world, game, visit):
    page = visit(world.board(game), PHONE)
    ben = page.locator(".prospects:visible tr", has_text="Ben").locator("td").nth(1)
    expect(ben).to_have_text("33%")
    tap(page, "200", "own")
    tap(page, "236", "capture")
    tap(page, "S", "beam")
    expect(ben.locator("s")).to_have_text("33%")
    expect(ben).to_have_class("better")
    button(page, "Undo a step").click()
    expect(ben).to_have_text("33%")


def test_a_puzzle_does_not_tell_its_way(visit):
    page = visit("/puzzles/gate")
    mark(page, "403", "own").wait_for()
    expect(page.locator(".mark.aim")).to_have_count(0)
