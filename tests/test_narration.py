import re

import pytest

from harness.positions import loaded_dice, position, random_game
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
        (position(roll=(1, 5, 6)), "S-210 S-210x200 200-236", "Anna took the pot of Venus (2)."),
        (
            position([300], [336]),
            "300-336xS T3",
            "Anna knocked Ben off the pot of Earth (3) and touched BUK on Earth (3).",
        ),
        (
            position([500, 232], [233]),
            "500-536 232-233xS",
            "Anna took the pot of Jupiter (5) and sent a piece of Ben's to the start.",
        ),
        (
            position([232, 233]),
            "232-233xS",
            "Anna closed in on the pot of Venus (2) and brought a piece back to the start.",
        ),
        (
            position([204, 304], [205, 307]),
            "204-205x206 304-307x308",
            "Anna beamed 2 of Ben's pieces aside at Venus (2) and Earth (3).",
        ),
        (
            position([204], [205, 707]),
            "204-205x708",
            "Anna beamed a piece of Ben's over to Uranus (7).",
        ),
        (position([236]), "236-237", "Anna left the pot of Venus (2)."),
        (position(), "S-210 S-412", "Anna moved pieces to the ways of Venus (2) and Mars (4)."),
        (position([205], roll=(1, 3, 4)), "205-206 206-209 209-205", "Anna moved back and forth."),
    ],
)
def test_a_move_is_told_by_what_it_came_to(before, move, told):
    assert narration.describe(0, turn.play(before, notation.read(move)).deeds, TABLE) == told


@pytest.mark.parametrize(
    ("language", "reader", "told"),
    [
        (
            "en",
            0,
            "You knocked Ben off the pot of Earth (3) and sent a piece of Ben's to the start.",
        ),
        (
            "en",
            1,
            "Anna knocked you off the pot of Earth (3) and sent a piece of yours to the start.",
        ),
        (
            "de",
            0,
            "Du hast Ben vom Pott von Erde (3) geworfen"
            " und eine Figur von Ben ins Startfeld geschickt.",
        ),
        (
            "de",
            1,
            "Anna hat dich vom Pott von Erde (3) geworfen"
            " und eine deiner Figuren ins Startfeld geschickt.",
        ),
    ],
)
def test_the_reader_is_addressed(language, reader, told):
    played = turn.play(position([300, 232], [336, 233]), notation.read("300-336xS 232-233xS"))
    with i18n.speaking(language):
        assert narration.describe(0, played.deeds, TABLE, reader) == told


@pytest.mark.parametrize("players", [2, 6])
def test_field_numbers_are_left_to_the_small_print(players):
    log = [event for progress in random_game(1, players, 150) for event in progress.events]
    lines = narration.tell(log, tuple(Sitter("Anna", 0) for _ in range(20)), reader=0)
    assert not any(re.search(r"\d{3}", line.text) for line in lines)
    assert any(re.fullmatch(r"\d \d \d: S-\d{3}.*", line.notation) for line in lines)


def test_a_name_that_runs_right_to_left_is_fenced_in():
    assert narration.describe(0, (), (Sitter("שרה", 0),)) == "\u2068שרה\u2069 passed."


def test_doubles_and_clearings_are_told_in_the_readers_language():
    dice = loaded_dice((5, 5, 3), (1, 3, 6))
    state, log = State(position([305], [310], stones=(5, 2, 1)), 0), []
    for seat, choice in [(0, PASS), (1, HOME_ALL), (0, KEEP)]:
        progress = game.decide(state, seat, choice, dice)
        state, log = progress.state, [*log, *progress.events]
    with i18n.speaking("de"):
        assert [line.text for line in narration.tell(log, TABLE)] == [
            "Anna hat verzichtet.",
            "Ben hat einen Pasch gewürfelt. SAM kam auf Jupiter (5) und BUK ins Startfeld.",
            "Anna hat die Wege von Erde (3) nicht geräumt.",
            "Ben hat eine Figur von Erde (3) heimgeholt.",
        ]
