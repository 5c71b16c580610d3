import pytest
from playwright.sync_api import expect
from sqlalchemy import update

from harness.positions import position
from pbem.store.players import Player
from tests.browser.conftest import PHONE
from tests.browser.playing import centre, expect_move, mark, point_of, tap, tap_at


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


@pytest.mark.parametrize(("width", "height"), [(320, 568), (375, 553), (390, 664)])
def test_roll_board_and_button_are_on_the_first_screen(world, visit, width, height):
    """In the longer language, with a long title, and with a threat to tell of."""
    threatened = position([204], [336], [136])
    game = world.start("anna", "ben", "clara", position=threatened, title="Weihnachten " * 4)
    with world.site.writing() as tx:
        tx.db.execute(update(Player).values(language="de"))
    page = visit(world.board(game), PHONE, viewport={"width": width, "height": height})
    expect(page.locator("[data-confirm]")).to_have_text("Passen")
    for part in ".window", ".dice", "[data-confirm]":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth") == width


def test_a_larger_phone_also_shows_what_matters_and_the_first_suggestion(world, visit):
    game = world.start("anna", "ben", "clara", position=position([204], [336], [136]))
    page = visit(world.board(game), PHONE, viewport={"width": 390, "height": 844})
    matters = page.get_by_text("Ben holds the pot of Earth")
    expect(matters).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".offer img").first).to_be_in_viewport(ratio=0.1)
    page.locator(".offer button").first.click()
    expect(page.get_by_text("how things would stand after your move")).to_be_visible()
    expect(matters).to_be_hidden()


def test_a_tap_snaps_to_a_lone_piece_and_the_view_closes_in_on_its_targets(link, visit):
    page = visit(link, PHONE)
    x, y = point_of(page, 618)
    # Off the way, towards the middle of its circle, where there is no other field.
    towards_x, towards_y = point_of(page, 606)
    tap_at(page, x + (towards_x - x) / 6, y + (towards_y - y) / 6)
    expect(mark(page, "618", "held")).to_be_visible()
    assert zoom(page) > 2
    for target in page.locator(".mark.landing").all():
        expect(target).to_be_in_viewport(ratio=0.99)


def test_a_tap_between_two_pieces_zooms_in_and_does_not_guess(link, visit):
    page = visit(link, PHONE)
    (x, y), (other_x, other_y) = centre(page, "204"), centre(page, "205")
    tap_at(page, (x + other_x) / 2, (y + other_y) / 2)
    expect(page.locator(".zoomed")).to_be_visible()
    expect(page.locator(".mark.held")).to_have_count(0)
    tap(page, "205", "own")
    expect(mark(page, "205", "held")).to_be_visible()


def test_fingers_drag_a_piece_pinch_and_pan(link, visit):
    page = visit(link, PHONE)
    piece = centre(page, "618")
    swipe(page, (piece, point_of(page, 612)))
    expect_move(page, "618-612")

    swipe(page, ((160, 200), (110, 200)), ((210, 200), (260, 200)))
    assert zoom(page) > 2
    left = page.locator(".sheet").bounding_box()["x"]
    swipe(page, ((100, 180), (180, 180)))
    assert page.locator(".sheet").bounding_box()["x"] > left + 40
