import pytest

from harness.positions import position


@pytest.fixture
def turn(world):
    world.start("anna", "ben", "cleo", position=position([], [], []))
    return world.last("anna", "turn")


def test_a_message_reaches_the_page_and_each_of_the_others_next_mail_once(world, turn):
    world.reply(turn, "pass\nsay <b>Ha!</b>\n\nAnna Secret, Main Street")
    mail = world.last("ben", "turn")
    assert "Anna: “<b>Ha!</b>”" in mail.words and "<b>Ha" not in mail.part("html")
    page = world.browser("cleo").get("/games/1").text
    assert "&lt;b&gt;Ha!" in page and "Secret" not in page + mail.text
    assert "Ha!" not in world.browser("otto").get("/games/1").text
    for _ in range(3):
        world.play(1, "pass")
        world.work()
    assert [mail.to[0] for mail in world.sent if "Ha!" in mail.text and mail.kind == "turn"] == [
        "b",
        "c",
    ]


def test_a_message_goes_with_a_move_from_the_page_or_not_at_all(world, turn):
    refused = world.browser().press(turn.board, "Show the result", move="S-311", say="Look")
    assert 'id="refusal"' in refused.text and 'value="Look"' in refused.text
    assert world.guest.post(turn.board, data={"move": "pass", "say": "x" * 501}).status_code == 422
    for _ in range(2):
        world.guest.post(turn.board, data={"move": "S-310", "say": "Look again"})
    assert world.last("ben", "turn").words.count("“Look") == 1


def test_a_muted_player_is_not_heard(world, turn):
    ben = world.browser("ben")
    ben.press("/games/1", "Save", muted="0")
    world.browser().press(turn.link("/orders/"), "Send", say="Boo")
    world.browser("cleo").press("/games/1", "Send", say="Hello")
    world.play(1, "pass")
    for text in (world.last("ben", "turn").words, ben.get("/games/1").text):
        assert "Hello" in text and "Boo" not in text


def test_notes_need_a_sign_in_and_are_private(world, turn):
    anna = world.browser("anna")
    anna.press("/games/1/notes", notes="Watch Venus")
    assert "Watch Venus" in anna.get("/games/1/notes").text
    pages = [
        world.guest.get(turn.board),
        world.guest.get(turn.link("/orders/")),
        world.browser("ben").get("/games/1/notes"),
    ]
    assert not any("Watch Venus" in page.text for page in pages)
