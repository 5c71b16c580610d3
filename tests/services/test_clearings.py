import pytest

from harness.positions import position


@pytest.fixture
def game(world):
    before = position([305, 336], [405], [310])
    game = world.start("anna", "ben", "cleo", position=before, then=(5, 5, 3))
    world.work()
    world.play(game, "pass")
    return game


def test_only_players_on_the_ways_are_mailed_and_share_one_decision(world, game):
    mails = world.work()
    assert [(mail.to, mail.kind) for mail in mails] == [
        ("anna@example.org", "clear"),
        ("cleo@example.org", "clear"),
    ]
    assert {mail["X-PBEM-Decision"] for mail in mails} == {str(world.game(game)["decision"])}
    assert mails[0].board != mails[1].board
    assert "Keep your pieces on 305 and 336" in mails[0].words


def test_answers_stay_secret_until_all_are_in(world, game):
    before, link = world.game(game), world.board(game, 0)
    assert world.play(game, "home 336", seat=0).status_code == 303
    assert world.game(game) == before | {"waiting_for": [2]}
    for page in (f"/games/{game}", link, world.board(game, 2)):
        assert "sent a piece home" not in world.guest.get(page).text

    world.play(game, "keep", seat=2)
    after = world.game(game)
    assert (after["position"]["players"][0]["fields"], after["waiting_for"]) == ([305], [1])
    assert "Anna sent a piece home from Earth (3)." in world.last("ben", "turn").words


def test_a_seat_cannot_change_its_answer(world, game):
    link = world.board(game, 0)
    world.guest.post(link, data={"move": "keep"})
    assert world.guest.post(link, data={"move": "home all"}).status_code == 409
