import pytest

from harness.positions import position
from harness.world import written
from pbem.inbound.grammar.phrases import subject_command


@pytest.fixture
def database(sqlite):
    return sqlite


@pytest.fixture
def turn(world):
    world.start("anna", "ben", "cleo", title="Sunday", position=position([], [], []))
    return world.last("anna", "turn")


@pytest.mark.parametrize(
    ("typed", "kind"), [("help", "help"), ("Brett", "standing"), ("games", "games")]
)
def test_questions_are_answered_with_the_open_turn_at_hand(world, turn, typed, kind):
    (answer,) = world.reply(turn, typed)
    assert (answer.kind, answer.board) == (kind, turn.board)


def test_resigning_takes_a_second_reply_to_the_mail_that_asks(world, turn):
    (question,) = world.reply(turn, "resign", From="forwarded@example.org")
    assert question.to == "anna@example.org" and "resign from “Sunday”" in question.words
    world.reply(turn, "resign")
    world.reply(turn, "yes")
    assert "out" not in world.game(1)["position"]["players"][0]
    mails = world.reply(question, "Ja")
    assert world.game(1)["position"]["players"][0]["out"]
    assert {mail.kind for mail in mails} == {"turn", "notice", "table"}
    assert "already used" in world.reply(question, "yes")[0].words


def test_a_confirmation_expires(world, turn):
    (question,) = world.reply(turn, "aufgeben")
    world.wait(days=4)
    assert "expired" in world.reply(question, "yes")[0].words
    assert world.game(1)["waiting_for"] == [0]


def test_a_stranger_sets_a_game_up_by_mail_alone(world):
    first = written(
        "",
        From="Jörg <joerg@example.org>",
        Subject="neu ben@example.org cleo@example.org dan@example.org",
    )
    (question,) = world.receive(first)
    assert "Willst du eine Partie mit ben@example.org" in question.words
    assert "error" in world.game(1)
    world.reply(question, "ja", From="Jörg <joerg@example.org>")
    world.reply(world.last("ben", "invitation"), "accept", From="Ben Adler <ben@example.org>")
    declined, to_host = world.reply(world.last("cleo", "invitation"), "ablehnen")
    assert "abgelehnt" in declined.subject and "cleo@example.org hat abgelehnt" in to_host.subject
    world.reply(world.last("joerg", "table"), "starten")
    assert (world.game(1)["phase"], world.game(1)["names"]) == ("move", ["Jörg", "Ben Adler"])
    world.reply(world.last("dan", "invitation"), "yes")
    assert world.game(1)["names"][2] == "Dan"


def test_new_needs_somebody_to_play(world, turn):
    assert "Please name whom" in world.reply(turn, "new")[0].words
    assert "no computer player “genius”" in world.reply(turn, "new bot:genius")[0].words


def test_settings_change_at_once_for_the_owner_and_after_a_yes_for_others(world, turn):
    (notice,) = world.reply(turn, "language de")
    assert "Deine Sprache ist jetzt Deutsch." in notice.words
    (question,) = world.reply(turn, "language en", From="forwarded@example.org")
    assert (question.kind, question["Content-Language"]) == ("confirm", "de")
    assert "now English" in world.reply(question, "yes")[0].words


def test_revoking_also_ends_the_reply_addresses_of_mails_that_ask_nothing(world, turn):
    start = world.last("anna", "start")
    world.browser("anna").press("/settings", "Revoke my links")
    assert [mail.kind for mail in world.reply(start, "language de")] == ["confirm"]


def test_receipts_can_be_switched_off(world, turn):
    world.reply(turn, "receipts off")
    assert [mail.to for mail in world.reply(turn, "pass")] == ["ben@example.org"]


def test_mail_can_be_stopped_and_switched_on_again(world, turn):
    start = world.last("ben", "start")
    (notice,) = world.reply(start, "stop")
    world.play(1, "pass")
    assert world.work() == []
    assert [mail.kind for mail in world.reply(notice, "mail on")] == ["notice", "turn"]


def test_strangers_get_help_but_spam_gets_nothing(world):
    assert world.receive(written("Buy now", From="spam@example.com", Subject="Offer")) == []
    (answer,) = world.receive(written("", From="new@example.org", Subject="Hilfe"))
    assert (answer.kind, answer.to, answer["Content-Language"]) == ("help", "new@example.org", "de")


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("Ja, gerne!", "The game begins"),
        ("Yes, count me in!", "The game begins"),
        ("No thanks", "declined"),
        ("no", "declined"),
    ],
)
def test_an_invitation_is_answered_in_everyday_words(world, typed, says):
    world.player("ben", confirmed=True)
    world.browser("anna").press("/games/new", "Create the game", guests="ben@example.org")
    assert says in "".join(mail.subject for mail in world.reply(world.last("ben"), typed))


def test_a_no_withdraws_what_was_to_be_confirmed(world, turn):
    (question,) = world.reply(turn, "I want to resign")
    assert "Nothing was changed." in world.reply(question, "Nein")[0].words
    assert "already used" in world.reply(question, "yes")[0].words


def test_who_refused_invitations_and_then_accepts_gets_the_games_mail(world):
    world.browser("anna").press("/games/new", "Create the game", guests="ben@example.org")
    invitation = world.last("ben")
    world.guest.post(invitation.link("/unsubscribe/"))
    assert ("ben@example.org", "start") in {
        (m.to, m.kind) for m in world.reply(invitation, "accept")
    }


def test_mail_on_also_undoes_no_notifications(world, turn):
    world.player("ben", notify="never")
    world.reply(world.last("ben", "start"), "mail on")
    world.play(1, "pass")
    assert world.last("ben").kind == "turn"


def test_the_name_of_a_language_is_no_subject_command(world):
    assert world.receive(written("Page 12", From="teacher@example.org", Subject="Deutsch")) == []
    assert (
        subject_command("Deutsch") is None and str(subject_command("Sprache de")) == "language de"
    )
