import pytest
from playwright.sync_api import expect

from harness.positions import position
from tests.browser.conftest import PHONE
from tests.browser.playing import button, expect_move, mark, tap


@pytest.fixture
def page(world, visit, sign_in):
    for title, hours in ("Slow", 168), ("Daily", 24), ("Blitz", 12):
        threatened = position([204], [336], [136])
        world.start("anna", "ben", "cleo", title=title, move_hours=hours, position=threatened)
    page = visit(device=PHONE, viewport={"width": 390, "height": 700})
    sign_in(page, "anna")
    return page


def test_a_game_takes_two_taps_and_no_scrolling(page, serious_faults):
    assert serious_faults(page) == []
    page.locator(".waiting").first.tap()
    for title in "Blitz", "Daily", "Slow":
        expect(page.locator("[data-state=ready] h1 + p")).to_contain_text(title)
        for label in "Suggestion", "Play this move":
            for part in page.locator(".strip"), page.locator(".window"), button(page, label):
                expect(part).to_be_in_viewport(ratio=0.99)
            assert page.evaluate("scrollY") == 0
            button(page, label).tap()
    expect(page.get_by_text("Your round is done")).to_be_in_viewport()


def test_notes_are_saved_without_disturbing_a_step_half_made(page, serious_faults):
    page.locator(".waiting").first.tap()
    tap(page, "204", "own")
    page.get_by_text("My notes").click()
    page.locator("[name=notes]").fill("Watch Venus")
    button(page, "Save the notes").click()
    expect(page.get_by_text("Saved.")).to_be_visible()
    expect(mark(page, "204", "held")).to_be_visible()
    page.reload()
    expect_move(page, "")
    expect(page.locator(".jotted")).to_contain_text("Watch Venus")
    assert serious_faults(page) == []
