"""Moves that are shown back before they are played."""

from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

import pytest
from lxml import html

from harness.positions import position
from harness.world import written
from pbem.inbound.transport import intake
from pbem.search.computer import Level
from pbem.services.base import limits
from pbem.services.games import log
from pbem.services.operating import sweep
from pbem.services.play import seating

CHAT = "S-310\n\nWhat a roll that was last week."


@pytest.fixture
def turn(world):
    world.start("anna", "ben", position=position([204], [205]))
    return world.last("anna", "turn")


@pytest.fixture
def held(world, turn):
    (mail,) = world.reply(turn, CHAT)
    assert mail.kind == "held"
    return mail


def fields(world):
    return world.game(1)["position"]["players"][0]["fields"]


def kinds(mails, name="anna"):
    return [mail.kind for mail in mails if mail.to == f"{name}@example.org"]


def test_a_held_move_is_shown_and_played_after_an_hour(world, turn, held):
    assert "S-310" in held.subject and "13:00" in held.words
    assert held.links("?move=") == [f"{turn.board}?move=S-310"]
    assert world.after(minutes=59) == [] and fields(world) == [204]
    assert kinds(world.after(minutes=1)) == ["receipt"]
    assert fields(world) == [204, 310] and world.game(1)["waiting_for"] == [1]


def test_a_held_move_is_played_at_the_deadline_if_that_is_sooner(world, turn):
    world.after(hours=71, minutes=40)
    (held,) = world.reply(turn, CHAT)
    assert "Thursday 4 March, 12:00" in held.words
    world.after(minutes=21)
    assert fields(world) == [204, 310]
    assert "ran out of time" not in world.last("ben", "turn").words


@pytest.mark.parametrize("typed", ["yes", "Ja, bitte!", "OK", "S-310"])
def test_yes_plays_it_now(world, turn, held, typed):
    assert kinds(world.reply(held, typed)) == ["receipt"]
    assert fields(world) == [204, 310]


def test_yes_and_cancel_may_also_answer_the_turn_mail(world, turn, held):
    world.reply(turn, "cancel")
    world.reply(turn, "S-410\nNice weather.")
    world.reply(turn, "yes")
    assert fields(world) == [204, 410]


@pytest.mark.parametrize("typed", ["cancel", "No!", "abbrechen", "Stop!", "Stop, wrong move"])
def test_cancel_withdraws_it_and_stops_no_mail(world, held, typed):
    (answer,) = world.reply(held, typed)
    assert "withdrawn" in answer.words
    assert world.after(hours=2) == [] and fields(world) == [204]
    assert kinds(world.after(days=2)) == ["reminder"]


@pytest.mark.parametrize(
    ("typed", "played"),
    [("S-410", [410]), ("S-410\nThat is better.", [410]), ("S-410?", []), ("S-411", [])],
)
def test_another_move_withdraws_it(world, held, typed, played):
    world.reply(held, typed)
    world.after(hours=2)
    assert fields(world) == [204, *played]


@pytest.mark.parametrize("typed", ["Das war der Hund.", "help", "yes, but not yet"])
def test_words_that_may_be_a_protest_make_it_wait_for_a_yes(world, held, typed):
    asked = world.reply(held, typed)[-1]
    world.after(hours=2)
    assert (asked.kind, fields(world)) == ("asked", [204])
    world.reply(asked, "yes")
    assert fields(world) == [204, 310]


def test_thanks_and_table_talk_leave_it_held(world, held):
    assert world.reply(held, "Thanks!") == []
    world.reply(held, "say: Your turn soon")
    world.after(hours=1)
    assert fields(world) == [204, 310]


def test_it_is_never_played_once_the_decision_was_made_otherwise(world, held):
    world.play(1, "pass")
    world.play(1, "pass")
    before = world.game(1)
    world.after(hours=2)
    assert "made already" in world.reply(held, "yes")[0].words
    assert world.game(1) == before


def test_a_cancel_that_came_in_time_wins_even_unread(world, held):
    world.wait(minutes=50)
    intake.accept(world.site, held.reply("cancel").as_bytes())
    world.wait(minutes=20)
    sweep.sweep(world.site)
    world.after(minutes=1)
    assert fields(world) == [204]


