import pytest

from harness.positions import position
from pbem import i18n
from pbem.engine import notation, turn
from pbem.engine.errors import IllegalStepError
from pbem.render.sentences import refusals
from pbem.render.table import Sitter

TABLE = (Sitter("Anna", 0), Sitter("Ben", 1))
NINE = range(401, 410)


def refusal(before, move):
    with pytest.raises(IllegalStepError) as refused:
        turn.play(before, notation.read(move))
    return refusals.explain(refused.value, TABLE)


def test_a_refusal_names_step_cause_and_nearest_legal_step():
    before = position([204], [205])
    assert refusal(before, "S-310 204-207") == (
        "Step 2, 204-207: Ben's piece on 205 is in the way. The nearest legal step is 204-201."
    )
    with i18n.speaking("de"):
        assert "Die Figur von Ben auf 205 steht im Weg." in refusal(before, "204-207")


@pytest.mark.parametrize(
    ("before", "move", "says"),
    [
        (position([204]), "204-206", "takes a die showing 2, and you have 1, 3 and 6"),
        (position([204]), "204-205 205-206", "a die showing 1, and you have 3 and 6"),
        (position([204]), "203-206", "no piece on 203. The nearest legal step is 204-205"),
        (position([], [205]), "205-206", "The piece on 205 is Ben's"),
        (position(NINE), "S-210", "no piece left in the start"),
        (position([210]), "210-S", "No die takes a piece back"),
        (position([203]), "203-323", "never turns"),
        (position([204], [205]), "204-205", "beam it to. The nearest legal step is 204-205x204"),
        (
            position([204]),
            "204-205x200",
            "no piece on 205 to beam. The nearest legal step is 204-205.",
        ),
        (position([204], [205, 215]), "204-205x215", "215 is taken"),
        (position([204], [205]), "204-205xS", "on a small circle"),
        (position([204], [205]), "204-205x305", "next to another of Ben's pieces"),
        (position([636]), "T6", "No stone lies on Saturn (6)"),
        (position([335]), "T3", "no piece on 336, the pot of Earth (3)"),
        (position([333]), "333-336 T3", "a die showing 3, and you have 1 and 6"),
        (position([336], cards=["ROL", "SAM"]), "T3 S-210", "nothing can follow"),
        (position([204]), "204-205 205-208 208-202 202-203", "Step 4, 202-203: All three dice"),
    ],
)
def test_each_cause_has_its_words(before, move, says):
    assert says in refusal(before, move)


def test_a_step_that_fits_two_dice_keeps_both_open():
    before = position([231, 405], roll=(5, 9, 7))
    for second in ("405-410", "405-412"):
        assert len(turn.play(before, notation.read(f"231-236 {second}")).deeds) == 2
