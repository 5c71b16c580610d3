"""The mails on a phone's screen."""

from base64 import b64encode

import pytest

from harness.positions import position
from harness.specimens import every_kind

SCREEN = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
NAMES = {
    "anna": "Anna-Katharina Oberländer",
    "ben": "Benedikt Schwarzenberger",
    "cleo": "Cleopatra Papadopoulou",
    "dan": "Daniel Müller-Lüdenscheidt",
    "eve": "Evangeline Featherstonehaugh",
    "finn": "Finn-Maximilian Wohlgemuth",
}
PIECES = [[204, 508], [336, 411], [236, 705], [136, 620], [436, 802], [536, 913]]
SMALLEST_TEXT = """() => Math.min(...[...document.body.querySelectorAll("*")]
    .filter(each => [...each.childNodes].some(node => node.nodeType === 3 && node.data.trim()))
    .map(each => parseFloat(getComputedStyle(each).fontSize)))"""


def show(page, mail):
    html = mail.part("html")
    for part in mail.message.walk():
        if part["Content-ID"]:
            png = b64encode(part.get_content()).decode()
            html = html.replace(f"cid:{part['Content-ID'][1:-1]}", f"data:image/png;base64,{png}")
    page.set_content(html)


def assert_legible(page, mail):
    assert page.evaluate("document.documentElement.scrollWidth") == 390, mail.kind
    assert page.evaluate(SMALLEST_TEXT) >= 11, mail.kind


def bottom(locator):
    box = locator.bounding_box()
    return box["y"] + box["height"]


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("players", [2, 6])
def test_the_first_screen_holds_roll_summary_board_and_the_start_of_a_suggestion(
    world, visit, players, language
):
    for address, name in NAMES.items():
        world.player(address, name=name, language=language)
    before = position(*PIECES[:players], roll=(7, 8, 4), cards=["ROL", "SAM"], active=players - 1)
    game = world.start(*[*NAMES][:players], position=before, then=(9, 3, 2))
    world.play(game, "pass")
    mail, page = world.last("anna", "turn"), visit(device=SCREEN)
    show(page, mail)

    dice, summary = page.locator(".die"), page.locator(".sky p")
    board, suggestion = page.locator("img").first, page.locator(".card b").first
    assert dice.all_inner_texts() == ["9", "3", "2"]
    assert "Benedikt" in summary.inner_text()
    assert board.bounding_box()["width"] == 390 <= board.bounding_box()["height"] + 20
    assert suggestion.inner_text().startswith("1. ")
    first_line = suggestion.evaluate("title => title.getClientRects()[0].bottom")
    assert bottom(dice.last) < bottom(summary) < bottom(board) < first_line <= 844
    assert_legible(page, mail)


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_receipt_leaves_roll_and_board_on_the_first_screen(world, visit, language):
    world.player("anna", name=NAMES["anna"], language=language)
    world.start("anna", "bot:easy", position=position(roll=(1, 5, 6)), then=(9, 3, 2))
    typed = "S-210 S-210x200 200-236\nsay: " + "Here I come, mind your stones! " * 5
    (mail,) = world.reply(world.last("anna", "turn"), typed)
    page = visit(device=SCREEN)
    show(page, mail)

    receipt, dice = page.get_by_text("✓"), page.locator(".die")
    assert bottom(receipt) < bottom(dice.last) < bottom(page.locator("img").first) <= 844
    assert_legible(page, mail)


@pytest.mark.parametrize("language", ["en", "de"])
def test_every_kind_of_mail_fits_and_all_of_a_button_can_be_tapped(world, visit, language):
    page, heights = visit(device=SCREEN), []
    for mail in every_kind(world, language):
        show(page, mail)
        assert_legible(page, mail)
        heights += page.locator(".button a").evaluate_all("all => all.map(a => a.offsetHeight)")
    assert min(heights) >= 44
