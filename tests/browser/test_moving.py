import pytest
from playwright.sync_api import expect

from harness.positions import position
from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.playing import button, click, drag, expect_move, mark, tab_to, tap, type_in


@pytest.fixture
def game(world):
    """Anna can touch ROL by two beams, and the next roll clears the ways of Earth."""
    return world.start(
        "anna",
        "ben",
        position=position([204, 207, 305, 309], [612], roll=(2, 3, 4)),
        then=(5, 5, 3),
    )


def anna(world, game):
    return world.game(game)["position"]["players"][0]


@pytest.mark.parametrize(
    ("device", "choose"),
    [(PHONE, tap), (DESKTOP, click), (PHONE, type_in), (DESKTOP, type_in)],
    ids=["phone-finger", "desktop-mouse", "phone-keys", "desktop-keys"],
)
def test_from_sign_in_through_beams_a_touch_and_a_clearing(
    world, game, visit, sign_in, device, choose
):
    def reach(selector):
        if choose is type_in:
            tab_to(page, selector)

    def press(selector):
        reach(selector)
        with page.expect_navigation():
            if choose is type_in:
                page.keyboard.press("Enter")
            else:
                page.click(selector)

    page = visit(device=device)
    sign_in(page, "anna")
    press(f"main a[href='/games/{game}/move']")
    reach(".mark")
    for origin, landing, beam in ("207", "204", "200"), ("204", "200", "236"):
        choose(page, origin, "own")
        choose(page, landing, "capture")
        choose(page, beam, "beam")
    expect(page.locator(".actions")).to_have_text("Touch ROL on Venus (2)")
    choose(page, "T2", "touch")
    expect_move(page, "207-204x200 204-200x236 T2")
    expect(page.locator(".die.spent")).to_have_count(3)
    press("[data-confirm]")
    assert anna(world, game) == {"fields": [200, 305, 309], "cards": ["ROL"]}

    press("#onward .primary")
    reach(".mark")
    choose(page, "309", "own")
    expect_move(page, "home 309")
    press("[data-confirm]")
    assert anna(world, game)["fields"] == [200, 305]


def test_a_piece_shows_where_it_can_go_and_with_which_die(world, game, visit):
    page = visit(world.board(game))
    click(page, "207", "own")
    shown = page.locator(".paint:has(.die-mark)").evaluate_all(
        "(all) => all.map((each) => [each.dataset.landmark, each.textContent])"
    )
    assert dict(shown) == {"203": "4", "204": "3", "205": "2", "209": "2", "210": "3", "211": "4"}
    expect(mark(page, "204")).to_have_accessible_name("204, with the 3, to beam your own piece")


def test_arrow_keys_go_through_the_choices_and_backspace_undoes(world, game, visit):
    page = visit(world.board(game))
    tab_to(page, ".mark")
    for key, landmark in ("ArrowRight", "204"), ("ArrowDown", "305"), ("ArrowLeft", "207"):
        page.keyboard.press(key)
        expect(mark(page, landmark)).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".paint.landing.meant")).to_have_count(1)
    type_in(page, "209")
    expect_move(page, "207-209")
    expect(page.get_by_role("status")).to_contain_text("207-209. Still to use: 3 and 4.")
    page.keyboard.press("Backspace")
    expect_move(page, "")
    expect(page.locator(".mark:focus")).to_have_count(1)


def test_pieces_can_be_dragged_and_unspent_dice_are_pointed_out(world, game, visit):
    page = visit(world.board(game))
    drag(page, "207", "204", "capture")
    drag(page, "204", "200", "beam")
    drag(page, "S", "511", "landing")
    expect_move(page, "207-204x200 S-511")
    button(page, "Play this move").click()
    expect(page.get_by_role("alert")).to_contain_text("You still have 1 die to use.")
    assert world.game(game)["phase"] == "move"
    with page.expect_navigation():
        button(page, "Play anyway").click()
    assert anna(world, game)["fields"] == [200, 204, 305, 309, 511]


def test_a_suggestion_is_shown_edited_and_given_up(world, game, visit):
    page = visit(world.board(game), reduced_motion="no-preference")
    suggestion = page.locator(".offer", has_text="Touch ROL").get_by_role("button")
    steps = suggestion.get_attribute("data-move").split()
    suggestion.click()
    expect_move(page, " ".join(steps))
    button(page, "Undo a step").click()
    expect_move(page, " ".join(steps[:-1]))
    expect(page.locator(".piece[data-field='236']")).to_be_visible()
    page.get_by_role("link", name="Start over").click()
    expect_move(page, "")
    expect(page.locator(".die.spent, .piece[data-field='236']")).to_have_count(0)


def test_a_half_built_move_outlasts_the_connection_and_the_page(world, game, visit, console_errors):
    link = world.board(game)
    page = visit(link)
    click(page, "207", "own")
    page.context.set_offline(True)
    click(page, "209", "landing")
    expect(page.get_by_role("alert")).to_contain_text("No connection")
    page.context.set_offline(False)
    expect_move(page, "207-209")
    page.goto(link)
    expect_move(page, "207-209")
    page.reload()
    expect_move(page, "207-209")

    page.context.set_offline(True)
    button(page, "Play this move").click()
    button(page, "Play anyway").click()
    expect(page.get_by_role("alert")).to_contain_text("No answer from the server")
    page.context.set_offline(False)
    with page.expect_navigation():
        button(page, "Play anyway").click()
    assert 209 in anna(world, game)["fields"]
    assert all("ERR_INTERNET_DISCONNECTED" in error for error in console_errors)
    console_errors.clear()


def test_a_move_that_was_overtaken_by_a_reply_says_so(world, game, visit, console_errors):
    page = visit(world.board(game) + "?move=207-209")
    expect_move(page, "207-209")
    world.play(game, "pass")
    button(page, "Play this move").click()
    button(page, "Play anyway").click()
    expect(page.locator("#refusal")).to_contain_text("has been made already")
    assert all("409" in error for error in console_errors)
    console_errors.clear()


def test_without_scripts_a_move_is_typed_shown_and_played(world, game, visit):
    page = visit(world.board(game), PHONE, java_script_enabled=False)
    expect(page.locator("[data-confirm]")).to_be_hidden()
    page.get_by_label("Or type your own").fill("207-209")
    page.keyboard.press("Enter")
    expect(page.locator(".console")).to_contain_text("2 dice are waived.")
    button(page, "Play this move").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Your move is played")
    assert 209 in anna(world, game)["fields"]


def test_axe_finds_no_serious_fault_in_any_state(world, game, visit, serious_faults):
    link = world.board(game)
    page = visit(link + "?move=207-204x200 204-200x236", PHONE)
    tap(page, "S", "own")
    mark(page, "111", "landing").wait_for()
    assert serious_faults(page) == []
    world.play(game, "pass")
    for path in link, world.board(game) + "?move=home 305":
        page.goto(path)
        page.locator(".alive").wait_for()
        assert serious_faults(page) == []
