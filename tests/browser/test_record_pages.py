import pytest
from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP, PHONE
from tests.records import samples


@pytest.fixture
def assert_sound(serious_faults):
    def assert_sound(page):
        assert serious_faults(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]

    return assert_sound


def test_a_record_is_downloaded_from_the_dice_page_checked_and_imported(world, visit, assert_sound):
    game = samples.play(world, "duel.txt")
    page = visit(f"/games/{game}/dice", PHONE)
    assert_sound(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download this game's record").click()
    page.locator("main").get_by_role("link", name="Check a record").click()
    page.get_by_label("The record's file").set_input_files(download.value.path())
    page.get_by_label("Commitment").fill(world.game(game)["commitment"])
    page.get_by_role("button", name="Check the record").click()
    expect(page.locator(".findings .checked")).to_have_count(3)
    assert_sound(page)
    page.get_by_role("button", name="Import and replay").click()
    page.wait_for_url("**/imported/*")
    expect(page.locator("main")).to_contain_text("Anna")


def test_a_key_is_made_and_the_account_deleted(world, visit, sign_in, assert_sound):
    game = world.start("anna", "ben")
    page = visit(device=DESKTOP)
    sign_in(page, "anna")
    page.goto("/settings/data")
    page.get_by_label("A name for a new key").fill("My bot")
    page.get_by_role("button", name="Create a key").click()
    assert page.get_by_label("Your new key").input_value().startswith("pbem_")
    assert_sound(page)
    page.get_by_role("link", name="Delete my account").click()
    page.get_by_role("checkbox").check()
    assert_sound(page)
    page.get_by_role("button", name="Delete for good").click()
    expect(page.get_by_role("status")).to_contain_text("Your account is deleted")
    assert world.game(game)["winner"] == 1


def test_a_file_that_is_too_large_is_not_sent_and_what_was_typed_stays(visit):
    page = visit("/verify", PHONE)
    page.get_by_label("Commitment").fill("abc")
    field = page.get_by_label("The record's file")
    field.set_input_files({"name": "a.txt", "mimeType": "text/plain", "buffer": b"#" * 6_000_000})
    page.get_by_role("button", name="Check the record").click()
    expect(page.get_by_label("Commitment")).to_have_value("abc", timeout=1000)
    assert "at most 5 MB" in field.evaluate("field => field.validationMessage")
