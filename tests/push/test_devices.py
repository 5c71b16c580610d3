"""How a device comes and goes, what may be one, and the site's key."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from pbem.services.notify import devices
from pbem.services.operating import backing_up, people, restoring
from pbem.store.devices import Device
from tests.push.helpers import after, ask, only_sqlite, start, state, subscribe

ANDROID = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/131.0 Mobile Safari/537.36"


@only_sqlite
def test_a_device_is_listed_tested_and_removed(world, service, anna):
    anna.client.environ_base["HTTP_USER_AGENT"] = ANDROID
    phone = subscribe(service, anna)
    assert state(world) == ("push-then-mail", 1)
    page = anna.press("/settings", "Send a test").text
    assert "Android · Chrome" in page and "A test is on its way" in page
    assert phone.endpoint not in page
    service.work()
    assert "This is a test" in phone.got[0]["body"]
    assert "The test was sent" in anna.get("/settings").text
    start(world)
    anna.press("/settings", "Remove")
    assert state(world) == ("at-once", 0)
    assert after(service) == ["turn"] and len(phone.got) == 1


@only_sqlite
def test_pushes_cannot_be_chosen_without_a_device(world, anna):
    page = anna.submit("/settings/notify", notify="push")
    assert page.status_code == 422 and state(world) == ("at-once", 0)


@only_sqlite
def test_the_number_of_devices_is_limited_and_one_counts_once(world, service, anna, phone):
    for _ in range(devices.MOST - 1):
        subscribe(service, anna)
    assert ask(anna, "add", **phone.subscription).status_code == 200
    another = service.subscribe(phone.site_key)
    assert "remove one first" in ask(anna, "add", **another.subscription).json["error"]
    assert state(world)[1] == devices.MOST


@only_sqlite
def test_nobody_tests_or_removes_anothers_device(world, service, phone):
    ben = world.browser("ben")
    assert ben.submit("/settings/devices/test", device=1).status_code == 422
    ben.submit("/settings/devices/remove", device=1)
    service.work()
    assert state(world)[1] == 1 and phone.got == []


def sign_in(world, browser, name):
    world.browser().press("/sign-in", address=f"{name}@example.org")
    browser.press(world.last(name, "sign-in").link("/sign-in/"))


@only_sqlite
def test_signing_out_ends_that_device_alone(world, service, anna, phone):
    tablet = subscribe(service, world.browser("anna"))
    sign_in(world, anna, "anna")
    assert state(world)[1] == 2
    anna.press("/settings", "Sign out")
    start(world)
    after(service)
    assert (len(phone.got), len(tablet.got)) == (0, 1)


def test_another_account_in_that_browser_ends_it(world, anna, phone):
    world.browser("ben")
    sign_in(world, anna, "ben")
    assert state(world) == ("at-once", 0)


@only_sqlite
@pytest.mark.parametrize("name", ["anna", "ben"])
def test_a_browser_that_has_lost_its_cookie_is_known_by_its_subscription(world, phone, name):
    browser = world.browser(name)
    known = ask(browser, "check-in", endpoint=phone.endpoint).json["device"]
    assert bool(known) == (name == "anna") == bool(state(world)[1])
    browser.press("/settings", "Sign out")
    assert state(world)[1] == 0


@only_sqlite
def test_revoking_links_ends_the_other_devices(world, service, anna, phone):
    tablet = subscribe(service, world.browser("anna"))
    anna.press("/settings", "Revoke my links")
    start(world)
    after(service)
    assert (len(phone.got), len(tablet.got)) == (1, 0)


@only_sqlite
def test_a_new_address_ends_all_devices(world, anna, phone):
    anna.press("/settings", address="anna.new@example.org")
    anna.press(world.last("anna.new").link("/address/"))
    assert state(world, "anna.new") == ("at-once", 0)


@pytest.mark.parametrize("how", ["erased", "blocked"])
def test_erasing_and_blocking_end_all_pushes(world, service, anna, phone, how):
    start(world)
    if how == "erased":
        anna.press("/settings/delete", "Delete for good", sure=True)
    else:
        with world.site.writing() as tx:
            people.block(tx, "anna@example.org")
    assert after(service) == [] and phone.tries == 0
    with world.site.reading() as tx:
        assert tx.db.query(Device).count() == 0


@only_sqlite
def test_the_export_lists_devices_without_what_pushes_to_them(anna, phone):
    [device] = anna.get("/settings/data.json").json["devices"]
    assert device.keys() == {"id", "player_id", "label", "created_at", "failing"}


@only_sqlite
@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"endpoint": "http://push.example.org/1"}, "address"),
        ({"endpoint": "https://me@push.example.org/1"}, "address"),
        ({"endpoint": "https://push.example.org/1\r\nHost: other"}, "address"),
        ({"endpoint": "https://push.example.org/" + "x" * 2000}, "address"),
        ({"p256dh": "B" + "A" * 86}, "keys"),
        ({"p256dh": "ü"}, "keys"),
        ({"auth": "AAAA"}, "keys"),
        ({"auth": "A" * 22 + "\0"}, "keys"),
    ],
)
def test_a_subscription_that_cannot_work_is_refused(world, service, anna, wrong, cause):
    answer = ask(anna, "add", **service.subscribe("").subscription | wrong)
    assert answer.status_code == 422 and cause in answer.json["error"]
    assert state(world) == ("at-once", 0)


@only_sqlite
def test_a_push_service_in_a_private_network_is_not_called(world, service, phone):
    world.with_settings(private_webhooks=False)
    start(world)
    assert after(service) == ["turn"] and phone.tries == 0


@only_sqlite
def test_a_redirect_is_not_followed(world, service, phone):
    phone.status = 307
    start(world)
    assert after(service) == ["turn"] and phone.tries == 1


def test_the_key_is_made_once_when_several_ask_together(world):
    together = Barrier(4)

    def key(_number):
        together.wait()
        with world.site.writing() as tx:
            return devices.public_key(tx)

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(key, range(4)))) == 1


@only_sqlite
def test_devices_and_their_key_outlive_a_restore(world, service, phone, blank, tmp_path):
    start(world)
    after(service)
    backing_up.back_up(world.site, tmp_path / "site.backup")
    service.world = restored = blank("sqlite")
    restored.with_settings(private_webhooks=True)
    restoring.restore(restored.site, tmp_path / "site.backup", moving=False)
    assert after(service) == [] and len(phone.got) == 2
    assert after(service, hours=3) == ["turn"]


def test_the_libraries_are_not_loaded_with_the_site():
    loaded = "import sys, pbem.cli.serve, pbem.web.app, pbem_worker.tasks; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", loaded], text=True).split()
    assert "pbem.services.notify.push_delivery" in modules
    assert not {"cryptography.hazmat", "http_ece", "py_vapid"} & set(modules)
