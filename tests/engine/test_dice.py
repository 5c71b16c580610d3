import re
from collections import Counter
from pathlib import Path

from pbem.engine import dice
from pbem.engine.stones import STONE_OF_PLACE, Stone

DOCS = (Path(__file__).parents[2] / "docs" / "dice.md").read_text()


def test_a_quarter_of_the_rolls_are_doubles_and_none_is_a_triple():
    assert Counter(len(set(roll)) for roll in dice.ROLLS) == {3: 162, 2: 54}


def test_the_odd_die_names_stone_and_clearing():
    assert dice.as_double((5, 5, 3)) == dice.Double(Stone.SAM, place=5, clearing=3)
    assert dice.as_double((2, 9, 2)) == dice.Double(Stone.ROL, place=2, clearing=9)
    assert dice.as_double((1, 8, 8)) == dice.Double(Stone.BUK, place=8, clearing=1)


def test_doubles_bring_each_stone_to_the_places_of_its_colour():
    doubles = filter(None, map(dice.as_double, dice.ROLLS))
    assert {(double.place, double.stone) for double in doubles} == set(STONE_OF_PLACE.items())


def test_every_place_has_the_same_odds():
    moves = [roll for roll in dice.ROLLS if not dice.as_double(roll)]
    doubles = Counter(double.place for double in map(dice.as_double, dice.ROLLS) if double)
    assert set(Counter(number for roll in moves for number in roll).values()) == {54}
    assert set(doubles.values()) == {6}


def test_the_documented_vectors_hold():
    seed = re.search(r"^seed=(\w+)", DOCS, re.MULTILINE)[1]
    vectors = re.findall(r"^\| (\d+) \| `\w+` \| \d+ \| (\d) (\d) (\d) \|", DOCS, re.MULTILINE)
    assert len(vectors) >= 3 and dice.commitment(seed) in DOCS
    for number, *roll in vectors:
        assert dice.seeded(seed)(int(number)) == tuple(map(int, roll))


def test_seeded_rolls_are_evenly_spread():
    counts = Counter(map(dice.seeded("even"), range(1, 21_601)))
    chi_square = sum((counts[roll] - 100) ** 2 / 100 for roll in dice.ROLLS)
    assert chi_square < 285  # The 99.9% quantile for 215 degrees of freedom.
