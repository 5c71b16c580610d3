from harness import club
from pbem.store.tournaments import Format
from tests.browser.conftest import PHONE


def test_pages_fit_a_phone_and_have_no_serious_fault(world, visit, sign_in, serious_faults):
    club.organise(world, club.names(9), format=Format.LEAGUE, at_once=2)
    club.organise(world, club.names(4))
    club.organise(world, ["anna", "ben", "cleo"], accepted=False)
    world.work()
    club.settle_round(world, 1)
    club.play_out(world, 2)
    world.player("aana", name="A" * 40)
    page = visit(device=PHONE, locale="de")

    def check(*paths):
        for path in paths:
            page.goto(path)
            page.locator("details").evaluate_all("all => all.forEach(each => each.open = true)")
            assert page.evaluate("document.documentElement.scrollWidth") == 375, path
            assert serious_faults(page) == [], path

    check(world.last("anna", "entry").link("/entry/"))
    sign_in(page, "olga")
    below = "1", "1/cross-table", "2", "2/cross-table", "3/organise", "1/organise/players/2", "new"
    check("/tournaments", *(f"/tournaments/{each}" for each in below))
