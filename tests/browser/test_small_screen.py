import pytest
from playwright.sync_api import expect
from sqlalchemy import update

from harness.positions import position
from pbem.render.pictures.geometry import CENTRES, SIZE
from pbem.store.players import Player
from tests.browser.conftest import PHONE
from tests.browser.playing import centre, expect_move, mark, tap, tap_at


@pytest.fixture
def link(world):
    return world.board(world.start("anna", "ben", position=position([204, 205, 618])))


def zoom(page):
    page.evaluate("new Promise(requestAnimationFrame)")
    widths = [page.locator(part).bounding_box()["width"] for part in (".sheet", ".window")]
    return widths[0] / widths[1]


def swipe(page, *fingers):
    """Each finger goes from one point to another. Playwright itself can only tap."""
    devtools = page.context.new_cdp_session(page)
    for step in range(7):
        points = [
            {"x": x + (to_x - x) * step / 6, "y": y + (to_y - y) * step / 6, "id": number}
            for number, ((x, y), (to_x, to_y)) in enumerate(fingers)
        ]
        kind = "touchMove" if step else "touchStart"
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_board_dice_and_button_are_on_the_first_screen(world, visit):
    """On a small phone, in the longer language, and with a title that needs a line of its own."""
    link = world.board(world.start("anna", "ben", title="Weihnachten mit der Familie"))
    with world.site.writing() as tx:
        tx.db.execute(update(Player).values(language="de"))
    page = visit(link, PHONE, viewport={"width": 375, "height": 553})
    expect(page.locator("[data-confirm]")).to_have_text("Passen")
    for part in ".window", ".dice", "[data-confirm]":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    board, console = (page.locator(part).bounding_box() for part in (".window", ".console"))
    assert board["y"] + board["height"] <= console["y"] + 1
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_a_tap_snaps_to_a_lone_piece_and_the_view_closes_in_on_its_targets(link, visit):
    page = visit(link, PHONE)
    x, y = centre(page, "618")
    tap_at(page, x + 16, y + 12)
    expect(mark(page, "618", "held")).to_be_visible()
    assert zoom(page) > 2
    for target in page.locator(".mark.landing").all():
        expect(target).to_be_in_viewport(ratio=0.99)


def test_a_tap_between_two_pieces_zooms_in_and_does_not_guess(link, visit):
    page = visit(link, PHONE)
    tap_at(page, *centre(page, "204"))
    expect(page.locator(".zoomed")).to_be_visible()
    expect(page.locator(".mark.held")).to_have_count(0)
    tap(page, "205", "own")
    expect(mark(page, "205", "held")).to_be_visible()


def test_fingers_drag_a_piece_pinch_and_pan(link, visit):
    page = visit(link, PHONE)
    piece = centre(page, "618")
    box = page.locator(".window").bounding_box()
    x, y = (value * box["width"] / SIZE for value in CENTRES[612])
    swipe(page, (piece, (box["x"] + x, box["y"] + y)))
    expect_move(page, "618-612")

    swipe(page, ((160, 200), (110, 200)), ((210, 200), (260, 200)))
    assert zoom(page) > 2
    left = page.locator(".sheet").bounding_box()["x"]
    swipe(page, ((100, 180), (180, 180)))
    assert page.locator(".sheet").bounding_box()["x"] > left + 40
