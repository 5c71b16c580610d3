from tests.browser.conftest import PHONE
from tests.operating import furnishing

PAGES = [
    *("", "/mail", "/mail/out", "/mail/in", "/players", "/players/4", "/games", "/games/1"),
    *("/reports", "/backup", "/log"),
]


def test_the_operators_pages_fit_a_phone_and_hand_out_a_backup(
    world, visit, sign_in, serious_faults
):
    world.with_settings(operators="olga@example.org")
    page = visit(device=PHONE, locale="de-DE")
    sign_in(page, "olga")
    furnishing.fill(world)
    page.goto("/operator/backup")
    with page.expect_download() as download:
        page.get_by_role("button", name="Sicherung herunterladen").click()
    assert download.value.suggested_filename == "stein-der-weisen-2027-03-01-1200.backup"

    report = world.board(1).replace("/m/", "/orders/") + "/report"
    world.browser("ben").press("/games/1", say="Kartoffel" * 9)
    for path in [*(f"/operator{each}" for each in PAGES), report]:
        assert page.goto(path).ok
        page.locator("details").evaluate_all("all => all.forEach(each => each.open = true)")
        assert (path, serious_faults(page)) == (path, [])
        assert (path, page.evaluate("document.documentElement.scrollWidth")) == (path, 375)
