"""A name that was only guessed from an address is asked for, wherever its owner turns up."""

import pytest

from pbem.services.accounts import players


@pytest.fixture
def database(sqlite):
    return sqlite


def name_of(world, local_part):
    with world.site.reading() as tx:
        return players.by_address(tx, f"{local_part}@example.org").name


def invite(world, *rows):
    names, addresses = map(list, zip(*rows, strict=True))
    return world.browser("anna").submit("/games/new", guest_names=names, guests=addresses)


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
