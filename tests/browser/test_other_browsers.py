"""Browsers other than today's Chromium: the oldest that are supported, WebKit, and Firefox."""

import os
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from harness.positions import position
from harness.programs import daemon, eventually, free_port, missing, program
from tests.browser.conftest import PHONE
from tests.browser.playing import button, expect_move, tap

TOOLS = Path(__file__).parent / "oldest"
STATIC = Path(__file__).parents[2] / "pbem" / "web" / "static"
AT_REST = "return document.querySelector('.sheet').getAnimations().length === 0"


@pytest.fixture
def game(world):
    start = position([204, 207], [612], roll=(2, 3, 4))
    return world.start("anna", "ben", position=start, then=(1, 3, 6))


def anna(world, game):
    return world.game(game)["position"]["players"][0]


def complaints(folder):
    """What ESLint and Stylelint say of the scripts and styles in `folder`."""
    programs = TOOLS / "node_modules" / ".bin"
    if not programs.is_dir():
        missing("the checks for old browsers are not installed: npm ci in tests/browser/oldest")
    environment = os.environ | {"BROWSERSLIST_CONFIG": str(TOOLS / "package.json")}
    commands = (
        [programs / "eslint", "--config", TOOLS / "eslint.config.cjs", "."],
        [programs / "stylelint", "--config", TOOLS / "stylelint.json", "**/*.css"],
    )
    options = {"cwd": folder, "env": environment, "capture_output": True, "text": True}
    runs = [subprocess.run(command, **options) for command in commands]
    return "".join(run.stdout + run.stderr for run in runs if run.returncode)


def test_scripts_and_styles_use_nothing_that_the_oldest_browsers_lack():
    assert complaints(STATIC) == ""


def test_the_check_finds_what_broke_ios_15(tmp_path):
    (tmp_path / "new.js").write_text("[].toSorted(); AbortSignal.timeout(1); await 1;")
    (tmp_path / "new.css").write_text("a { width: 1cqw; }")
    found = complaints(tmp_path)
    for feature in "toSorted", "AbortSignal.timeout", "AwaitExpression", "container-query-units":
        assert feature in found


def play_by_the_plain_form(world, game, page, console_errors):
    expect(page.locator("[data-fallback]")).to_be_visible()
    with page.expect_navigation():
        page.locator(".offer", has_text="Touch ROL").get_by_role("button").click()
    with page.expect_navigation():
        button(page, "Play this move").click()
    assert anna(world, game)["cards"] == ["ROL"]
    assert console_errors
    console_errors.clear()


def test_when_the_script_fails_at_once_the_plain_form_plays(world, game, visit, console_errors):
    page = visit(device=PHONE)
    page.add_init_script("delete Element.prototype.replaceChildren")
    page.goto(world.board(game))
    play_by_the_plain_form(world, game, page, console_errors)


def test_when_it_fails_later_the_form_comes_back_as_filled_in(world, game, visit, console_errors):
    page = visit(world.board(game), PHONE)
    page.get_by_text("Add a message").click()
    page.get_by_label("To the table").fill("Still here")
    page.evaluate("scrollTo(0, 0)")
    tap(page, "207", "own")
    tap(page, "209", "landing")
    expect_move(page, "207-209")
    page.evaluate("window.DOMParser = undefined")
    button(page, "Undo a step").click()
    expect(page.locator("[data-fallback]")).to_be_visible()
    expect(page.get_by_label("To the table")).to_have_value("Still here")
    play_by_the_plain_form(world, game, page, console_errors)


def remote(port, options):
    address = f"http://127.0.0.1:{port}"
    return webdriver.Remote(RemoteConnection(client_config=ClientConfig(address)), options=options)


@contextmanager
def webkit(folder):
    """WebKitGTK has no headless mode, so it gets a display of its own."""
    driver, port = program("WebKitWebDriver"), free_port()
    screen = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "900x900x24"]
    with ExitStack() as running:
        display = running.enter_context(subprocess.Popen(screen, stdout=subprocess.PIPE, text=True))
        running.callback(display.terminate)
        environment = os.environ | {
            "DISPLAY": f":{display.stdout.readline().strip()}",
            "HOME": str(folder),
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        running.enter_context(daemon([driver, f"--port={port}"], port, env=environment))
        options = webdriver.WebKitGTKOptions()
        yield running.enter_context(remote(port, options))


@contextmanager
def firefox(folder):
    options, port = webdriver.FirefoxOptions(), free_port()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    # Whatever Firefox would fetch for itself goes to a closed port. Loopback is never proxied.
    for scheme in "http", "ssl":
        options.set_preference(f"network.proxy.{scheme}", "127.0.0.1")
        options.set_preference(f"network.proxy.{scheme}_port", free_port())
    options.set_preference("network.proxy.type", 1)
    command = [program("geckodriver"), "--port", port, "--websocket-port", free_port()]
    with (
        daemon(command, port, env=os.environ | {"HOME": str(folder)}),
        remote(port, options) as browser,
    ):
        yield browser


@pytest.mark.parametrize("start", [webkit, firefox])
def test_a_move_is_built_by_step_and_by_aim_and_played(world, game, tmp_path, start):
    def found(selector):
        return eventually(lambda: browser.find_elements(By.CSS_SELECTOR, selector), selector)[0]

    def click(selector):
        found(selector)
        eventually(lambda: browser.execute_script(AT_REST), "the view to rest")
        webdriver.ActionChains(browser).click(found(selector)).perform()

    with start(tmp_path) as browser:
        browser.set_window_size(500, 880)
        browser.get(world.site.settings.base_url + world.board(game))
        for landmark, kind in ("207", "own"), ("204", "capture"), ("200", "beam"), ("T2", "aim"):
            click(f"[data-state=ready] .mark.{kind}[data-landmark='{landmark}']")
        eventually(lambda: found("[data-text=notation]").text.endswith("T2"), "the touch")
        click("[data-state=ready] [data-confirm]")
        found("#onward")
    assert anna(world, game)["cards"] == ["ROL"]
