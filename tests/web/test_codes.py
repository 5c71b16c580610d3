"""The code in a mail does what its link would, in the page that asked for it."""

import pytest

from harness.world import World
from pbem.services.accounts import codes

SENT = "/sign-in/sent"


def asking(world, name="anna", page="/sign-in"):
    browser = world.browser()
    browser.press(page, address=f"{name}@example.org")
    return browser


def code(world, name="anna"):
    return world.last(name).code


def other_than(right):
    return f"{(int(right.replace(' ', '')) + 1) % 10**8:08}"


def is_signed_in(browser):
    return "Sign out" in browser.get("/settings").text


def test_a_newcomer_types_the_code_and_is_asked_their_name(world):
    browser = asking(world)
    browser.press(browser.press(SENT, code=code(world)), name="Anna")
    assert 'value="Anna"' in browser.get("/settings").text


@pytest.mark.parametrize("written", ["{}{}", " {}-{}.\n", "Code: {}\u00a0{}"])
def test_it_signs_in_at_once_and_leads_on(sqlite_world, written):
    world = sqlite_world
    world.browser("anna")
    browser = asking(world, page="/sign-in?then=/games/new")
    page = browser.press(SENT, code=written.format(*code(world).split()))
    assert page.request.path == "/games/new" and is_signed_in(browser)


def test_it_works_once_for_an_hour_and_only_for_its_address(world):
    world.browser("anna")
    first, second, ben = asking(world), asking(world), asking(world, "ben")
    earlier, later = [mail.code for mail in world.work() if mail.to.startswith("anna")]
    assert ben.press(SENT, code=earlier).status_code == 422
    first.press(SENT, code=earlier)
    assert second.press(SENT, code=earlier).status_code == 422
    world.wait(minutes=61)
    assert second.press(SENT, code=later).status_code == 422
    assert is_signed_in(first) and not is_signed_in(second) and not is_signed_in(ben)


@pytest.mark.parametrize("wrong", [codes.TRIES - 1, codes.TRIES])
def test_five_wrong_tries_end_the_code_but_not_the_link(world, wrong):
    world.browser("anna")
    browser, right = asking(world), code(world)
    assert "eight digits" in browser.press(SENT, code="123").text
    for _ in range(wrong):
        assert "wrong or no longer works" in browser.press(SENT, code=other_than(right)).text
    browser.press(SENT, code=right)
    assert is_signed_in(browser) == (wrong < codes.TRIES)
    if wrong == codes.TRIES:
        browser.press(world.last("anna").link("/sign-in/"), "Sign in")
        assert is_signed_in(browser)


def test_it_does_not_tell_who_may_come_in(sqlite_world):
    sqlite_world.with_settings(invite_only=True)
    refused = asking(sqlite_world, "otto").press(SENT, code="1234 5678")
    assert "wrong or no longer works" in refused.text and not sqlite_world.work()


def test_the_host_of_a_site_out_of_reach_signs_in_and_moves_by_codes(world):
    world.with_settings(mail_only=True)
    anna = world.browser("anna")
    anna.press("/settings", "Mail me a code", address="new@example.org")
    right = code(world, "new")
    assert anna.press("/settings", code=other_than(right)).status_code == 422
    moved = anna.press("/settings", code=right)
    assert "Your mail now goes to new@example.org" in moved.text
    assert 'name="code"' not in moved.text


@pytest.fixture
def sqlite_world(sqlite, tmp_path):
    return World(sqlite, tmp_path)
