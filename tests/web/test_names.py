"""A name that was only guessed from an address is asked for, wherever its owner turns up."""

import pytest

from harness.positions import position
from pbem.services.accounts import players


@pytest.fixture
def database(sqlite):
    return sqlite


def name_of(world, local_part):
    with world.site.reading() as tx:
        return players.by_address(tx, f"{local_part}@example.org").name


def invite(world, *rows):
    names, addresses = map(list, zip(*rows, strict=True))
    return world.browser("anna").press(
        "/games/new", "Create the game", guest_names=names, guests=addresses
    )


def test_an_inviter_names_each_guest(world):
    invite(world, ("Oma Lotte", "player@example.org"), ("", "ben@example.org"), ("", ""))
    assert (name_of(world, "player"), name_of(world, "ben")) == ("Oma Lotte", "Ben")


def test_a_reply_without_a_name_keeps_the_one_that_the_inviter_gave(world):
    invite(world, ("Oma Lotte", "player@example.org"))
    world.reply(world.last("player", "invitation"), "yes", From="player@example.org")
    assert world.game(1)["phase"] != "open" and name_of(world, "player") == "Oma Lotte"


@pytest.mark.parametrize("address", ["", "ben@example.org, cleo@example.org", "bot:easy"])
def test_a_name_without_its_one_address_is_asked_back_and_kept(world, address):
    page = invite(world, ("", "dan@example.org"), ("Oma Lotte", address))
    assert page.status_code == 422 and "needs exactly one email address" in page.text
    assert 'value="Oma Lotte"' in page.text and 'value="dan@example.org"' in page.text


def sign_in_link(world, browser):
    browser.press("/sign-in", address="player@example.org")
    return world.last("player", "sign-in").link("/sign-in/")


@pytest.mark.parametrize("seated", [False, True], ids=["stranger", "seated by the operator"])
def test_the_first_sign_in_asks_for_a_name_and_offers_no_guess(world, seated):
    if seated:
        world.start("player", "ben")
    browser = world.browser()
    link = sign_in_link(world, browser)
    assert 'name="name" value=""' in browser.get(link).text
    assert browser.press(link, name=" ").status_code == 422
    browser.press(link, name="Lotte")
    assert name_of(world, "player") == "Lotte"
    assert 'name="name"' not in browser.get(sign_in_link(world, browser)).text


def test_an_invitation_offers_the_inviters_name_but_no_guess(world):
    invite(world, ("Oma Lotte", "lotte@example.org"), ("", "player@example.org"))
    for guest, offered in ("lotte", "Oma Lotte"), ("player", ""):
        page = world.guest.get(world.last(guest, "invitation").link("/invitation/"))
        assert f'name="name" value="{offered}"' in page.text


def test_a_later_inviter_can_name_a_stranger_but_no_member(world):
    invite(world, ("", "player@example.org"))
    world.browser("ben")
    invite(world, ("Lotte", "player@example.org"), ("Loser", "ben@example.org"))
    assert (name_of(world, "player"), name_of(world, "ben")) == ("Lotte", "Ben")


def test_a_move_link_asks_once_and_cannot_rename_after_that(world):
    game = world.start("player", "ben", position=position([204]), then=(1, 3, 6))
    link, question = world.board(game), "What should the others call you?"
    assert question in world.guest.get(link).text
    world.play(game, "pass")
    assert question in world.guest.get(link).text
    for name, status in ("Lotte", 303), ("Lotte", 303), ("Mallory", 422):
        assert world.guest.post(f"{link}/name", data={"name": name}).status_code == status
    assert name_of(world, "player") == "Lotte" and question not in world.guest.get(link).text


def test_a_reply_brings_the_name_that_its_mail_program_gives(world):
    world.start("player", "ben", position=position([204]))
    world.reply(world.last("player", "turn"), "pass", From="Lotte M <player@example.org>")
    assert name_of(world, "player") == "Lotte M"


def test_somebody_who_signed_in_without_a_name_is_asked_on_their_own_page(world):
    browser = world.browser()
    assert "What should the others" in browser.submit(sign_in_link(world, browser)).text
    assert "What should the others" not in browser.press("/", "Save", name="Lotte").text
