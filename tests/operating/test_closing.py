import re

from harness.positions import position
from tests.archive.playing import points, resign
from tests.operating.helpers import path


def test_a_running_game_ends_unrated_with_a_record_that_verifies(world, pbem):
    world.player("ben", language="de")
    game = resign(world, world.start("anna", "ben", "cleo"), "cleo")
    world.work()
    board = world.board(game)
    said = "Game 1 is closed. Its players are told by mail, if they take any.\n"
    assert pbem("close-game", game) == said

    assert (world.game(game)["phase"], world.game(game)["winner"]) == ("over", None)
    assert [mail.kind for mail in world.work()] == ["over"] * 3
    assert "The operator of this site has closed the game" in world.last("anna").words
    assert "Der Betreiber dieser Seite hat die Partie beendet" in world.last("ben").words
    assert world.guest.post(board, data={"move": "pass"}).status_code == 409
    assert world.after(days=20) == []
    assert points(world, "anna", "ben", "cleo") == [None] * 3
    assert "Rated players: 0" in pbem("rebuild-ratings")

    record = world.site.settings.data_dir / "record.txt"
    record.write_text(pbem("export", game))
    fingerprint = re.search("[0-9a-f]{64}", world.last("anna").text)[0]
    pbem("verify", record, "--fingerprint", fingerprint)


def test_a_game_that_closes_by_itself_is_not_put_down_to_the_operator(world):
    resign(
        world, world.start("anna", "bot:easy", "bot:easy", position=position((), (), ())), "anna"
    )
    words = world.last("anna", "over").words
    assert "closed without a winner" in words and "operator" not in words


def test_an_open_game_is_called_off_with_the_true_reason(world, pbem):
    pbem("new-game", "anna@example.org", "ben@example.org")
    invitation = path(world.last("ben", "invitation").link("/invitation/"))
    pbem("close-game", 1)
    mail, to_guest = world.work()
    assert "The operator of this site closed it before the start" in to_guest.words
    assert "The operator of this site has closed the game before it started" in mail.words
    assert "30 days" not in mail.words
    assert world.guest.post(invitation, data={"answer": "accept"}).status_code == 422

    assert pbem("close-game", 1, exits=1) == "Error: Game 1 is over already.\n"
    for unknown in (2, 9999999999):
        assert pbem("close-game", unknown, exits=1) == f"Error: There is no game {unknown}.\n"
    for bad in ("one", "9" * 20):
        assert "Invalid value for 'ID': " in pbem("close-game", bad, exits=2)


def test_a_new_game_takes_latecomers_unless_the_operator_says_otherwise(world, pbem):
    pbem("new-game", "anna@example.org", "ben@example.org")
    assert "may join after the start" in world.last("ben", "invitation").words
    pbem("new-game", "--no-latecomers", "anna@example.org", "ben@example.org")
    assert "Nobody can join after the start" in world.last("ben", "invitation").words
