"""What the buttons do that no test of a larger feature presses."""

import re

import pytest

from harness import world as worlds
from harness.browser import Browser
from harness.positions import position
from pbem.search.puzzles import PUZZLES, WHICH_ROLLS
from pbem.services.mailroom import delivery
from tests.replay.playing import finished

SOLVED = 'data-text="prompt">Solved.'


@pytest.fixture
def database(sqlite):
    return sqlite


@pytest.fixture
def visitor(world):
    """Has no cookies, as the page of a mailed link must need none."""
    return Browser(world.app.test_client(use_cookies=False), "en")


def test_a_proposed_pause_is_withdrawn_and_an_agreed_one_ended(world):
    page = f"/games/{world.start('anna', 'ben')}"
    anna, ben = world.browser("anna"), world.browser("ben")
    assert "asks for a pause" in anna.press(page, "Propose a pause").text
    assert "asks for a pause" not in anna.press(page, "Withdraw the pause").text
    anna.press(page, "Propose a pause")
    assert "The game is paused" in ben.press(page, "Agree to the pause").text
    assert "The game is paused" not in anna.press(page, "End the pause").text


def test_a_revoked_link_to_share_is_made_anew(world):
    anna = world.browser("anna")
    page = anna.press("/games/new", "Create the game")
    page = anna.press(page, "Revoke the link")
    assert "/join/" not in page.text
    assert "/join/" in anna.press(page, "Make a link to share").text


def test_from_the_front_page_to_a_game_with_the_computer_and_out_again(world):
    anna = world.browser()
    anna.press("/", "Start playing", address="anna@example.org")
    page = anna.press(world.last("anna").link("/sign-in/"), "Sign in", name="Anna")
    anna.press(page, "Medium")
    assert world.game(1)["names"] == ["Anna", "Computer (medium)"]
    assert "Start playing" in anna.press("/settings", "Sign out").text


def test_signing_in_at_a_shared_link_leads_back_to_it(world):
    page = world.browser("anna").press("/games/new", "Create the game")
    link, ben = re.search(r"/join/\w+", page.text)[0], world.browser()
    ben.press(link, "Sign in to take a seat", address="ben@example.org")
    ben.press(ben.press(world.last("ben").link("/sign-in/"), name="Ben"), "Take a seat")
    assert "Ben" in world.game(1)["names"]


def test_a_suggestion_is_chosen_and_then_played(world, visitor):
    game = world.start("anna", "ben", position=position([336]))
    shown = visitor.press(world.board(game), "Choose this", near="T3")
    assert world.game(game)["waiting_for"] == [0]
    visitor.press(shown, "Play this move")
    assert world.game(game)["position"]["players"][0]["cards"] == ["BUK"]


def test_a_typed_move_and_a_pass_are_shown_before_they_are_played(world, visitor):
    game = world.start("anna", "ben", position=position())
    shown = visitor.press(world.board(game), "Show the result", move="S-310", say="Your turn")
    assert "You moved a piece to the ways of Earth" in shown.text
    shown = visitor.press(shown, "Pass, and waive all three dice")
    visitor.press(shown, "Pass")
    assert world.game(game)["position"]["players"][0]["fields"] == []
    assert "Your turn" in world.last("ben", "turn").words


def test_the_move_from_a_reply_is_chosen_on_the_page(world, visitor):
    game = world.start("anna", "ben", position=position())
    world.reply(world.last("anna", "turn"), "S-310?")
    shown = visitor.press(world.board(game), "Choose this", near="The move from your reply")
    assert 'name="move" value="S-310"' in shown.text


def test_the_sensible_answer_to_a_clearing_is_chosen_and_given(world, visitor):
    game = world.start("anna", "ben", position=position([336]), then=(5, 5, 3))
    world.play(game, "pass")
    visitor.press(
        visitor.press(world.board(game), "Choose this", near="the sensible answer"), "Stay"
    )
    assert world.game(game)["phase"] == "move"


