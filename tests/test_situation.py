from dataclasses import replace

import pytest

from harness.positions import position
from harness.scenes import table
from pbem.engine import notation
from pbem.engine.moves import HOME_ALL, KEEP
from pbem.engine.stones import Stone
from pbem.render.sentences import clearing, situation
from pbem.render.sentences.outlook import outlook
from pbem.search.ideas import Idea, Suggestion

TABLE = table("Anna", "Ben", "Cleo")
CALM = "No rival can win a card next turn without a double."
NO_TOUCH = (7, 8, 4)


def holding(before, seat, *cards):
    return before.with_player(seat, replace(before.players[seat], cards=tuple(map(Stone, cards))))


def summary(before, hints=True):
    return situation.of(before, TABLE, 0, hints=hints, to_move=True).summary


@pytest.mark.parametrize(
    ("before", "said"),
    [
        (
            position(roll=NO_TOUCH),
            f"{CALM} This roll wins you no card.",
        ),
        (
            position([], [336], roll=NO_TOUCH),
            "Ben holds the pot of Earth (3) and can touch BUK next turn, with a chance of 1 in 3."
            " This roll wins you no card.",
        ),
        (
            position([], [336, 236], roll=NO_TOUCH),
            "Ben holds the pot of Earth (3) and can touch BUK next turn, with a chance of 1 in 3,"
            " or ROL with a chance of 1 in 3. This roll wins you no card.",
        ),
        (
            position([300]),
            f"You can touch BUK on Earth (3) now. {CALM}",
        ),
        (
            position([300], cards=["ROL", "SAM"]),
            f"You can win now, by touching BUK on Earth (3)! {CALM}",
        ),
        (
            holding(position([], [236], [336], roll=NO_TOUCH), 2, "ROL", "SAM"),
            "Cleo needs only BUK, on Earth (3), and wins next turn with a chance of 1 in 3;"
            " Ben can touch ROL with a chance of 1 in 3. This roll wins you no card.",
        ),
        (
            holding(position(roll=NO_TOUCH), 1, "BUK", "SAM"),
            "Ben needs only ROL to win. This roll wins you no card.",
        ),
        (
            holding(position([], [336], roll=NO_TOUCH), 1, "BUK"),
            f"{CALM} This roll wins you no card.",
        ),
    ],
)
def test_the_gravest_danger_and_the_own_chance_are_named(before, said):
    assert summary(before) == said


def test_without_suggestions_it_says_only_what_the_board_shows():
    before = holding(position([300], [236], cards=["ROL", "SAM"]), 1, "BUK", "SAM")
    assert summary(before, hints=False) == (
        "Ben needs only ROL to win, and holds the pot of Venus (2), where ROL lies."
        " You need only BUK to win."
    )
    now = situation.of(before, TABLE, 0, hints=False, to_move=True)
    assert now.headline is now.warning is None and "roll in" not in now.about(Stone.ROL)


@pytest.mark.parametrize(
    ("before", "move", "idea", "said"),
    [
        (
            position([300], [336, 236]),
            "300-336xS",
            Idea.KNOCK_OFF,
            "Ben then cannot touch BUK next turn."
            " Next turn you can touch BUK with a chance of 1 in 3."
            " But Ben can touch ROL with a chance of 1 in 3.",
        ),
        (
            holding(position([336], [236]), 1, "BUK", "SAM"),
            "T3",
            Idea.TOUCH,
            "You win your first card. But Ben can win the game with a chance of 1 in 3!",
        ),
        (
            position([300], stones=(None, None, None)),
            "300-333",
            Idea.PREPARE,
            f"You are then 3 fields from that pot. {CALM}",
        ),
    ],
)
def test_a_suggestion_says_what_it_gains_and_leaves_open(before, move, idea, said):
    now = situation.of(before, TABLE, 0, hints=True, to_move=True)
    assert outlook(Suggestion(notation.read(move), idea, 3, Stone.BUK), now) == said


@pytest.mark.parametrize(
    ("before", "answer", "reason"),
    [
        (position([336]), KEEP, "You hold the pot of Earth (3), and need BUK, which lies there."),
        (position([300], stones=(4, 2, 1)), KEEP, "a double can bring it to Earth (3)"),
        (
            holding(position([305], stones=(4, 2, 1), cards=["BUK"]), 1, "BUK"),
            HOME_ALL,
            "No stone that you need lies on Earth (3) or can come there.",
        ),
    ],
)
def test_an_answer_to_a_clearing_has_its_reason(before, answer, reason):
    advice = clearing.explained(before, TABLE, 0, 3, before.on_ways(0, 3) * answer.everything)
    assert advice.answer == answer and reason in advice.reason
