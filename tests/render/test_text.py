import re
from dataclasses import replace
from unicodedata import east_asian_width

import pytest

from harness.scenes import crowded, scene
from pbem import i18n
from pbem.engine import board
from pbem.render.pictures.diagram import diagram


def test_players_come_first_and_then_the_stones():
    shown = scene([105], [336], cards=["ROL", "SAM"], stones=(3, None, 1), viewer=0)
    assert diagram(shown).splitlines()[:5] == [
        "▲ Anna (you): 105 S×8; ROL+SAM",
        "■ Ben: (336) S×8",
        "BUK lies on Earth (3). ■ holds its pot, 336.",
        "ROL is in the start.",
        "SAM lies on Mercury (1). Its pot, 136, is free.",
    ]


def test_all_pieces_can_be_read_back():
    shown = crowded(seed=1)
    lines = diagram(shown).splitlines()
    for line, player in zip(lines, shown.position.players, strict=False):
        assert tuple(map(int, re.findall(r"\d{3}", line))) == player.fields


@pytest.mark.parametrize("place", board.PLACES)
def test_the_circles_of_the_place_that_is_cleared_can_be_read_back(place):
    lines = re.findall(r"^ \[.*", diagram(scene(clearing=place)), re.MULTILINE)
    runs = (re.findall(r"(\d+)(?:\.\.(\d+))?", line) for line in lines)
    circles = [tuple(f for a, b in each for f in range(int(a), int(b or a) + 1)) for each in runs]
    assert circles == [board.LARGE_CIRCLES[place], board.SMALL_CIRCLES[place]]


def test_the_example_shows_gate_crossings_entries_and_pot():
    assert (
        " [200] 201 +202 203..209 *210 211..213 *110 215..221 +102 223\n"
        " [200] 231..235 (236) 237..241\n"
    ) in diagram(scene(stones=(None, 2, 5)))


def test_a_name_that_runs_right_to_left_is_fenced_in_even_if_cut_short():
    first, second, *_ = diagram(scene([105], names=("مريم", "א" * 70))).splitlines()
    assert first == "▲ \u2068مريم\u2069: 105 S×8"
    assert re.fullmatch("■ \u2068א+…\u2069: S×9", second)


@pytest.mark.parametrize("language", ["en", "de"])
def test_six_players_fit_into_16_lines_of_72_columns(language):
    own = [list(board.POTS), *([place * 100 + n for place in board.PLACES] for n in range(1, 6))]
    names = ("龙" * 40, "W" * 40, "a b " * 10, "x\ny", "Emil", "Frieda")
    shown = scene(*own, names=names, cards=("BUK", "ROL", "SAM"), stones=(8, 5, 9))
    with i18n.speaking(language):
        lines = diagram(replace(shown, viewer=0)).splitlines()
    assert len(lines) <= 16
    assert "龙龙龙" in lines[0]
    for line in lines:
        assert sum(2 if east_asian_width(letter) in "WF" else 1 for letter in line) <= 72
