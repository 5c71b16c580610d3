import re

import pytest

from harness.positions import position, random_game
from pbem.engine import notation
from pbem.mail.letter import MOST_LINES
from pbem.render.sentences import first_move
from pbem.render.sentences.lessons import Rule, sentence
from pbem.render.table import Sitter
from pbem.search.ideas import Idea, Suggestion
from pbem.search.suggestions import suggest
from tests.mail.helpers import BLOCKED, refusing, returned


def taught(mail):
    return [rule for rule in Rule if sentence(rule) in mail.words]


def test_the_first_turn_says_how_the_first_suggestion_serves_the_goal(world):
    world.start("anna", "ben", position=position([300], roll=(1, 5, 6)))
    turn = world.last("anna", "turn")
    assert "To win, touch each of the stones BUK, ROL and SAM once." in turn.words
    assert "Move 1 takes you to the pot of Earth (3), where BUK lies." in turn.words
    assert "when you roll a 3, its card is yours" in turn.words


def test_any_suggestion_can_be_told_with_a_die_of_the_roll_for_each_step():
    table, told = tuple(Sitter("Ben", colour % 6) for colour in range(20)), 0
    for progress in list(random_game(1, 3, 60))[::5]:
        before = progress.state.position
        for each in suggest(before) if not (progress.state.clearing or progress.state.end) else ():
            steps = first_move.steps(each, before, table)
            dice = {re.search(r"(\w+) die: \D+(\d)", step).groups() for step in steps}
            rolled = zip(("blue", "red", "black"), map(str, before.roll), strict=True)
            assert len(dice & {*rolled}) == len(each.move.steps)
            purpose = first_move.purpose(each, before, table)
            assert purpose.startswith("Move 1 ") == bool(steps) and "None" not in purpose
            told += 1
    assert told > 20


def test_each_step_says_what_it_is_good_for():
    before = position([507, 516], [], roll=(6, 8, 3), stones=(5, 8, 6), active=1)
    block = Suggestion(notation.read("S-508 S-607 S-809"), Idea.BLOCK, place=5, rival=0)
    assert first_move.steps(block, before, (Sitter("Anna", 0), Sitter("Ben", 1))) == [
        "Step 1, black die: A new piece goes 3 fields, into the large circle of Jupiter (5)."
        " That makes BUK harder for Anna to reach.",
        "Step 2, red die: A new piece goes 8 fields, into the large circle of Saturn (6)."
        " That brings it closer to SAM.",
        "Step 3, blue die: A new piece goes 6 fields, into the large circle of Neptune (8)."
        " That brings it closer to ROL.",
    ]


def test_a_beam_of_ones_own_piece_has_its_reason_too():
    near = Suggestion(notation.read("S-210 S-210x200"), Idea.APPROACH, place=2)
    first, second = first_move.steps(near, position(roll=(1, 5, 6)), ())
    assert first.endswith("It waits there to be beamed.")
    assert second.endswith("onto the gate of Venus (2). That brings it closer to ROL.")


@pytest.mark.parametrize("mail_only", [False, True])
def test_a_first_game_is_told_in_words_and_the_numbering_comes_on_request(world, mail_only):
    world.with_settings(mail_only=mail_only)
    world.player("anna", language="de")
    world.start("anna", "ben", position=position([300], roll=(1, 5, 6)))
    turn = world.last("anna", "turn")
    for said in "Schritt 1, ", "Deine Figuren: auf Feld 300, 8 im Startfeld.", "verfällt dein Wurf":
        assert said in turn.words
    assert "[300]" not in turn.text and "213-218" not in turn.text
    assert "[300]" in world.reply(turn, "brett")[-1].text


def test_a_second_game_has_the_notation(world):
    world.start("anna", "ben", position=position())
    assert "213-218" not in world.last("anna", "turn").text
    world.start("anna", "cleo", position=position())
    assert "213-218" in world.last("anna", "turn").text


def test_each_rule_comes_once_and_a_mail_has_few(world):
    world.start("anna", "bot:easy")
    lessons, mail = [], world.last("anna", "turn")
    for _ in range(10):
        assert len(taught(mail)) <= 3 and mail.text.count("\n") <= MOST_LINES
        lessons += taught(mail)
        asking = [each for each in world.reply(mail, "1") if each.kind in ("turn", "clear")]
        if not asking:
            break
        mail = asking[-1]
    assert len(lessons) == len(set(lessons))
    assert {Rule.ENTERING, Rule.WALKING, Rule.BEAMING, Rule.POT, Rule.DOUBLE} <= set(lessons)


def test_a_clearing_is_explained_when_it_is_asked(world):
    world.start("anna", "ben", position=position([305, 336]), then=(5, 5, 3))
    world.reply(world.last("anna", "turn"), "pass")
    asked = world.last("anna", "clear")
    assert {Rule.DOUBLE, Rule.CLEARING} <= set(taught(asked))
    advised = re.search("To do that, reply “(.+?)”", asked.words)[1]
    world.reply(asked, advised)
    assert world.game(1)["phase"] == "move"


def test_a_mail_that_was_refused_has_taught_nothing(world):
    refusing(world, "451 4.3.0 Try again later", "anna")
    world.start("anna", "ben", position=position())
    world.work()
    refusing(world, None)
    world.start("anna", "cleo", position=position())
    assert "To win, touch" in world.last("anna", "turn").words


def test_a_mail_that_came_back_says_the_same_again(world):
    world.start("anna", "ben", position=position())
    first = world.last("anna", "turn")
    world.receive(returned(first, BLOCKED))
    (again,) = (mail for mail in world.after(hours=1) if mail.kind == "turn")
    assert taught(first) and taught(again) == taught(first) and "To win, touch" in again.words


@pytest.mark.parametrize("mail_only", [False, True])
def test_the_goal_has_room_at_a_full_table_in_german(world, mail_only):
    world.with_settings(mail_only=mail_only)
    world.player("anna", language="de")
    world.start("anna", *["bot:easy"] * 5)
    turn = world.last("anna", "turn")
    assert "Vorschlag 1 " in turn.words and turn.text.count("\n") <= MOST_LINES
