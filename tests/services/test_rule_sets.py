import pytest

from pbem.engine import board, steps
from pbem.engine.moves import PASS, Walk
from pbem.services.games import log, lookup
from pbem.services.lobby import hosting
from pbem.services.play import advancing
from tests.records.samples import verified

# Its entries are 111, 211, …, and its large circles go on to 125, 225, …
WIDER = board.Board(large=26, small=12, entry=11, outer_crossing=2)


@pytest.fixture
def two_games(world, monkeypatch):
    monkeypatch.setitem(board.BOARDS, "wider", WIDER)
    world.start("anna", "ben")
    monkeypatch.setattr(hosting, "RULE_SET", "wider")
    world.start("anna", "ben")
    return world


def roll_with_a_one(world, game_id):
    while True:
        with world.site.writing() as tx:
            game = log.lock(tx, game_id)
            if 1 in game.state.position.roll:
                return
            advancing.decide(tx, game.seats[game.state.position.active], PASS)


@pytest.mark.parametrize(("game_id", "entry", "other"), [(1, 110, 111), (2, 111, 110)])
def test_each_game_is_played_and_checked_on_its_own_board(two_games, game_id, entry, other):
    roll_with_a_one(two_games, game_id)
    with two_games.site.reading() as tx:
        state = lookup.unchecked(tx, game_id).state
    first_steps = set(steps.legal_steps(state.position, 1))
    assert Walk(board.START, entry) in first_steps and Walk(board.START, other) not in first_steps

    assert two_games.play(game_id, f"S-{entry}").status_code == 303
    record = verified(two_games.guest.get(f"/games/{game_id}/record.txt").data)
    assert record.rule_set == state.position.rule_set


def test_a_field_is_read_by_the_games_board(two_games):
    assert "no field" in two_games.play(1, "S-125").text
    assert "no field" not in two_games.play(2, "S-125").text
