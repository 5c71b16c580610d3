import re
from unicodedata import east_asian_width

from harness.scenes import crowded, scene
from pbem.engine import board
from pbem.render.pictures.diagram import diagram
from pbem.render.pictures.palette import PLAYERS


def circles(text):
    """Reads a diagram as a player would: each circle's fields, with the marks on them."""
    for line in re.findall(r"^ \[.*", text.replace("\n   ", " "), re.MULTILINE):
        fields = []
        for first, last, mark in re.findall(r"(\d+)(?:\.\.(\d+))?[\])]?(\S?)", line):
            fields += [(field, mark) for field in range(int(first), int(last or first) + 1)]
        yield fields


def test_all_circles_and_pieces_can_be_read_back():
    shown = crowded(seed=1)
    marks = {field: PLAYERS[seat].mark for field, seat in shown.position.occupants().items()}
    assert list(circles(diagram(shown))) == [
        [(field, marks.get(field, "")) for field in circle]
        for place in board.PLACES
        for circle in (board.LARGE_CIRCLES[place], board.SMALL_CIRCLES[place])
    ]


def test_a_place_shows_its_stone_gate_crossings_entries_and_pot():
    assert (
        "2 Venus – ROL lies here – these ways may be cleared\n"
        " [200]■ 201 +202 203..209 *210 211..213 *110▲ 215..221 +102 223\n"
        " [200]■ 231..235 (236)▲ 237..241\n"
    ) in diagram(scene([110, 236], [200], clearing=2))


def test_players_and_stones_come_first():
    assert diagram(scene([105], cards=["ROL"], stones=(3, None, 1))).splitlines()[:3] == [
        "▲ Anna (to move): 8 in the start; on 105; cards: ROL",
        "■ Ben: 9 in the start",
        "Stones: BUK on place 3, ROL in the start and SAM on place 1",
    ]


def test_nobody_is_to_move_in_a_finished_game():
    assert "to move" not in diagram(scene(to_move=False))


def test_no_line_is_wider_than_72_columns():
    own = [player.fields for player in crowded(seed=2).position.players]
    names = ("龙" * 40, "W" * 40, "a b " * 10, "x\ny", "Emil", "Frieda")
    for line in diagram(scene(*own, names=names)).splitlines():
        assert sum(2 if east_asian_width(letter) in "WF" else 1 for letter in line) <= 72
