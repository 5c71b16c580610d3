"""The installed app and its service worker.

Chromium must not reach a real push service, so `subscribe` is answered by the test, and what the
test's own push service has decrypted is handed to the worker through DevTools.
"""

import json
import time

import pytest
from playwright.sync_api import expect

from harness import push_service
from harness.programs import program
from tests.browser.conftest import PHONE
from tests.browser.playing import button, expect_move
from tests.browser.switches import SWITCHES
from tests.push.helpers import start, state

OWN_PUSH_SERVICE = """
const stored = () => JSON.parse(localStorage.subscription ?? "null");
const unsubscribe = async () => delete localStorage.subscription;
const wrapped = (plain) => plain && { ...plain, toJSON: () => plain, unsubscribe };
if (window.PushManager) {
  PushManager.prototype.getSubscription = async () => wrapped(stored());
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.subscription = JSON.stringify(await subscribeAtOurs(applicationServerKey));
    return wrapped(stored());
  };
}
"""
# No browser lets a script read the badge.
WATCH_BADGE = """{
  const set = navigator.setAppBadge?.bind(navigator);
  navigator.setAppBadge = async (count) => { await set(count); self.badge = count; };
}"""
SHOWN = """navigator.serviceWorker.ready.then((worker) => worker.getNotifications())
  .then((all) => all.map(({ title, body }) => ({ title, body })))"""


def until(look, wanted):
    """The limit only ends a test that would hang."""
    limit = time.monotonic() + 30
    while (seen := look()) != wanted and time.monotonic() < limit:
        time.sleep(0.05)
    assert seen == wanted


class App:
    def __init__(self, page, service):
        self.page, self.service, self.phone = page, service, None
        page.context.expose_function("subscribeAtOurs", self._subscribe)
        page.context.add_init_script(OWN_PUSH_SERVICE + WATCH_BADGE)
        page.context.grant_permissions(["notifications"])
        self.devtools, self.registrations = page.context.new_cdp_session(page), []
        self.devtools.on(
            "ServiceWorker.workerRegistrationUpdated",
            lambda event: self.registrations.extend(event["registrations"]),
        )
        self.devtools.send("ServiceWorker.enable")

    def _subscribe(self, site_key):
        self.phone = self.service.subscribe(site_key)
        keys = self.phone.subscription
        return {"endpoint": keys.pop("endpoint"), "keys": keys}

    def turn_on(self):
        self.page.goto("/settings")
        button(self.page, "Turn on for this device").click()
        expect(self.page.get_by_text("this device", exact=True)).to_be_visible()
        [self.worker] = self.page.context.service_workers
        self.worker.evaluate(WATCH_BADGE)

    def push(self):
        self.service.work()
        to = {"origin": self.service.world.site.settings.base_url}
        to["registrationId"] = self.registrations[-1]["registrationId"]
        while self.phone.got:
            push = self.phone.got.pop(0)
            self.worker.evaluate("self.badge = null")
            self.devtools.send("ServiceWorker.deliverPushMessage", to | {"data": json.dumps(push)})
            until(lambda: self.worker.evaluate("self.badge"), push["waiting"])

    def shown(self):
        return self.page.evaluate(SHOWN)

    def badge(self):
        return self.page.evaluate("self.badge")


