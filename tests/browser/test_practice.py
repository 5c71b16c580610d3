import pytest
from playwright.sync_api import expect

from pbem.search.puzzles import WHICH_ROLLS
from tests.browser.conftest import PHONE
from tests.browser.playing import click, expect_move, tap


def prompt(page):
    return page.locator("[data-text=prompt]")


def test_a_puzzle_is_solved_on_the_board_and_ticked_off(visit):
    page = visit("/puzzles")
    page.get_by_role("link", name="Through the gate").click()
    for origin, landing in ("403", "400"), ("400", "436"):
        click(page, origin, "own")
        click(page, landing, "landing")
    page.get_by_text("Touch BUK on Mars (4)", exact=True).click()
    expect(prompt(page)).to_have_text("Solved. Well done!")
    expect(page.get_by_role("link", name="Next puzzle")).to_be_visible()
    page.get_by_role("link", name="All puzzles").click()
    expect(page.locator(".row:has(.badge:visible)")).to_contain_text("Through the gate")


def type_the_solution(page):
    page.get_by_label("Type your move").fill("403-400 400-436 T4")
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Next puzzle")).to_be_visible()


def badges(page):
    page.goto("/puzzles")
    return page.locator(".badge:visible").all_inner_texts()


def test_a_puzzle_whose_solution_was_opened_does_not_count_even_after_a_reload(visit):
    page = visit("/puzzles/gate", PHONE)
    page.get_by_text("The solution").click()
    page.get_by_role("link", name="Show it on the board").click()
    expect(page.get_by_role("link", name="Next puzzle")).to_be_visible()
    page.reload()
    assert badges(page) == ["solution seen"]
    page.goto("/puzzles/gate")
    type_the_solution(page)
    expect(prompt(page)).to_have_text("That does it, with the solution's help.")
    assert badges(page) == ["solution seen"]


def test_a_typed_solution_counts_and_stays_but_one_from_a_link_does_not(visit):
    page = visit("/puzzles/gate?move=403-400+400-436+T4")
    assert badges(page) == []
    page.goto("/puzzles/gate")
    type_the_solution(page)
    page.get_by_text("The solution").click()
    assert badges(page) == ["solved"]


@pytest.mark.parametrize(("peeks", "badge"), [(False, "solved"), (True, "solution seen")])
def test_the_winning_rolls_count_unless_they_were_looked_up(visit, peeks, badge):
    page = visit("/puzzles/which-rolls")
    if peeks:
        page.get_by_text("The solution").click()
    for numbers in WHICH_ROLLS.solution:
        page.get_by_role("checkbox", name=" ".join(map(str, numbers))).check()
    page.get_by_role("button", name="Check my answer").click()
    expect(page.locator(".lead .note:visible")).to_contain_text("help" if peeks else "Solved")
    page.wait_for_load_state()
    assert badges(page) == [badge]


def test_a_hint_puts_the_first_step_on_the_board(visit):
    page = visit("/puzzles/gate", PHONE)
    page.get_by_text("A hint").click()
    page.get_by_role("link", name="Show the first step").click()
    expect_move(page, "403-400")
    expect(page.locator(".window")).to_be_in_viewport(ratio=0.99)


def test_without_scripts_a_puzzle_is_solved_by_typing(visit):
    page = visit("/puzzles/jump", java_script_enabled=False)
    page.get_by_label("Type your move").fill("331-336, touch 3")
    page.keyboard.press("Enter")
    expect(prompt(page)).to_have_text("Solved. Well done!")


def test_the_guided_turn_leads_from_the_start_to_a_card(visit):
    page = visit("/learn", PHONE)
    for landmark, kind in [
        ("S", "own"),
        ("210", "landing"),
        ("S", "own"),
        ("210", "capture"),
        ("200", "beam"),
        ("200", "own"),
        ("236", "landing"),
    ]:
        tap(page, landmark, kind)
    page.get_by_role("link", name="Next turn").click()
    page.get_by_text("Touch ROL on Venus (2)", exact=True).click()
    expect(prompt(page)).to_contain_text("The card of ROL is yours.")


def test_axe_finds_no_serious_fault(visit, serious_faults):
    page = visit()
    for path in "/puzzles", "/puzzles/touch?move=T3", "/puzzles/which-rolls?check=1", "/learn":
        page.goto(path)
        page.locator("details").evaluate_all("(all) => all.forEach((each) => (each.open = true))")
        assert serious_faults(page) == [], path
