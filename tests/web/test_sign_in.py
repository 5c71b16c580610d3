import re

import pytest

from harness.positions import position
from pbem.services.base import limits


def request_link(world, browser, then="/"):
    browser.press(f"/sign-in?then={then}", address="anna@example.org")
    return world.last("anna", "sign-in").link("/sign-in/")


def signed_in(browser):
    return browser.client.get("/settings").status_code == 200


def test_opening_the_link_does_nothing_and_its_button_works_once(world):
    anna = world.browser()
    link = request_link(world, anna, then="/games/new")
    anna.get(link)
    assert not signed_in(anna)
    assert anna.press(link, name="Anna").request.path == "/games/new"
    assert signed_in(anna)
    other = world.browser()
    assert "already used" in other.submit(link).text
    assert not signed_in(other)


def test_a_link_expires(world):
    anna = world.browser()
    link = request_link(world, anna)
    world.wait(minutes=61)
    assert "expired" in anna.submit(link, name="Anna").text


def test_a_bad_name_does_not_spend_the_link(world):
    anna = world.browser()
    link = request_link(world, anna)
    assert "at most 40 characters" in anna.submit(link, name="A" * 41).text
    anna.press(link, name="Anna")
    assert signed_in(anna)


@pytest.mark.parametrize("then", ["//example.org", "https://example.org", "/\\example.org"])
def test_signing_in_never_leads_to_another_site(world, then):
    anna = world.browser()
    anna.submit("/sign-in", address="anna@example.org", then=then)
    assert anna.press(world.last("anna").link("/sign-in/"), name="Anna").request.path == "/"


def test_the_answer_is_the_same_with_and_without_an_account(world):
    world.browser("anna")
    known, unknown = (
        world.browser().press("/sign-in", address=f"{name}@example.org")
        for name in ("anna", "nina")
    )
    # The form for the code has these of its own in each browser.
    drawn = re.compile(r'(?<=name="once" value=")[^"]+|(?<=name="csrf_token" value=")[^"]+')
    assert drawn.sub("", known.text).replace("anna", "nina") == drawn.sub("", unknown.text)


def test_sign_in_mails_are_limited_for_each_recipient_and_each_sender(world):
    browser = world.browser()
    most = limits.SIGN_INS_TO_ADDRESS.most
    codes = [
        browser.press("/sign-in", address="anna@example.org").status_code for _ in range(most + 1)
    ]
    assert codes == [200] * most + [429]
    for number in range(limits.SIGN_INS_FROM_CLIENT.most):
        last = browser.press("/sign-in", address=f"p{number}@example.org")
    assert last.status_code == 429
    assert len(world.work()) == limits.SIGN_INS_FROM_CLIENT.most


def test_the_language_comes_from_the_browser_and_then_from_the_setting(world):
    anna = world.browser("anna", language="de-AT,en;q=0.5")
    assert "Bei Stein der Weisen anmelden" in world.last("anna").subject
    page = anna.press(
        "/settings", "Speichern", name="Anna", language="en", time_zone="Europe/Vienna"
    )
    assert "Saved." in page.text and '<html lang="en">' in page.text


def test_revoking_kills_links_and_other_sessions_and_mails_a_new_link(world):
    game = world.start("anna", "ben", position=position())
    old = world.last("anna", "turn").board
    phone, laptop = world.browser("anna"), world.browser("anna")
    phone.press("/settings", "Revoke my links")
    assert signed_in(phone) and not signed_in(laptop)
    assert world.guest.post(old, data={"move": "pass"}).status_code == 404
    assert (
        world.guest.post(world.last("anna", "turn").board, data={"move": "pass"}).status_code == 303
    )
    assert world.game(game)["waiting_for"] == [1]


def test_an_address_changes_only_when_its_owner_confirms_the_new_one(world):
    world.start("anna", "ben", position=position())
    anna = world.browser("anna")
    anna.press("/settings", "Mail me a link", address="new@example.org")
    link = world.last("new", "address").link("/address/")
    assert "another account" in world.browser("ben").submit(link).text
    assert "anna@example.org" in anna.get("/settings").text
    assert "now goes to new@example.org" in anna.press(link).text
    assert world.last("new").kind == "turn"


def test_an_address_with_an_account_cannot_be_taken(world):
    world.browser("ben")
    world.wait(seconds=1)
    anna = world.browser("anna")
    assert anna.press("/settings", "Mail me a link", address="ben@example.org").status_code == 200
    assert "account of its own" in anna.press(world.last("ben", "address").link("/address/")).text


def test_revoking_also_ends_the_link_that_stops_all_mail(world):
    anna = world.browser("anna")
    link = world.last("anna")["List-Unsubscribe"].strip("<>")
    anna.press("/settings", "Revoke my links")
    assert world.guest.post(link).status_code == 404


def test_an_overlong_path_to_go_on_to_is_dropped(world):
    browser = world.browser()
    browser.submit("/sign-in", address="anna@example.org", then=f"/{'a' * 199}\nx")
    assert browser.press(world.last("anna").link("/sign-in/"), name="Anna").request.path == "/"


def test_a_numbered_board_is_asked_for_in_the_settings(world):
    anna, ticked = world.browser("anna"), 'name="numbered_board" checked'
    assert ticked not in anna.get("/settings").text
    assert ticked in anna.press("/settings", "Save", numbered_board=True).text
    assert ticked not in anna.press("/settings", "Save", numbered_board=False).text
