"""Whoever has nothing but mail sees what to do next, and is told nothing twice."""

import pytest

from harness.positions import position
from harness.world import written
from pbem.engine import notation
from pbem.engine.stones import Stone
from pbem.inbound.grammar.phrases import subject_command
from pbem.search.ideas import Idea, Suggestion
from pbem.services.play import advancing
from pbem.store.games import Game


@pytest.fixture
def database(sqlite):
    return sqlite


@pytest.fixture(autouse=True)
def _mail_only(world):
    world.with_settings(mail_only=True)


@pytest.fixture
def turn(world):
    world.start("anna", "ben", position=position())
    return world.last("anna", "turn")


@pytest.fixture
def over(world):
    world.start("anna", "ben", position=position([336], cards=["ROL", "SAM"]))
    world.play(1, "T3")
    return world.last("anna", "over")


def kinds(mails, name):
    return [mail.kind for mail in mails if mail.to == f"{name}@example.org"]


def set_up(world, guests):
    (question,) = world.receive(written(f"new {guests}", From="anna@example.org"))
    return world.reply(question, "yes")


def test_no_notice_repeats_the_first_mail_of_a_game(world):
    set_up(world, "ben@example.org cleo@example.org")
    assert kinds(world.reply(world.last("ben"), "accept"), "ben") == ["notice"]
    assert "notice" not in kinds(world.reply(world.last("anna", "table"), "start"), "anna")
    assert kinds(world.reply(world.last("cleo"), "accept"), "cleo") == ["start"]
    assert "notice" not in kinds(set_up(world, "bot:easy"), "anna")


def test_no_notice_repeats_the_last_mail_of_a_game(world, turn):
    (question,) = world.reply(turn, "resign")
    assert kinds(world.reply(question, "yes"), "anna") == ["over"]


def test_the_notice_comes_if_quiet_hours_hold_the_first_mail_back(world):
    set_up(world, "ben@example.org")
    world.player("ben", quiet_from=11, quiet_until=14)
    assert kinds(world.reply(world.last("ben"), "accept"), "ben") == ["notice"]


def test_a_notice_says_that_the_move_is_still_to_be_made(world, turn):
    (notice,) = world.reply(turn, "The one to Venus.\nsay: Your turn!")
    assert "The game still waits for you" in notice.words
    world.reply(notice, "pass")
    assert world.game(1)["waiting_for"] == [1]
    assert "still waits" not in world.reply(turn, "vacation 2")[0].words


@pytest.mark.parametrize("typed", ["language en", "How long does it take?"])
def test_an_answer_says_that_the_invitation_is_still_open(world, typed):
    set_up(world, "ben@example.org")
    (answer,) = world.reply(world.last("ben"), typed)
    assert "still open: reply “accept” or “decline”" in answer.words
    world.reply(answer, "accept")
    assert world.game(1)["phase"] != "open"


def test_thanks_are_answered_only_while_something_is_awaited(world, turn):
    assert kinds(world.reply(turn, "Thanks!"), "anna") == ["refusal"]
    world.reply(turn, "pass")
    receipt = world.last("anna", "receipt")
    assert world.reply(receipt, "Thank you!\n\nCheers,\nAnna") == []
    assert kinds(world.reply(receipt, "Thanks!\nWhose turn is it?"), "anna") == ["standing"]


def test_a_bare_home_is_told_what_to_write(world):
    world.start("anna", "ben", position=position([305, 336]), then=(5, 5, 3))
    world.play(1, "pass")
    (refusal,) = world.reply(world.last("anna", "clear"), "home")
    assert "Write “home all” to send your pieces" in refusal.words
    assert world.game(1)["phase"] == "clear"


def test_a_turn_mail_names_orders_only_if_there_are_any(world, turn):
    assert "clearing" not in turn.words
    world.reply(turn, "always keep")
    assert "In a clearing your pieces stay" in world.reply(turn, "board")[0].words


def test_a_pot_that_the_player_does_not_need_is_offered_as_a_block(world):
    world.start("anna", "ben", position=position([200, 300], cards=["BUK"]))
    with world.site.writing() as tx:
        tx.db.get_one(Game, 1).open_asks[0].suggestions = tuple(
            Suggestion(notation.read(f"{p}00-{p}36"), Idea.TAKE_POT, p, stone)
            for p, stone in ((3, Stone.BUK), (2, Stone.ROL))
        )
    words = world.last("anna", "turn").words
    assert "pot of Earth (3), to keep BUK from those who still need it" in words
    assert "Reach the pot of Venus (2), where ROL lies" in words


def test_a_newcomers_help_begins_with_how_to_start(world):
    (answer,) = world.receive(written("help", From="anna@example.org"))
    assert "How to play by mail To start a game, reply “new”" in answer.words


