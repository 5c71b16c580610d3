import pytest
from playwright.sync_api import expect

from harness.positions import position
from tests.browser.conftest import PHONE
from tests.browser.playing import mark

SHOW_TAB = """(shown) => {
  Object.defineProperty(document, "hidden", { value: !shown, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def game(world):
    return world.start("anna", "ben", position=position([204], [612]), then=(1, 3, 6))


@pytest.fixture
def spent(world, game):
    link = world.board(game)
    world.play(game, "204-207")
    return link


@pytest.mark.parametrize("by", ["key", "mouse"])
def test_the_last_moves_are_acted_out_and_can_be_skipped(world, game, spent, visit, by):
    page = visit(reduced_motion="no-preference")
    # The playback rests between frames, so with the timers stopped it waits to be skipped.
    page.add_init_script("window.setTimeout = () => 0")
    page.goto(world.board(game))
    expect(page.locator(".caption")).to_be_visible()
    expect(page.locator(".mark")).to_have_count(0)
    expect(page.locator(".caption")).to_contain_text("Anna moved a piece")
    skip = page.get_by_role("button", name="Skip")
    skip.press("Enter") if by == "key" else skip.click()
    expect(page.locator(".caption")).to_be_hidden()
    expect(mark(page, "S", "own")).to_be_focused()
    expect(page.locator(".piece[data-field='207']")).to_be_visible()


def test_on_a_phone_the_caption_covers_neither_board_nor_card(world, game, spent, visit):
    world.play(game, "612-615")
    page = visit(device=PHONE, reduced_motion="no-preference")
    page.add_init_script("window.setTimeout = () => 0")
    page.goto(spent)
    expect(page.locator(".caption")).to_be_visible()
    parts = ".window", ".caption", "#news"
    board, caption, card = (page.locator(part).bounding_box() for part in parts)
    assert board["y"] + board["height"] <= caption["y"] + 1
    assert caption["y"] + caption["height"] <= card["y"]


def test_with_reduced_motion_there_is_no_playback(world, game, spent, visit):
    page = visit(world.board(game))
    expect(mark(page, "612", "own")).to_be_visible()
    fetched = page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    assert not any(url.endswith("/film") for url in fetched)


def test_the_page_after_a_move_follows_the_game_and_leads_on(world, game, spent, visit, sign_in):
    page = visit()
    sign_in(page, "anna")
    page.goto(spent)
    expect(page.locator("#status")).to_have_text("It is Ben's move.")
    world.play(game, "612-615")
    expect(page.locator("#status")).to_have_text("It is Anna's move.")
    expect(page.locator(".piece[data-field='615']")).to_be_visible()
    expect(page.locator("#news")).to_contain_text("612-615")
    page.get_by_role("link", name="Make your move").click()
    expect(mark(page, "207", "own")).to_be_visible()


def test_a_part_waits_while_something_is_typed_in_it(world, game, spent, visit):
    page = visit(spent)
    page.locator("#news").evaluate("(part) => part.append(document.createElement('input'))")
    field = page.locator("#news input")
    field.fill("half a sen")
    world.play(game, "612-615")
    expect(page.locator("#status")).to_have_text("It is Anna's move.")
    expect(field).to_have_value("half a sen")
    field.fill("")
    field.blur()
    expect(page.locator("#news")).to_contain_text("612-615")


def test_polling_backs_off_and_rests_in_a_hidden_tab(spent, visit):
    page = visit()
    page.add_init_script(
        """window.timers = [];
        window.asked = 0;
        window.setTimeout = (act, pause) => timers.push({ act, pause });
        const fetch = window.fetch;
        window.fetch = (url, options) => {
          asked += String(url).endsWith("/pulse");
          return fetch(url, options);
        };"""
    )
    page.goto(spent)
    ring = "async () => { await timers.at(-1).act(); return timers.at(-1).pause }"
    first, second = page.evaluate(ring), page.evaluate(ring)
    assert first < second
    page.evaluate(SHOW_TAB, False)
    page.evaluate(ring)
    assert page.evaluate("asked") == 2
    page.evaluate(SHOW_TAB, True)
    assert page.evaluate("asked") == 3
