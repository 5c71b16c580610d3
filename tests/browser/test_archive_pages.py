import pytest
from playwright.sync_api import expect

from tests.archive.playing import rename, won
from tests.browser.conftest import PHONE


@pytest.fixture
def games(world):
    played = [won(world, "anna", "ben", title="Friday club"), won(world, "ben", "anna", "cleo")]
    rename(world, "ben", "B" * 40)
    return played


def test_a_search_has_an_address_to_share_and_its_rows_lead_on(games, visit):
    page = visit("/archive", PHONE)
    page.get_by_text("More filters and order").click()
    page.get_by_label("Winner", exact=True).fill("ann")
    page.get_by_role("button", name="Search").click()
    expect(page).to_have_url("/archive?winner=ann")
    row = page.locator(".filed li")
    expect(row).to_have_count(1)
    expect(row.get_by_role("link", name="Friday club")).to_have_attribute(
        "href", f"/games/{games[0]}/replay"
    )
    row.get_by_role("link", name="Anna").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Anna")


def test_on_a_phone_the_filters_say_what_is_set_and_leave_room_for_the_results(games, visit):
    page = visit("/archive?players=2&sort=oldest", PHONE)
    expect(page.get_by_role("link", name="Friday club")).to_be_in_viewport(timeout=1000)
    expect(page.locator("summary")).to_contain_text("Number of players: 2 Order: Oldest first")
    page.get_by_role("button", name="Search").click()
    expect(page).to_have_url("/archive?players=2&sort=oldest")


def test_pages_fit_a_phone_and_have_no_serious_fault(games, visit, serious_faults):
    page = visit(device=PHONE, locale="de")
    for path in ("/archive?sort=oldest", "/back-of-the-board", "/players", "/players/2"):
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth") == 375, path
        assert serious_faults(page) == [], path