def test_the_host_invites_a_latecomer(world, turn):
    assert "reply “invite”" in world.last("anna", "start").words
    assert "reply “invite”" not in world.last("ben", "start").words
    assert "Only the host" in world.reply(world.last("ben"), "invite cleo@example.org")[0].words
    (question,) = world.reply(turn, "Please invite cleo@example.org")
    world.reply(question, "yes")
    world.reply(world.last("cleo", "invitation"), "accept")
    assert world.game(1)["names"] == ["Anna", "Ben", "Cleo"]


def test_invite_below_new_lists_the_new_games_players(world, turn):
    (question,) = world.reply(turn, "New game\ninvite cleo@example.org")
    assert "start a game with cleo@example.org?" in question.words


def test_a_rematch_is_asked_for_and_joined_by_reply(world, over):
    assert "reply “rematch”" in over.words
    assert "reply “rematch”" in world.reply(over, "Again, please!")[0].words
    assert kinds(world.reply(over, "Rematch?"), "ben") == ["invitation"]
    assert "Game 2" in world.reply(world.last("anna", "notice"), "board")[0].subject
    world.reply(world.last("ben", "over"), "Revanche!")
    assert world.game(2)["names"] == ["Anna", "Ben"] and world.game(2)["phase"] != "open"
    assert "error" in world.game(3)


def test_a_rematch_that_came_to_nothing_can_be_asked_for_again(world, over):
    world.reply(over, "rematch")
    world.reply(world.last("ben", "invitation"), "no")
    assert "Waiting for a second player" in world.reply(over, "rematch")[0].words
    world.after(days=31)
    assert kinds(world.reply(over, "rematch"), "ben") == ["invitation"]


def test_a_message_after_the_end_is_not_promised_to_be_mailed(world, over):
    assert "only on its page" in world.reply(over, "say: good game!")[0].words
    assert world.reply(over, "resign")[0].words.count("The game is over.") == 1


def test_an_open_confirmation_is_recalled(world, turn):
    (question,) = world.reply(turn, "resign")
    (refusal,) = world.reply(question, "I suppose so")
    assert "reply “yes” or “no”" in refusal.words
    world.reply(refusal, "Ja klar")
    assert world.game(1)["phase"] == "over"


def test_a_vacation_shows_in_the_text_and_does_not_seem_to_end_by_itself(world, turn):
    world.reply(turn, "vacation 14")
    for words in ("I'm back", "resume"):
        assert "reply “vacation off”" in world.reply(turn, words)[0].words
    world.reply(turn, "pass")
    assert "Anna: on vacation until" in world.last("ben", "turn").words


def test_a_german_hosts_guest_who_answers_in_english_is_written_to_in_english(world):
    (question,) = world.receive(written("neu ben@example.org", From="anna@example.org"))
    world.reply(question, "ja")
    invitation = world.last("ben", "invitation")
    assert invitation.link("mailto:").endswith("body=annehmen")  # Its own button changes nothing.
    world.reply(invitation, "accept")
    assert [mail["Content-Language"] for mail in (invitation, world.last("ben"))] == ["de", "en"]


def test_a_rematch_from_another_address_is_confirmed_first(world, over):
    (question,) = world.reply(over, "rematch", From="forwarded@example.org")
    assert "error" in world.game(2)
    assert kinds(world.reply(question, "yes"), "ben") == ["invitation"]


def test_a_running_game_has_no_rematch(world, turn):
    assert "finished game" in world.reply(turn, "rematch")[0].words


@pytest.mark.parametrize("subject", ["Rematch", "Invite"])
def test_everyday_subjects_are_no_commands(subject):
    assert subject_command(subject) is None


def test_a_mistyped_command_in_reply_to_a_receipt_is_called_unread(world, turn):
    (receipt,) = (mail for mail in world.reply(turn, "pass") if mail.kind == "receipt")
    (answer,) = world.reply(receipt, "vacaton 7")
    assert "No move or command was found" in answer.words


def test_stopping_mail_says_that_the_clocks_go_on(world, turn):
    assert "their clocks go on" in world.reply(turn, "stop")[0].words


def test_a_receipt_tells_a_second_clearing_from_the_one_that_was_answered(world, monkeypatch):
    world.player("anna", combined_mail=False)
    world.start("anna", "ben", position=position([305, 105]))
    rolls = iter([(5, 5, 3), (4, 4, 1), (1, 2, 3)])
    monkeypatch.setattr(advancing, "seeded", lambda _seed: lambda _number: next(rolls))
    world.play(1, "pass")
    world.reply(world.last("anna", "clear"), "keep")
    assert "Another clearing has followed" in world.last("anna", "receipt").words
    world.reply(world.last("anna", "clear"), "keep")
    assert "Another clearing" not in world.last("anna", "receipt").words
