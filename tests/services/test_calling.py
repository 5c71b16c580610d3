from sqlalchemy import select

from harness.positions import position
from pbem.engine.events import Ending
from pbem.services.games import log
from pbem.services.lobby import hosting
from pbem.services.play import breaks, calling, proposals
from pbem.store.archive import Profile, Rating, Signature
from pbem.store.games import Game, Proposal

TWO_CARDS = ("BUK", "SAM")


def call(world, game):
    with world.site.writing() as tx:
        return calling.call(tx, log.lock(tx, game))


def end_of(world, game):
    with world.site.reading() as tx:
        return tx.db.get_one(Game, game).state.end


def hold(world, game, seat, move):
    with world.site.writing() as tx:
        ask = log.lock(tx, game).seats[seat].open_ask
        proposals.put(tx, ask, Proposal(move))
        proposals.hold(tx, ask)


def clearing(world):
    before = position([305, 336], [405], [310])
    game = world.start("anna", "ben", "cleo", position=before, then=(5, 5, 3))
    world.play(game, "pass")
    return game


def test_the_likeliest_winner_wins_but_is_neither_rated_nor_signs(world):
    game = world.start("anna", "ben", position=position([236], [], cards=TWO_CARDS))
    world.play(game, "pass")
    world.play(game, "pass")
    assert call(world, game) == (0,)
    end = end_of(world, game)
    assert (end.ending, end.winner, end.sharers) == (Ending.CALLED, 0, ())
    assert end.chances[0] > 80 and sum(end.chances) == 100
    with world.site.reading() as tx:
        assert tx.db.scalars(select(Rating)).all() == tx.db.scalars(select(Signature)).all() == []
        assert tx.db.scalars(select(Profile.wins).order_by(Profile.player_id)).all() == [1, 0]


def test_a_level_game_is_shared_even_in_a_pause_and_a_second_call_changes_nothing(world):
    game = world.start("anna", "ben", "cleo", position=position([], [], [], roll=(9, 8, 7)))
    with world.site.writing() as tx:
        for seat in log.lock(tx, game).seats:
            breaks.pause(tx, seat)
    assert call(world, game) == call(world, game) == (0, 1, 2)
    assert world.game(game)["winner"] is None
    assert [mail.kind for mail in world.work()].count("over") == 3
    assert world.after(days=40) == []


def test_neither_secret_answers_nor_the_seed_change_the_verdict(world):
    ends = set()
    for answer, seed in (None, "a"), ("home all", "b"), ("keep", "c"):
        game = clearing(world)
        if answer:
            world.play(game, answer, seat=0)
        with world.site.writing() as tx:
            log.lock(tx, game).seed = seed
        call(world, game)
        ends.add(end_of(world, game))
        assert world.game(game)["position"]["players"][0]["fields"] == [305, 336]
        assert "answers" not in world.guest.get(f"/games/{game}/record.txt").text
    assert len(ends) == 1


def test_a_held_move_is_played_first_and_nobody_is_asked_for_another(world):
    game = world.start("anna", "ben", position=position())
    world.work()
    hold(world, game, 0, "S-110")
    call(world, game)
    assert world.game(game)["position"]["players"][0]["fields"] == [110]
    assert "turn" not in [mail.kind for mail in world.work()]


def test_a_held_move_that_wins_needs_no_judge(world):
    before = position([236], [], roll=(2, 3, 6), cards=TWO_CARDS)
    game = world.start("anna", "ben", position=before)
    hold(world, game, 0, "T2")
    assert call(world, game) == (0,)
    assert end_of(world, game).ending is Ending.CARDS


def test_a_closed_game_has_no_winners(world):
    game = world.start("anna", "ben")
    with world.site.writing() as tx:
        assert calling.winners(hosting.close(tx, game).state) == ()
