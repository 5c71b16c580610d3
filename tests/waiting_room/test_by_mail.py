import pytest

from harness import club
from harness.positions import position
from harness.world import written
from pbem.services.waiting_room.wishes import Wish
from tests.waiting_room.helpers import enter, member, tables, waiting


@pytest.fixture
def database(sqlite):
    return sqlite


def write(world, name, text, subject="Hello"):
    return world.receive(
        written(text, From=f"{name.title()} <{name}@example.org>", Subject=subject)
    )


def ask(world, name, text, subject="Hello", yes="yes"):
    """Writes a new mail, and confirms it."""
    (question,) = write(world, name, text, subject)
    assert question.kind == "confirm" and not waiting(world, name)
    return world.reply(question, yes)


def test_two_strangers_get_a_game_on_a_site_without_pages(world):
    world.with_settings(mail_only=True)
    (told,) = ask(world, "anna", "", subject="play")
    for words in (
        "2 players, 3 days a move",
        "Tuesday 2 March",
        "Monday 8 March",
        "reply “stop waiting”",
    ):
        assert words in told.words
    assert not told.links("http")
    mails = ask(world, "ben", "spielen", yes="ja")
    assert tables(world) == [["anna", "ben"]] and "notice" not in {each.kind for each in mails}
    assert "comes from the waiting room" in world.last("anna", "start").words
    assert "kommt aus dem Warteraum" in world.last("ben", "start").words


def test_a_reply_changes_only_what_it_names(world):
    (told,) = ask(world, "anna", "play 4")
    for words, wish in [
        ("play fast with computers", Wish(4, 24, True)),
        ("play 3", Wish(3, 24, True)),
        ("play without computers, 7 days a move", Wish(3, 168)),
    ]:
        (told,) = world.reply(told, words)
        assert waiting(world, "anna").wish == wish and told.kind == "room"
    assert "You are waiting for a game: 3 players" in world.reply(told, "games")[0].words


def test_programs_are_allowed_by_mail(world):
    member(world, "robot", program=True)
    enter(world, "robot")
    (told,) = ask(world, "anna", "play")
    world.reply(told, "play with programs")
    assert len(tables(world)) == 1


@pytest.mark.parametrize(
    "words", ["leave", "verlassen", "cancel", "stop waiting", "nicht mehr warten"]
)
def test_a_reply_leaves_the_room(world, words):
    (told,) = ask(world, "anna", "play")
    (left,) = world.reply(told, words)
    assert left.subject == "You have left the waiting room" and not waiting(world, "anna")
    assert "You are not in the waiting room" in world.reply(left, "stop waiting")[0].words


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("play 7", "two to six"),
        ("play 5 days a move", "1, 3 or 7 days"),
        ("play with Ben", "new ben@example.org"),
        ("play fast slow", "play 3 fast with computers"),
    ],
)
def test_what_cannot_be_had_is_refused_and_the_wait_goes_on(world, words, reason):
    (told,) = ask(world, "anna", "play 3")
    (refusal,) = world.reply(told, words)
    assert refusal.kind == "refusal" and reason in refusal.words
    assert waiting(world, "anna").wish == Wish(3)


def test_a_stranger_is_answered_only_for_a_clear_wish_and_where_strangers_may_come(world):
    assert not write(world, "spam", "Play now and win big")
    world.with_settings(invite_only=True)
    assert not write(world, "anna", "play")


def test_the_expiry_mail_offers_the_wish_again_and_what_others_want(world):
    enter(world, "anna", size=3)
    world.wait(days=1)
    enter(world, "ben", move_hours=24)
    (expired,) = world.after(days=6)
    offered = [link.partition("body=")[2].replace("%20", " ") for link in expired.links("mailto:")]
    assert offered == ["play 3 normal", "play 3 normal with computers", "play 2 fast"]
    world.reply(expired, offered[2])
    assert tables(world) == [["ben", "anna"]]


@pytest.fixture
def turn(world):
    world.start("anna", "ben", position=position())
    return world.last("anna", "turn")


def test_play_with_a_number_still_chooses_a_suggestion(world, turn):
    assert "receipt" in {mail.kind for mail in world.reply(turn, "play 2")}
    assert [mail.kind for mail in world.reply(turn, "play 2")] == ["standing"]
    assert not waiting(world, "anna")


def test_while_a_move_is_due_a_wish_is_asked_back(world, turn):
    for (question,) in world.reply(turn, "play"), write(world, "anna", "play 2"):
        assert question.kind == "confirm" and "If you meant a move" in question.words
    assert not waiting(world, "anna")
    (told,) = world.reply(question, "yes")
    world.reply(told, "play 3")
    assert waiting(world, "anna").wish == Wish(3)


def test_stop_waiting_still_withdraws_a_held_move(world, turn):
    enter(world, "anna")
    (held,) = world.reply(turn, "pass\nThe weather is fine.")
    assert "withdrawn" in world.reply(held, "stop waiting")[0].words and waiting(world, "anna")


def test_leave_in_a_running_game_is_asked_back(world, turn):
    enter(world, "anna")
    (question,) = world.reply(turn, "leave")
    assert "leave the waiting room? Your games go on" in question.words and waiting(world, "anna")


def test_leave_in_reply_to_a_tournament_means_the_tournament(world):
    club.organise(world, [*club.names(3), "anna"], quiet=False)
    enter(world, "anna")
    assert "count as lost" in world.reply(world.last("anna", "round"), "leave")[0].words
    assert waiting(world, "anna")
    world.reply(world.last("anna", "round"), "stop waiting")
    assert not waiting(world, "anna")


def test_to_an_invitation_it_still_means_that_game(world):
    world.browser("anna").press("/games/new", guests="ben@example.org")
    (question,) = world.reply(world.last("ben", "invitation"), "Ich möchte mitspielen")
    world.reply(question, "ja")
    assert world.game(1)["phase"] != "open" and not waiting(world, "ben")
