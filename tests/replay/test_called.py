from io import BytesIO

import pytest
from PIL import Image

from pbem.services.games import log
from pbem.services.play import calling, seating
from pbem.services.replay import animations
from tests.archive.playing import found, player_id
from tests.records import samples


def call_when(world, name, until, **options):
    game = samples.play(world, name, until=until, **options)
    with world.site.writing() as tx:
        calling.call(tx, log.lock(tx, game))
    return game


@pytest.fixture
def called(world):
    """A duel that is stopped once Anna has two cards."""
    world.with_settings(review_every_game=True)
    return call_when(world, "duel.txt", lambda _entry: _has_cards(world, 2))


def _has_cards(world, count):
    return len(set(world.game(1)["position"]["players"][0]["cards"])) == count


def test_every_page_and_mail_gives_the_verdict_with_its_chances(world, called):
    game = world.game(called)
    assert (game["winner"], game["ending"], game["verdict"]["sharers"]) == (0, "called", [])
    anna, ben = chances = game["verdict"]["chances"]
    said = f"the judge called the game for Anna. Chances to win: Anna {anna:.0%}, Ben {ben:.0%}."
    own, other = world.last("anna", "over"), world.last("ben", "over")
    assert own.subject.startswith("You have won by the judge's call")
    assert other.subject.startswith("Anna has won by the judge's call")
    assert said in other.words and "A called game is not rated." in other.words

    guest = world.browser()
    record = guest.get(f"/games/{called}/record.txt").text
    imported = guest.press(guest.press("/verify", record=record), "Import and replay")
    profile = f"/players/{player_id(world, 'ben')}"
    for path in "/games/1", "/games/1/replay", "/archive?ending=called", profile:
        assert said in guest.get(path).text, path
    assert said in imported.text and "Imported and unrated" in imported.text
    assert guest.get("/api/v1/games/1/review").json["turns"][-1]["after"] == chances
    assert found(world, ending="closed") == found(world, sort="comeback") == []
    assert guest.get("/games/1/dice").status_code == 200


def test_the_last_picture_has_the_verdict_and_earlier_ones_do_not(world):
    game = call_when(world, "duel.txt", lambda _entry: True)
    guest, (anna, _ben) = world.browser(), world.game(game)["verdict"]["chances"]
    last, first = (guest.get(f"/games/1/replay/position.svg{at}").text for at in ("", "?turn=0"))
    assert "too close for the judge to call" in last and f">{anna:.0%}<" in last
    assert "judge" not in first
    guest.press("/games/1/replay", "Make an animated GIF")
    animations.draw_next(world.site)
    assert Image.open(BytesIO(guest.get("/games/1/replay/animation.gif").data)).n_frames == 2
    assert world.last("anna", "over").subject.startswith("Too close to call")


def test_a_verdict_for_a_stand_in_is_told_as_both(world):
    game = samples.play(world, "duel.txt", until=lambda _entry: _has_cards(world, 2))
    with world.site.writing() as tx:
        locked = log.lock(tx, game)
        seating.hand_over(tx, locked.seats[0], seating.STAND_IN)
        assert calling.call(tx, locked) == (0,)
    told = world.last("anna", "over").words
    assert "the judge called the game for Anna" in told and "not counted as yours" in told
    assert "the judge called the game" in world.guest.get("/games/1").text
