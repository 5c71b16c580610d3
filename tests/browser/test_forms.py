"""Double taps, reloads and Back, in a browser that drops a request when the next one begins."""

from threading import Event

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.playing import button


def tap_twice(world, page, label):
    """The site has acted on the first tap when the second comes, but its answer is still out."""
    app, acted, again, posts = world.app, Event(), Event(), []

    def slowly(environ, respond):
        if environ["PATH_INFO"] == "/healthz":
            acted.wait(30)
        answer = app(environ, respond)
        if environ["REQUEST_METHOD"] == "POST":
            posts.append(environ["PATH_INFO"])
            (again if acted.is_set() else acted).set()
            again.wait(30)
        return answer

    world.app = slowly
    with page.expect_event("load"):
        button(page, label).evaluate(
            '(each) => { each.click(); fetch("/healthz").then(() => each.click()); }'
        )
    world.app = app
    assert len(posts) == 2


def test_double_taps_sign_in_and_make_one_game(world, visit):
    page = visit("/sign-in", PHONE)
    page.get_by_label("Your email address").fill("anna@example.org")
    tap_twice(world, page, "Mail me a link")
    expect(page.locator("main")).to_contain_text("on its way to anna@example.org")
    (mail,) = world.work()
    page.goto(mail.link("/sign-in/"))
    page.get_by_label("Your name").fill("Anna")
    tap_twice(world, page, "Sign in")
    page.get_by_role("link", name="New game").tap()
    page.get_by_label("Guest 1: Email address").fill("ben@example.org")
    tap_twice(world, page, "Create the game")
    assert page.url.endswith("/games/1") and "error" in world.game(2)
    assert [mail.kind for mail in world.work()] == ["invitation"]


def test_a_refusal_is_in_sight_and_neither_reload_nor_back_sends_a_form(
    world, visit, sign_in, console_errors, serious_faults
):
    page, posts = visit(device=PHONE), []
    sign_in(page, "anna")
    page.on("request", lambda sent: sent.method == "POST" and posts.append(sent.url))
    page.goto("/settings")
    page.locator("#address summary").tap()
    page.get_by_label("New address").fill("anna@example.org")
    button(page, "Mail me a link").tap()
    expect(page.get_by_role("alert")).to_be_in_viewport()
    expect(page.get_by_label("New address")).to_have_value("anna@example.org")
    expect(page).to_have_url("/settings")
    assert serious_faults(page) == []
    assert "422" in console_errors.pop()

    page.get_by_role("link", name="API keys").tap()
    page.get_by_label("A name for a new key").fill("Bot")
    button(page, "Create a key").tap()
    key = page.get_by_label("Your new key").input_value()
    page.reload()
    expect(page.get_by_label("Your new key")).to_have_value(key)
    for heading in "Your data", "Settings", "Settings":
        page.go_back()
        expect(page.locator("h1")).to_have_text(heading)
    assert len(posts) == 2