@pytest.fixture
def installable(chromium, world, tmp_path):
    """A profile on disk: a private window can neither install nor notify."""
    context = chromium.browser_type.launch_persistent_context(
        tmp_path / "profile",
        executable_path=program("chromium", "chromium-browser", "google-chrome"),
        args=[*SWITCHES, "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
        base_url=world.site.settings.base_url,
        locale="en-GB",
        **PHONE,
    )
    yield context.pages[0]
    context.close()


@pytest.fixture
def app(world, visit, sign_in, monkeypatch):
    with push_service.running(world, monkeypatch) as service:
        app = App(visit(device=PHONE), service)
        sign_in(app.page, "anna")
        yield app


def test_chromium_would_install_the_site(installable):
    installable.goto("/")
    devtools = installable.context.new_cdp_session(installable)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []


def test_from_turning_on_to_the_move_and_the_badge(world, app, serious_faults):
    app.turn_on()
    assert serious_faults(app.page) == []
    first, _second = start(world), start(world, title="Monday")
    app.push()
    assert len(app.shown()) == 2 and app.worker.evaluate("self.badge") == 2
    world.after(hours=16)
    app.push()
    assert [each["title"].partition(" · ")[0] for each in app.shown()] == ["Still your move"] * 2

    # No test can tap the system's own notification, so the worker is sent the event of a tap.
    app.worker.evaluate(
        """async (tag) => {
          const [notification] = await registration.getNotifications({ tag });
          const tap = new NotificationEvent("notificationclick", { notification });
          tap.waitUntil = () => {};
          dispatchEvent(tap);
        }""",
        f"game-{first}",
    )
    app.page.wait_for_url(world.board(first))
    until(app.badge, 2)
    app.page.goto(world.board(first) + "?move=S-310")
    expect_move(app.page, "S-310")
    button(app.page, "Play this move").click()
    with app.page.expect_navigation():
        button(app.page, "Play anyway").click()
    until(app.badge, 1)
    assert len(app.shown()) == 1

    app.page.goto("/settings")
    with app.page.expect_navigation():
        button(app.page, "Sign out").click()
    until(app.badge, 0)
    until(app.shown, [])
    assert state(world) == ("at-once", 0)


def test_without_a_network_it_is_kind_and_has_kept_nothing_private(world, app, console_errors):
    app.turn_on()
    board = world.board(start(world))
    app.page.goto(board)
    kept = app.worker.evaluate(
        """async () => Promise.all((await caches.keys()).map(async (name) => {
          const all = await (await caches.open(name)).matchAll();
          const read = async (each) => [new URL(each.url).pathname, await each.text()];
          return Promise.all(all.map(read));
        })).then((each) => Object.fromEntries(each.flat()))"""
    )
    assert kept.keys() == {"/app/offline", "/static/site.css", "/static/app/icon-192.png"}
    assert "Anna" not in kept["/app/offline"] and "csrf" not in kept["/app/offline"]
    app.page.context.set_offline(True)
    app.page.goto(board)
    expect(app.page.get_by_role("heading")).to_have_text("No connection")
    expect(app.page.locator("main")).to_have_css("text-align", "center")
    app.page.context.set_offline(False)
    app.page.get_by_text("Try again").click()
    expect(app.page.locator(".sheet")).to_be_visible()
    console_errors.clear()


@pytest.mark.parametrize(
    ("pretence", "says"),
    [
        ("isSecureContext: { value: false }", "only for a site with HTTPS"),
        ("navigator: { value: { standalone: false, maxTouchPoints: 5 } }", "Add to Home Screen"),
        ("Notification: { value: { permission: 'denied' } }", "are blocked"),
    ],
)
def test_the_page_says_why_push_cannot_work(visit, sign_in, pretence, says):
    page = visit(device=PHONE)
    sign_in(page, "anna")
    page.add_init_script(f"Object.defineProperties(window, {{ {pretence} }})")
    page.goto("/settings")
    expect(page.locator("#devices [data-state]:visible")).to_contain_text(says)


def test_an_installed_app_that_is_too_old_for_pushes_says_so_and_still_checks_in(world, app):
    start(world)
    app.page.add_init_script(
        """delete window.PushManager; delete window.Notification;
        delete ServiceWorkerRegistration.prototype.pushManager;
        delete ServiceWorkerRegistration.prototype.getNotifications;
        window.matchMedia = () => ({ matches: true });"""
    )
    app.page.goto("/settings")
    expect(app.page.locator("#devices [data-state]:visible")).to_contain_text("may be too old")
    until(app.badge, 1)


def test_a_browser_without_a_push_service_is_told_so(world, app):
    app.page.add_init_script("PushManager.prototype.subscribe = () => Promise.reject(Error())")
    app.page.goto("/settings")
    button(app.page, "Turn on for this device").click()
    expect(app.page.get_by_role("alert")).to_contain_text("push service switched off")
    assert state(world) == ("at-once", 0)