@pytest.mark.parametrize("spent", [False, True])
def test_a_move_link_takes_a_name(world, visitor, spent):
    game = world.start("player", "ben", position=position())
    link = world.board(game)
    if spent:
        world.play(game, "pass")
    visitor.press(link, "Save", name="Lotte")
    assert world.game(game)["names"] == ["Lotte", "Ben"]


def test_a_spent_link_mails_the_current_one(world, visitor):
    game = world.start("anna", "ben", position=position())
    spent = world.board(game)
    for _ in range(2):
        world.play(game, "pass")
    world.work()
    assert "is on its way" in visitor.press(spent, "Mail me the current link").text
    assert [mail.board for mail in world.work()] == [f"http://localhost{world.board(game)}"]


def test_mail_is_stopped_and_switched_on_again(world, visitor):
    world.browser("anna")
    page = visitor.press(world.last("anna").link("/unsubscribe/"), "No more mail")
    world.start("anna", "ben")
    assert {mail.to for mail in world.work()} == {"ben@example.org"}
    visitor.press(page, "Switch mail on again")
    world.start("anna", "ben")
    assert "anna@example.org" in {mail.to for mail in world.work()}


def test_a_vacation_is_begun_and_a_planned_one_dropped(world):
    world.start("anna", "ben", position=position())
    world.reply(world.last("anna", "turn"), "vacation 10 March to 14 March")
    anna = world.browser("anna")
    assert "will stand still from" in anna.get("/settings").text
    assert "will stand still" not in anna.press("/settings", "Drop the planned vacation").text
    page = anna.press("/settings", "Begin my vacation", days="3")
    assert "stand still until Thursday 4 March" in page.text


def test_a_webhook_is_saved(world):
    anna = world.browser("anna")
    anna.press("/settings", "Save", url="https://chat.example.org/hook")
    assert 'value="https://chat.example.org/hook"' in anna.get("/settings").text


def test_a_puzzle_is_solved_by_typing(visitor):
    typed = str(PUZZLES["enter"].solution)
    assert SOLVED in visitor.press("/puzzles/enter", "Show the result", move=typed).text


def test_winning_rolls_are_ticked_tried_and_checked(visitor):
    rolls = ["".join(map(str, numbers)) for numbers in WHICH_ROLLS.solution]
    page = visitor.press("/puzzles/which-rolls", "Take this roll", roll=rolls[-1], wins=rolls)
    page = visitor.press(page, move=str(list(WHICH_ROLLS.solution.values())[-1]))
    assert SOLVED in page.text
    assert "Those are all the winning rolls." in visitor.press(page, "Check my answer").text


def test_a_finished_game_is_found_stepped_through_and_tried_otherwise(world, visitor):
    game = finished(world, title="Sunday")
    assert "Sunday" in visitor.press("/archive", "Search", player="Anna").text
    assert "Sunday" not in visitor.press("/archive", "Search", player="Otto").text
    page = visitor.press(f"/games/{game}/replay", "Show", turn="1")
    assert 'data-shown="1"' in page.text
    page = visitor.press(f"/games/{game}/replay/try?turn=1", "Show the result", move="pass")
    assert 'data-text="notation">pass<' in page.text and "turn=1" in page.request.url


def test_the_local_mailbox_sends_a_reply(world):
    game = world.start("anna", "ben", position=position())
    mailbox = delivery.local_mailbox(world.site.settings)
    while delivery.send_next(world.site, mailbox):
        pass
    (number,) = (n for n, mail in mailbox.newest(9).items() if mail["X-PBEM-Kind"] == "turn")
    browser = Browser(worlds.create_app(world.site, local_mailbox=True).test_client(), "en")
    browser.press(f"/mailbox/{number}", "Send", text="S-310")
    world.work()
    assert world.game(game)["position"]["players"][0]["fields"] == [310]
