import pytest

from harness.positions import loaded_dice, position
from pbem import i18n
from pbem.engine import game, notation, turn
from pbem.engine.moves import HOME_ALL, KEEP, PASS
from pbem.engine.state import State
from pbem.render.sentences import narration
from pbem.render.table import Sitter

TABLE = (Sitter("Anna", 0), Sitter("Ben", 1))


@pytest.mark.parametrize(
    ("before", "move", "told"),
    [
        (position(), "pass", "Anna passed."),
        (
            position(roll=(1, 5, 6)),
            "S-210 S-210x200 200-236",
            "Anna brought pieces to 210 and 236 (the pot of Venus).",
        ),
        (
            position([300], [336]),
            "300-336xS T3",
            "Anna went from 300 to 336 (the pot of Earth), beamed Ben's piece from"
            " 336 (the pot of Earth) to the start and touched BUK on Earth (3).",
        ),
        (
            position([232, 233]),
            "232-233xS",
            "Anna went from 232 to 233 and sent their own piece on 233 to the start.",
        ),
        (
            position([204, 304], [205, 307]),
            "204-205x206 304-307x308",
            "Anna went from 204 to 205 and from 304 to 307"
            " and beamed Ben's pieces from 205 to 206 and from 307 to 308.",
        ),
        (position([205], roll=(1, 3, 4)), "205-206 206-209 209-205", "Anna moved back and forth."),
    ],
)
def test_a_move_is_told_by_what_it_came_to(before, move, told):
    assert narration.describe(0, turn.play(before, notation.read(move)).deeds, TABLE) == told


def test_doubles_and_clearings_are_told_in_the_readers_language():
    dice = loaded_dice((5, 5, 3), (1, 3, 6))
    state, log = State(position([305], [310], stones=(5, 2, 1)), 0), []
    for seat, choice in [(0, PASS), (1, HOME_ALL), (0, KEEP)]:
        progress = game.decide(state, seat, choice, dice)
        state, log = progress.state, [*log, *progress.events]
    with i18n.speaking("de"):
        assert [line.text for line in narration.tell(log, TABLE)] == [
            "Anna verzichtete.",
            "Ben würfelte einen Pasch, 5 5 3: SAM kam auf Jupiter (5)."
            " Dadurch kam BUK ins Startfeld.",
            "Anna blieb auf den Wegen von Erde (3).",
            "Ben räumte 310 auf den Wegen von Erde (3).",
        ]
