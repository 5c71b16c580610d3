import re

from click.testing import CliRunner
from playwright.sync_api import expect

from pbem.cli import main as pbem
from pbem.services.replay import animations
from tests.browser.conftest import PHONE
from tests.browser.playing import expect_move, tab_to
from tests.replay.playing import loaded, short
from tests.review.playing import erred, last_mistake, reviewed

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
    erred(world, game)
    replay, missed = reviewed(world, game), last_mistake(world, game)
    page = visit("/archive")
    page.get_by_role("link", name=TITLE).press("Enter")
    expect(page.get_by_role("button", name="Autoplay")).to_be_visible()

    keys = [("ArrowRight", 1), ("ArrowRight", 2), ("ArrowLeft", 1), ("End", replay.last)]
    for key, number in [*keys, ("Home", 0)]:
        page.keyboard.press(key)
        expect_turn(page, replay, number)
    marked = min(int(a.get_attribute("data-turn")) for a in page.locator(".highlights a").all())
    page.keyboard.press("Shift+ArrowRight")
    expect_turn(page, replay, marked)
    expect(page).to_have_url(re.compile(rf"turn={marked}$"))
    page.locator(".plot a.mistake .sign").last.click()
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


def test_a_game_is_replayed_by_touch_and_a_better_move_is_tried(world, visit, serious_faults):
    game = world.start("anna", "ben", title=TITLE)
    erred(world, game)
    replay, missed = reviewed(world, game), last_mistake(world, game)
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

    page.locator(".plot a.mistake .sign").last.tap()
    expect_turn(page, replay, missed)
    solution = page.locator(".pictured code").inner_text()
    page.locator(".pictured").tap()
    expect_move(page, solution)
    expect(page.locator("[data-text=prompt]")).to_have_text("That wins the game.")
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


def test_the_graph_steers_the_replay_with_and_without_a_script(world, visit):
    game = short(world)
    world.browser("ben").submit(f"/games/{game}/resign")
    page = visit(f"/games/{game}/replay")
    page.get_by_role("button", name="Review this game").click()
    expect(page.locator("[data-waiting]")).to_be_visible()
    world.work()
    expect(page.locator("[data-waiting]")).to_have_count(0)
    expect(page.get_by_role("button", name="Autoplay")).to_be_visible()

    page.locator(".bands").scroll_into_view_if_needed()
    box = page.locator(".bands > svg").bounding_box()
    x, y, quarter = box["x"], box["y"] + 50, box["width"] / 4
    page.mouse.move(x + 3 * quarter, y)
    page.mouse.down()
    page.mouse.move(x + quarter, y, steps=4)
    page.mouse.up()
    expect_turn(page, loaded(world, game), 1)
    expect(page.locator(".needle")).to_have_attribute("x1", "25%")

    plain = visit(f"/games/{game}/replay", java_script_enabled=False)
    plain.locator(".bands a[data-turn='3']").click()
    expect(plain.locator("#turn h2")).to_contain_text("Turn 3")
