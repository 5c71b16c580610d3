import re

from click.testing import CliRunner
from playwright.sync_api import expect

from pbem.cli import main as pbem
from pbem.services.replay import animations
from tests.browser.conftest import PHONE
from tests.browser.playing import expect_move, tab_to
from tests.replay.playing import loaded, play, short

TITLE = "The long way to Pluto"


def expect_turn(page, replay, number):
    """In words, on the counter and on the board."""
    expect(page.locator("[data-shown]")).to_have_attribute("data-shown", str(number))
    expect(page.locator("#turn h2")).to_contain_text(f"Turn {number} " if number else "The opening")
    expect(page.locator(".count")).to_have_text(f"{number} / {replay.last}")
    expect(page.locator(".board .camp:not(:has(*))")).to_have_count(0)
    page.wait_for_function(
        """(fields) => fields === [...document.querySelectorAll(".board .piece")]
            .map((piece) => piece.dataset.field).sort().join()""",
        arg=",".join(map(str, sorted(replay.turns[number].after.occupants()))),
    )


def swipe(page, pixels):
    fingers = page.context.new_cdp_session(page)
    box = page.locator(".window").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for kind, share in ("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1), ("touchEnd", None):
        points = [] if share is None else [{"x": x + share * pixels, "y": y}]
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def verify(text):
    return CliRunner().invoke(pbem, ["verify", "-"], input=text)


def test_a_game_is_found_replayed_by_keyboard_downloaded_and_verified(world, visit, serious_faults):
    game = world.start("anna", "ben", title=TITLE)
    missed = play(world, game)
    replay = loaded(world, game)
    page = visit("/archive")
    page.get_by_role("link", name=TITLE).press("Enter")
    expect(page.get_by_role("button", name="Autoplay")).to_be_visible()

    keys = [("ArrowRight", 1), ("ArrowRight", 2), ("ArrowLeft", 1), ("End", replay.last)]
    for key, number in [*keys, ("Home", 0)]:
        page.keyboard.press(key)
        expect_turn(page, replay, number)
    marked = int(page.locator(".highlights a").first.get_attribute("data-turn"))
    page.keyboard.press("Shift+ArrowRight")
    expect_turn(page, replay, marked)
    expect(page).to_have_url(re.compile(rf"turn={marked}$"))
    page.locator(".lane a.miss .sign").first.click()
    expect_turn(page, replay, missed)
    page.get_by_text("The race in words").press("Enter")
    assert serious_faults(page) == []

    tab_to(page, "a[href$='record.txt']")
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    record = download.value.path().read_text()
    assert verify(record).exit_code == 0
    roll = re.search(r"rolls (\d)", record)
    other_die = record.replace(roll[0], f"rolls {2 if roll[1] == '1' else 1}", 1)
    other_move = re.sub(r"moves S-[^#\n]+", "moves pass ", record, count=1)
    for changed, cause in (other_die, "the seed gives"), (other_move, "against the rules"):
        result = verify(changed)
        assert result.exit_code == 1 and cause in result.output


def test_a_game_is_replayed_by_touch_and_a_missed_touch_is_tried(world, visit, serious_faults):
    game = world.start("anna", "ben", title=TITLE)
    missed = play(world, game)
    replay = loaded(world, game)
    page = visit("/archive", PHONE)
    page.get_by_role("link", name=TITLE).tap()
    expect(page.get_by_role("button", name="Autoplay")).to_be_visible()

    page.get_by_role("link", name="Next turn").tap()
    expect_turn(page, replay, 1)
    swipe(page, -100)
    expect_turn(page, replay, 2)
    swipe(page, 100)
    expect_turn(page, replay, 1)
    slider = page.get_by_role("slider")
    slider.tap(position={"x": slider.bounding_box()["width"] - 2, "y": 18})
    expect_turn(page, replay, replay.last)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]

    page.locator(".lane a.miss .sign").first.tap()
    expect_turn(page, replay, missed)
    solution = page.locator(".missed code").inner_text()
    page.locator(".missed a").tap()
    expect_move(page, solution)
    page.get_by_role("button", name="Undo a step").tap()
    expect_move(page, solution.rpartition(" ")[0])
    assert serious_faults(page) == []


def test_the_buttons_zoom_the_board_and_play_the_game_through(world, visit):
    game = short(world)
    page = visit(f"/games/{game}/replay?turn=2", PHONE)
    sheet, width = page.locator(".sheet"), "(sheet) => sheet.getBoundingClientRect().width"
    whole = sheet.evaluate(width)
    for label, change in ("Zoom in", ">"), ("Zoom out", "==="):
        page.get_by_role("button", name=label).tap()
        page.wait_for_function(f"({width})(document.querySelector('.sheet')) {change} {whole}")
    page.get_by_role("button", name="Autoplay").tap()
    expect_turn(page, loaded(world, game), 4)


def test_autoplay_acts_the_moves_out_and_stops_at_the_end(world, visit):
    game = short(world)
    page = visit(f"/games/{game}/replay?turn=2", reduced_motion="no-preference")
    page.get_by_label("Speed").select_option("4")
    page.evaluate(
        """() => new MutationObserver(() => (window.flown ||= document.getAnimations().length))
            .observe(document.querySelector(".air"), { childList: true })"""
    )
    page.locator("h1").click()
    page.keyboard.press("Space")
    expect_turn(page, loaded(world, game), 4)
    expect(page.get_by_role("button", name="Autoplay")).to_have_attribute("aria-pressed", "false")
    assert page.evaluate("window.flown")


def test_the_gif_appears_once_it_is_drawn(world, visit):
    page = visit(f"/games/{short(world)}/replay")
    page.get_by_role("button", name="Make an animated GIF").click()
    expect(page.get_by_role("status")).to_contain_text("being drawn")
    assert animations.draw_next(world.site)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert download.value.path().read_bytes().startswith(b"GIF89a")


def test_without_scripts_the_slider_is_a_form(world, visit):
    page = visit(f"/games/{short(world)}/replay", java_script_enabled=False)
    page.get_by_role("slider").press("ArrowRight")
    page.get_by_role("button", name="Show").press("Enter")
    expect(page.locator("#turn h2")).to_contain_text("Turn 1 ")
