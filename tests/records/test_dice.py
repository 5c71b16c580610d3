from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

from pbem.engine.dice import ROLLS
from pbem.engine.events import Rolled
from pbem.records import odds
from pbem.services.archive import roll_counts
from pbem.services.games import log
from pbem.services.play import seating
from pbem.store.games import Access, Game
from tests.records import samples


def test_each_roll_once_is_exactly_the_odds():
    dice = odds.compare(Counter(ROLLS))
    assert (dice.doubles.seen, dice.doubles.chance) == (54, Fraction(1, 4))
    faces = [face for die in dice.faces.values() for face in die.values()]
    assert {(face.seen, face.expected, face.usual) for face in faces} == {(36, 36, (25, 47))}
    assert dice.as_uneven == pytest.approx(1)


def test_loaded_dice_stand_out_but_a_few_rolls_prove_nothing():
    assert odds.compare(Counter(ROLLS) + Counter({(9, 9, 8): 40})).as_uneven < 0.001
    assert odds.compare(Counter({(9, 9, 8): 29})).as_uneven is None


@pytest.mark.parametrize(("value", "tail"), [(7.261, 0.95), (24.996, 0.05), (30.578, 0.01)])
def test_the_tail_agrees_with_the_printed_tables(value, tail):
    assert odds.chi_squared_tail(value, 15) == pytest.approx(tail, abs=1e-4)


def test_games_that_end_together_are_all_counted_unless_private(world):
    games = [world.start("anna", "ben") for _ in range(6)]

    def count(game_id):
        with world.site.writing() as tx:
            game = log.lock(tx, game_id)
            seating.resign(tx, game, game.seats[0].player)
            return game.state.rolls

    count(world.start("anna", "ben", access=Access.PRIVATE))
    with ThreadPoolExecutor(len(games)) as pool:
        rolls = sum(pool.map(count, games))
    with world.site.reading() as tx:
        counted, fallen = roll_counts.of_site(tx)
    assert (counted, fallen.total()) == (6, rolls)
    assert f"{rolls} rolls" in world.guest.get("/dice").text


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_a_games_page_counts_its_rolls(world):
    assert "too few rolls" in world.guest.get("/dice").text
    game = samples.play(world, "duel.txt")
    log = samples.verified(samples.text("duel.txt")).log
    with world.site.reading() as tx:
        fallen = roll_counts.of_game(tx, tx.db.get_one(Game, game))
    assert fallen == Counter(event.roll for event in log if isinstance(event, Rolled))
    page = world.guest.get(f"/games/{game}/dice").text
    assert "30 rolls" in page and "5 times on average" in page and "of 100 tries" in page