def test_an_outage_does_not_use_up_the_hour(world, held):
    world.after(minutes=20)
    world.now += timedelta(hours=5)
    sweep.sweep(world.site)
    world.after(minutes=39)
    assert fields(world) == [204]
    world.after(minutes=1)
    assert fields(world) == [204, 310]


def test_the_hour_counts_from_when_the_answer_has_left(world, turn):
    intake.accept(world.site, turn.reply(CHAT).as_bytes())
    intake.handle_next(world.site)
    world.wait(hours=3)
    sweep.sweep(world.site)
    assert "16:00" in world.last("anna", "held").words
    world.after(minutes=59)
    assert fields(world) == [204]
    world.after(minutes=1)
    assert fields(world) == [204, 310]


def test_a_move_is_not_held_if_its_writer_cannot_be_told(world, turn):
    for _ in range(limits.ANSWERS_TO_TOKEN.most):
        world.reply(turn, "nonsense")
    assert world.reply(turn, CHAT) == []
    world.after(hours=2)
    assert fields(world) == [204]


def test_revoking_the_links_withdraws_it_and_ends_its_reply_address(world, held):
    world.browser("anna").press("/settings", "Revoke my links")
    world.reply(held, "S-410", From="thief@example.org")
    world.after(hours=2)
    assert fields(world) == [204]


def test_a_held_move_that_has_become_illegal_is_refused(world):
    world.start("anna", "ben", "cleo", position=position([204], [205], []))
    world.reply(world.last("anna", "turn"), "204-205x206\nTake that!")
    assert world.last("anna").kind == "held"
    (question,) = world.reply(world.last("ben", "start"), "resign")
    world.reply(question, "yes")
    assert kinds(world.after(hours=1)) == ["refusal"]
    assert (fields(world), world.game(1)["waiting_for"]) == ([204], [0])


def test_handing_the_seat_to_the_computer_withdraws_it(world, held):
    with world.site.writing() as tx:
        game = log.lock(tx, 1)
        seating.hand_over(tx, game.seats[0], Level.EASY)
        seating.hand_over(tx, game.seats[0], None)
    world.after(hours=2)
    assert fields(world) == [204]


def test_an_asked_move_is_played_only_on_yes(world, turn):
    (asked,) = world.reply(turn, "My move today is S-310")
    assert asked.kind == "asked"
    world.after(hours=5)
    assert fields(world) == [204]
    world.reply(asked, "ja")
    assert fields(world) == [204, 310]


def test_an_asked_move_is_not_played_at_the_deadline(world, turn):
    world.reply(turn, "Do not play the following move.\nS-310")
    world.after(days=3, minutes=1)
    assert (fields(world), world.game(1)["waiting_for"]) == ([204], [1])


def test_a_yes_never_plays_another_move_than_its_mail_has_shown(world, turn):
    (first,) = world.reply(turn, "S-310?")
    world.reply(turn, "S-410?")
    (again,) = world.reply(first, "yes")
    assert (again.kind, fields(world)) == ("asked", [204])
    world.reply(again, "yes")
    assert fields(world) == [204, 310]


def test_a_yes_with_other_words_is_held(world, turn):
    (asked,) = world.reply(turn, "S-310?")
    assert kinds(world.reply(asked, "Yes\nThe weather is fine.")) == ["held"]


def test_a_suggestion_in_words_is_asked_back(world, turn):
    (asked,) = world.reply(turn, "Ich nehme den ersten Vorschlag.")
    assert (asked.kind, asked.first_move) == ("asked", turn.first_move)


def test_the_button_plays_it_with_what_went_with_it(world, turn):
    (held,) = world.reply(turn, f"{CHAT}\nsay: Catch me\nhold 3")
    assert "“Catch me”" in held.words and "hold for 3 turns" in held.words
    assert "S-310" in world.guest.get(held.link("?move=")).text and fields(world) == [204]
    world.guest.post(held.board, data={"move": "S-310"})
    told = world.last("ben", "turn").words
    assert "Catch me" in told and "last week" not in told


