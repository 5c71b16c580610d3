"""Buttons that differ from their neighbours only by a hidden field."""

import pytest


@pytest.fixture
def database(sqlite):
    return sqlite


def test_a_proposed_pause_is_withdrawn_and_an_agreed_one_ended(world):
    page = f"/games/{world.start('anna', 'ben')}"
    anna, ben = world.browser("anna"), world.browser("ben")
    assert "asks for a pause" in anna.press(page, "Propose a pause").text
    assert "asks for a pause" not in anna.press(page, "Withdraw the pause").text
    anna.press(page, "Propose a pause")
    assert "The game is paused" in ben.press(page, "Agree to the pause").text
    assert "The game is paused" not in anna.press(page, "End the pause").text


def test_a_revoked_link_to_share_is_made_anew(world):
    anna = world.browser("anna")
    page = anna.press("/games/new", "Create the game")
    page = anna.press(page, "Revoke the link")
    assert "/join/" not in page.text
    assert "/join/" in anna.press(page, "Make a link to share").text
