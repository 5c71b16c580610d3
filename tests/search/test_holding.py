import pytest

from harness.positions import position
from pbem.engine import events
from pbem.engine.moves import Walk
from pbem.engine.stones import Stone
from pbem.engine.turn import Deed
from pbem.search.holding import Wake, disturbance, held_move, is_done

BUK, ROL, SAM = Stone


@pytest.mark.parametrize(
    ("before", "expected"),
    [
        (position([336], roll=(5, 8, 7)), "pass"),
        (position([336], roll=(5, 3, 7)), "T3"),
        (position([336, 236], roll=(2, 3, 7)), "T3 T2"),
        (position([336], roll=(5, 3, 7), cards=["BUK"]), "pass"),
        (position([336, 200], roll=(2, 8, 6)), "other-touch"),
        (position([336, 200], roll=(2, 3, 6)), "other-touch"),
        (position([336], roll=(2, 3, 6), cards=["ROL", "SAM"]), "T3"),
    ],
)
def test_a_hold_touches_from_where_it_stands_or_passes_unless_more_is_possible(before, expected):
    assert str(held_move(before)) == expected


@pytest.mark.parametrize(
    ("event", "expected"),
    [
        (events.Moved(1, (Deed(Walk(204, 205, 206), beamed=0),)), Wake.BEAMED),
        (events.Moved(0, (Deed(Walk(204, 205, 206), beamed=0),)), None),
        (events.StoneMoved(1, BUK, 3, 4, None), Wake.STONE_LEFT),
        (events.StoneMoved(1, SAM, 1, 3, BUK), Wake.STONE_LEFT),
        (events.StoneMoved(1, ROL, None, 6, None), Wake.STONE_APPEARED),
        (events.StoneMoved(1, ROL, None, 7, None), None),
        (events.StoneMoved(1, ROL, 2, 2, None), None),
        (events.StoneMoved(1, SAM, 1, 5, None), None),
    ],
)
def test_what_disturbs_a_player_on_two_pots_who_has_sam(event, expected):
    assert disturbance(position([336, 736], cards=["SAM"]), 0, [event]) is expected


@pytest.mark.parametrize(("pots", "done"), [([336], True), ([336, 136], False)])
def test_a_hold_outlasts_its_touch_while_another_stone_is_at_hand(pots, done):
    before = position(pots, roll=(5, 3, 7))
    assert is_done(before, held_move(before)) is done
