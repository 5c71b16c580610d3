import pytest

from pbem.services.archive import ratings
from pbem.services.games import log
from pbem.services.play import seating
from pbem.store.games import Absence, Access, Game
from tests.archive.playing import move, points, profile, standings, win

DAY = 24


def begun(world, *names, absence=Absence.RESIGN, hours=DAY, **options):
    """A game in which everybody has moved."""
    game_id = world.start(*names, absence=absence, move_hours=hours, **options)
    with world.site.writing() as tx:
        game = log.lock(tx, game_id)
        for seat in range(len(names)):
            move(tx, game, seat, "pass")
    return game_id


def answer(world, game_id, seat):
    """Passes or stays, if the game waits for that seat. Whether it did."""
    with world.site.reading() as tx:
        state = tx.db.get_one(Game, game_id).state
    if seat in state.waiting_for:
        world.play(game_id, "keep" if state.clearing else "pass", seat)
    return seat in state.waiting_for


def seat_of_anna(world, game_id):
    with world.site.reading() as tx:
        return tx.db.get_one(Game, game_id).seats[0]


def vanish(world, *games, meanwhile=lambda: None):
    """Anna lets these games run out, while the others play on."""
    for _day in range(20):
        for game in games:
            while answer(world, game, 1) or answer(world, game, 2):
                pass
        meanwhile()
        world.after(hours=DAY + 1)
        if all(seat_of_anna(world, game).abandoned_at for game in games):
            return
    pytest.fail("The seats were never given up.")


def test_one_absence_costs_one_game_and_the_next_absence_another(world):
    rivals = "ben", "cleo", "dora"
    vanish(world, *(begun(world, "anna", name) for name in rivals))
    assert (profile(world, "anna").games, profile(world, "anna").rated_games) == (3, 1)
    assert points(world, *rivals).count(None) == 2
    assert [profile(world, name).wins for name in rivals] == [1, 1, 1]
    last_mails = [mail.words for mail in world.sent if mail.kind == "over"]
    assert sum("counted in another game already" in each for each in last_mails) == 2
    assert sum("only one of them is rated" in each for each in last_mails) == 2

    again = [begun(world, "anna", name) for name in rivals[:2]]
    assert answer(world, again[0], 0)
    vanish(world, *again)
    assert profile(world, "anna").rated_games == 2

    before = standings(world)
    with world.site.writing() as tx:
        ratings.rebuild(tx)
    assert standings(world) == before


def test_games_that_run_out_together_all_count_while_their_player_moves_elsewhere(world):
    lost = [begun(world, "anna", name) for name in ("ben", "cleo")]
    vanish(world, *lost, meanwhile=lambda: answer(world, begun(world, "anna", "dora"), 0))
    assert None not in points(world, "ben", "cleo")


def test_a_private_game_does_not_pay_for_a_rated_one(world):
    private, public = (
        begun(world, "anna", "ben", access=Access.PRIVATE),
        begun(world, "anna", "cleo", hours=2 * DAY),
    )
    vanish(world, private, public)
    assert seat_of_anna(world, private).abandoned_at < seat_of_anna(world, public).abandoned_at
    assert profile(world, "anna").rated_games == 1


def test_beside_an_excused_seat_the_others_are_rated_among_themselves(world):
    first = begun(world, "anna", "ben")
    second = begun(world, "anna", "cleo", "dora", absence=Absence.COMPUTER)
    vanish(world, first, second)
    win(world, second, 1)
    assert profile(world, "anna").rated_games == 1
    cleo, dora = points(world, "cleo", "dora")
    assert [cleo, dora] == points(world, "ben", "anna")


def test_a_seat_is_abandoned_only_until_it_is_taken_back_and_never_by_a_wish(world):
    game = begun(world, "anna", "ben", absence=Absence.COMPUTER)
    vanish(world, game)
    for computer in None, seating.STAND_IN:
        with world.site.writing() as tx:
            seating.hand_over(tx, log.lock(tx, game).seats[0], computer)
        assert seat_of_anna(world, game).abandoned_at is None
