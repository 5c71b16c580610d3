"""What a hurried thumb does must not cost a move, a die or a message."""

import pytest
from playwright.sync_api import expect

from harness.positions import position
from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.playing import button, expect_move, mark, point_of, tap, tap_at


@pytest.fixture
def game(world):
    """After Anna's move, she and Ben may clear the ways of Earth."""
    start = position([204, 307, 312, 313, 618], [305, 619], roll=(2, 3, 4))
    return world.start("anna", "ben", position=start, then=(5, 5, 3))


@pytest.fixture
def clearing(world, game):
    world.play(game, "pass")
    return world.board(game, seat=0)


def undo(page):
    button(page, "Undo a step").click()


def test_undo_takes_back_the_last_tap_of_a_clearing(clearing, visit):
    page = visit(clearing, PHONE)
    for field, so_far in ("313", "313"), ("307", "307 313"), ("312", "307 312 313"):
        tap(page, field, "own")
        expect_move(page, f"home {so_far}")
    undo(page)
    expect_move(page, "home 307 313")
    tap(page, "313", "gone")
    expect_move(page, "home 307")
    undo(page)
    expect_move(page, "home 307 313")
    page.reload()
    undo(page)
    expect_move(page, "home 313")


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["finger", "mouse"])
@pytest.mark.parametrize("field", [619, 617, 616], ids=["rival", "next field", "next but one"])
def test_a_tap_on_a_neighbour_does_not_pick_up_an_own_piece(world, game, visit, device, field):
    page = visit(world.board(game), device)
    mark(page, "618", "own").wait_for()
    for _whole_and_zoomed in range(2):
        press = tap_at if device is PHONE else lambda page, *at: page.mouse.click(*at)
        press(page, *point_of(page, field))
        page.locator("[data-state=ready]").wait_for()
        expect(mark(page, "618", "held")).to_have_count(0)


def test_in_a_clearing_a_tap_on_a_rival_or_an_empty_field_sends_nobody_home(clearing, visit):
    page = visit(clearing, PHONE)
    mark(page, "307", "own").wait_for()
    for field in 306, 305, 308, 306:
        tap_at(page, *point_of(page, field))
    tap(page, "312", "own")
    expect_move(page, "home 312")


@pytest.mark.parametrize("reloaded", [False, True])
def test_no_number_of_taps_on_the_button_waives_a_die(world, game, visit, reloaded):
    page = visit(world.board(game), PHONE, viewport={"width": 320, "height": 568})
    tap(page, "204", "own")
    tap(page, "206", "landing")
    expect_move(page, "204-206")
    if reloaded:
        page.reload()
        expect_move(page, "204-206")
    posts = []
    page.on("request", lambda sent: sent.method == "POST" and posts.append(sent))
    box = button(page, "Play this move").bounding_box()
    for _ in range(3):
        tap_at(page, box["x"] + 3, box["y"] + box["height"] / 2)
    expect(page.get_by_role("alert")).to_have_text("You still have 2 dice to use.")
    with page.expect_navigation():
        button(page, "Play anyway").tap()
    assert len(posts) == 1 and 206 in world.game(game)["position"]["players"][0]["fields"]


def test_a_pass_that_was_chosen_needs_no_second_question(world, game, visit):
    page = visit(world.board(game), PHONE)
    page.get_by_role("button", name="Pass, and waive").click()
    expect_move(page, "pass")
    with page.expect_navigation():
        button(page, "Pass").click()
    assert world.game(game)["phase"] == "clear"


@pytest.mark.parametrize("scripts", [True, False])
def test_message_and_hold_outlast_showing_other_moves(world, game, visit, console_errors, scripts):
    page = visit(world.board(game), PHONE, java_script_enabled=scripts)
    page.get_by_text("Add a message").click()
    page.get_by_label("To the table").fill("Watch this")
    page.get_by_label("Hold for up to").check()
    page.get_by_label("Or type your own").fill("204-299")
    button(page, "Show the result").click()
    expect(page.get_by_label("Or type your own")).to_have_attribute("aria-invalid", "true")
    assert all("422" in error for error in console_errors)
    console_errors.clear()
    page.get_by_label("Or type your own").fill("204-206")
    button(page, "Show the result").click()
    expect(page.locator("[data-text=notation]")).to_have_text("204-206")
    expect(page.get_by_label("To the table")).to_have_value("Watch this")
    page.get_by_role("button", name="Pass, and waive").click()
    expect(page.locator("[data-text=notation]")).to_have_text("pass")
    if scripts:
        page.reload()
    expect(page.get_by_label("To the table")).to_have_value("Watch this")
    expect(page.get_by_label("Hold for up to")).to_be_checked()
    with page.expect_navigation():
        button(page, "Pass").click()
    page.goto(world.board(game, seat=1))
    expect(page.locator("main")).to_contain_text("Watch this")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_move_that_was_typed_is_shown_before_it_is_played(world, game, visit, scripts):
    page = visit(world.board(game) + "?move=pass", PHONE, java_script_enabled=scripts)
    page.get_by_label("Or type your own").fill("204-206")
    button(page, "Pass").click()
    expect(page.locator("[data-text=notation]")).to_have_text("204-206")
    assert world.game(game)["phase"] == "move"


def test_an_answer_to_a_clearing_is_shown_while_a_rival_has_yet_to_give_one(
    world, game, clearing, visit
):
    page = visit(clearing, PHONE)
    tap(page, "307", "own")
    expect_move(page, "home 307")
    with page.expect_navigation():
        button(page, "Send home").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Your answer is in")
    expect(page.locator("#own-answer")).to_contain_text("your piece on 307 goes home")
    world.play(game, "keep", seat=1)
    expect(page.locator("#own-answer")).to_be_empty()
