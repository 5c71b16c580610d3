from playwright.sync_api import expect

from harness.positions import position
from tests.browser.conftest import PHONE
from tests.browser.site_pages import furnish


def test_no_page_has_a_serious_fault_or_is_wider_than_a_phone(
    world, visit, sign_in, serious_faults, console_errors
):
    for_anybody, for_anna = furnish(world, "de")
    page = visit(device=PHONE, locale="de-DE")

    def check(pages):
        for name, path in pages.items():
            page.goto(path)
            # The framed mail is checked on its own, since its frame runs no scripts.
            page.locator("iframe").evaluate_all("all => all.forEach(each => each.remove())")
            page.locator("details").evaluate_all("all => all.forEach(each => each.open = true)")
            assert (name, serious_faults(page)) == (name, [])
            assert (name, page.evaluate("document.documentElement.scrollWidth")) == (name, 375)

    check(for_anybody | {"letter": "/mailbox/1/html", "error": "/nowhere"})
    assert "404" in console_errors.pop()
    sign_in(page, "anna")
    check(for_anna)


def test_the_game_page_follows_moves_and_talk_without_losing_what_is_being_typed(
    world, visit, sign_in
):
    world.start("anna", "ben", position=position())
    page = visit()
    sign_in(page, "ben")
    page.goto("/games/1")
    page.get_by_label("Say something").fill("Half a thou")
    world.guest.post(world.board(1), data={"move": "S-310", "say": "Your turn!"})
    expect(page.locator("#talk")).to_contain_text("Your turn!")
    expect(page.get_by_role("link", name="Make your move")).to_be_visible()
    expect(page.locator('.piece[data-field="310"]')).to_be_visible()
    expect(page.get_by_label("Say something")).to_have_value("Half a thou")


def test_pieces_can_be_ticked_only_for_the_order_to_go_home(world, visit):
    world.start("anna", "ben", position=position([305, 336]))
    page = visit(world.last("anna", "turn").link("/orders/").partition("?")[0], PHONE)
    expect(page.get_by_label("305")).to_be_hidden()
    page.get_by_label("Send them home").check()
    page.get_by_label("305").check()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("status")).to_contain_text("305")
    page.get_by_label("Keep my pieces there").check()
    expect(page.get_by_label("305")).to_be_hidden()


def test_a_newcomer_gets_the_time_zone_of_their_browser(visit, sign_in):
    page = visit(timezone_id="Europe/Vienna")
    sign_in(page, "anna")
    page.goto("/settings")
    expect(page.get_by_label("Time zone")).to_have_value("Europe/Vienna")