def test_without_a_site_the_button_is_a_reply(world, turn):
    world.with_settings(mail_only=True)
    (asked,) = world.reply(turn, "S-310?")
    button = urlsplit(asked.link("mailto:"))
    world.receive(written(parse_qs(button.query)["body"][0], From=asked.to, To=button.path))
    assert fields(world) == [204, 310]


def test_an_illegal_move_is_refused_at_once_and_not_held(world, turn):
    (refusal,) = world.reply(turn, "204-207\nWhat a roll.")
    assert refusal.kind == "refusal" and "in the way" in refusal.words


@pytest.mark.parametrize(
    ("typed", "nearest"),
    [
        ("S-31O", "S-310"),
        ("S310, then 313", "S-310 310-313"),
        ("start to 310", "S-310"),
        ("S-310 S-999", "S-310"),
        ("S-311 311-314", "S-310 310-313"),
    ],
)
def test_a_refusal_offers_the_nearest_legal_reading(world, turn, typed, nearest):
    (refusal,) = world.reply(turn, typed)
    assert (refusal.kind, refusal.first_move) == ("refusal", nearest)
    assert kinds(world.reply(turn, "yes")) == ["asked"]  # That mail has not shown it.
    world.reply(refusal, "yes")
    assert world.last("anna", "receipt").subject.startswith(f"Played: {nearest} ")


def test_of_two_moves_each_is_offered(world, turn):
    (refusal,) = world.reply(turn, "S-310 or S-410")
    assert [link[-5:] for link in refusal.links("?move=")] == ["S-310", "S-410"]


@pytest.mark.parametrize("move", ["", "S-310\n", "S-310, later\n"])
@pytest.mark.parametrize("decided", [False, True])
def test_other_words_can_be_passed_on_to_the_table(world, turn, move, decided):
    if decided:
        world.play(1, "pass")
    (answer,) = world.reply(turn, f"Hi all,\n{move}Who is coming on Sunday?\nAnna")
    (offer,) = html.fromstring(answer.part("html")).xpath("//a[.='Pass them on']/@href")
    body = parse_qs(urlsplit(offer).query)["body"][0]
    assert body == "say: Who is coming on Sunday?" and body in answer.text
    assert "Sunday" not in world.browser("ben").get("/games/1").text
    world.receive(written(body, From=answer.to, To=urlsplit(offer).path))
    assert "Who is coming on Sunday?" in world.browser("ben").get("/games/1").text


def test_nothing_is_offered_for_a_table_of_computers(world):
    world.start("anna", "bot:easy", position=position())
    assert "table" not in world.reply(world.last("anna", "turn"), CHAT)[0].words


def test_a_clearing_is_held_too_and_its_receipt_speaks_german(world):
    world.player("anna", language="de", confirmed=True)
    world.start("anna", "ben", position=position([305, 336]), then=(5, 5, 3))
    world.play(1, "pass")
    (held,) = world.reply(world.last("anna", "clear"), "bleiben\nDas war knapp.")
    world.after(hours=1)
    for mail in held, world.last("anna", "receipt"):
        assert "bleiben" in mail.subject and "keep" not in mail.subject + mail.text.replace(
            "=keep", ""
        )


@pytest.mark.parametrize(("answer", "seats"), [("ja", 2), ("nein", 1)])
def test_a_sentence_in_answer_to_an_invitation_is_asked_back(world, answer, seats):
    world.browser("anna").press(
        "/games/new", "Create the game", guests="ben@example.org cleo@example.org"
    )
    (question,) = world.reply(world.last("ben", "invitation"), "Ja gerne, das klingt lustig!")
    assert (question.kind, world.game(1)["names"]) == ("confirm", ["Anna"])
    assert kinds(world.reply(question, answer), "ben") == ["notice"]
    assert len(world.game(1)["names"]) == seats


def test_a_doubtful_yes_confirms_nothing(world, turn):
    (question,) = world.reply(turn, "resign")
    (refusal,) = world.reply(question, "yes\nbut not before Monday")
    assert "reply “yes” or “no”" in refusal.words and world.game(1)["phase"] == "move"


def test_a_setting_may_go_with_a_move(world, turn):
    assert kinds(world.reply(turn, "S-310\nvacation 7")) == ["receipt", "notice"]
