"""Real Chromium against a server of the test's own, on loopback.

`visit(path)` opens a page, and the test fails if that page logs an error. Nothing works in the
background: computer players move and mail goes out when the test calls `world.work()`.
"""

from threading import Thread

import pytest
from playwright.sync_api import expect, sync_playwright
from werkzeug.serving import WSGIRequestHandler, make_server

from harness.programs import program
from harness.world import World
from tests import buttons
from tests.browser import axe
from tests.browser.switches import SWITCHES

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}

# Only ends a test that would hang.
expect.set_options(timeout=30_000)


class _Quiet(WSGIRequestHandler):
    def log(self, *_arguments):
        pass


def _hide_toolbars(page):
    """Even headless, Chromium animates them frame by frame. The page keeps its viewport."""
    devtools = page.context.new_cdp_session(page)
    window = devtools.send("Browser.getWindowForTarget")["windowId"]
    bounds = {"windowState": "fullscreen"}
    devtools.send("Browser.setWindowBounds", {"windowId": window, "bounds": bounds})


@pytest.fixture(scope="package")
def chromium():
    """Not for the session: while Playwright runs, no other test could start an event loop."""
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=SWITCHES)
        yield browser
        browser.close()


@pytest.fixture
def world(sqlite, tmp_path):
    """Also served over HTTP, at the address that its mails link to."""

    def app(environ, respond):
        return world.app(environ, respond)

    server = make_server("127.0.0.1", 0, app, threaded=True, request_handler=_Quiet)
    world = World(sqlite, tmp_path, base_url=f"http://127.0.0.1:{server.port}")
    thread = Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02})
    thread.start()
    yield world
    server.shutdown()
    thread.join()


@pytest.fixture
def console_errors():
    """A test that provokes one, say by going offline, checks and clears this list."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def visit(chromium, world, console_errors):
    """Each call is a new browser profile. `options` are those of Playwright's `new_context`."""
    contexts = []

    def note(message):
        if message.type == "error":
            console_errors.append(message.text)
        elif message.text.startswith(buttons.CLICKED):
            buttons.pressed.update(message.text.removeprefix(buttons.CLICKED).split())

    def visit(path=None, device=DESKTOP, **options):
        defaults = {"locale": "en-GB", "reduced_motion": "reduce"}
        base = world.site.settings.base_url
        contexts.append(chromium.new_context(base_url=base, **defaults | device | options))
        contexts[-1].add_init_script(buttons.REPORT_CLICKS)
        page = contexts[-1].new_page()
        _hide_toolbars(page)
        page.on("console", note)
        page.on("pageerror", lambda error: console_errors.append(str(error)))
        if path:
            page.goto(path)
        return page

    yield visit
    for context in contexts:
        context.close()


@pytest.fixture
def sign_in(world):
    """`sign_in(page, "anna")` goes through the form and the mailed link, as a person would."""

    def sign_in(page, name):
        page.goto("/sign-in")
        page.locator("main [name=address]").fill(f"{name}@example.org")
        with page.expect_navigation():
            page.keyboard.press("Enter")
        page.goto(world.last(name, "sign-in").link("/sign-in/"))
        for asked in page.locator("main [name=name]").all():
            asked.fill(name.capitalize())
        with page.expect_navigation():
            page.locator("main button.primary").press("Enter")

    return sign_in


@pytest.fixture(scope="session")
def serious_faults():
    return axe.serious_faults
