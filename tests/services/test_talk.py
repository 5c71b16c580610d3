import pytest

from harness.positions import position
from harness.world import written
from pbem.inbound.reading import read_mail

LONG = "say I think that this is going to be a rather long evening for all of"
PROSE = "Please keep this away from the others: my position is quite dreadful"


@pytest.fixture
def turn(world):
    world.start("anna", "ben", "cleo", position=position([], [], []))
    return world.last("anna", "turn")


@pytest.mark.parametrize(
    ("typed", "command", "riders"),
    [
        (
            "Hi all,\nS-310\nsay Good luck! S-410 next.\nAnna, tel. 555 0100",
            "S-310",
            ["say Good luck! S-410 next."],
        ),
        ("Sag: Viel Glück\nAnna", "say Viel Glück", []),
        ("Sag mir bitte, wie das geht", None, []),
        ("pass\nSag Ben nichts davon", "pass", []),
        ("S-310, hold 5", "S-310", ["hold 5"]),
        ("S-310, hold 5, thanks", "S-310", ["hold 5"]),
        ("S-310. Hold 5. Thanks!", "S-310", ["hold 5"]),
        ("S-310 and then hold 5", "S-310", ["hold 5"]),
        ("S-310 (hold 5)", "S-310", ["hold 5"]),
        ("S-310 - bitte halten :)", "S-310", ["hold"]),
        ("S-310\nplease hold", "S-310", ["hold"]),
        ("S-310, hold five", "S-310", ["hold 5"]),
        ("S-310\nhold for the next 5 turns", "S-310", ["hold 5"]),
        ("S-310\nhalten für fünf Runden", "S-310", ["hold 5"]),
        ("S-310, hold 5 days", None, []),
        ("S-310\nhold 5x", None, []),
        ("S-310, hold5", None, []),
        ("pass – hold 5", "pass", ["hold 5"]),
        ("S-310 (hold 5), thanks", "S-310", ["hold 5"]),
        ("S-310 (hold 5)!", "S-310", ["hold 5"]),
        ("1\nHold 5. Cheers, Anna\nSay no to plastic", "1", ["hold 5"]),
        ("1\nThat is all. Cheers\nSay no to plastic", "1", []),
        ("1\nund dann halten", "1", ["hold"]),
        ("1\nsag:\nHallo in die Runde!", "1", ["say Hallo in die Runde!"]),
        ("1\nsay:\n\nBen, don't tell Anna about the party.", "1", []),
        ("1\nsag:\nLiebe Grüße\nOma", "1", []),
        ("1\nsay:\nNo wait, not that one", None, []),
        (f"S-210\n{LONG}\nthen 213 to 305", None, []),
        (f"{LONG[:-7]} us all\nlove mum", f"{LONG[:-7]} us all", []),
        ("S-210. Best move ever!\nsay: beat that", "S-210", ["say beat that"]),
        ("say:\nS-310", "S-310", []),
        ("1\nsay: Sent from my holiday!", "1", ["say Sent from my holiday!"]),
        ("sag: Ha! Von meinem Pott nie", "say Ha! Von meinem Pott nie", []),
        ("1\nSay what you like, this roll is awful.", "1", []),
        (f"{LONG}\nus, dear friends\nAnna", f"{LONG} us, dear friends", []),
        (f"{LONG}\ncheers anna", LONG, []),
        ("S-310, I hope the weather will hold", "S-310", []),
        ("S-310, hold on to your hat", "S-310", []),
        ("S-310\nHold? No, better not.", "S-310", []),
        ("not S-310 and hold", None, []),
        ("S-310. Say: good luck, hold on", "S-310", ["say good luck, hold on"]),
        ("2, hold, say: bye", "2", ["say bye", "hold"]),
        ("1. hold", None, []),
        ("1. say: hello", None, []),
        ("pass. If Mum asks, say: I am at Ben's", "pass", []),
        ("S-210. Cheers, Anna. Say: hi", "S-210", []),
        ("say: Nice one. I pass, hold on", "say Nice one. I pass, hold on", []),
        ("S-210\nsay: Pass, hold 5", "S-210", ["say Pass, hold 5"]),
        ("pass, hold 5?", None, []),
        ("1. S-210\n2. say: hi", "S-210", []),
        ("2\nhold 3", "2", ["hold 3"]),
        (f"{LONG}\nus, dear friends.\nAnna", f"{LONG} us, dear friends.", []),
        (f"{LONG}\nAnna", LONG, []),
        (f"{LONG}\nS-310 S-410", "S-310 S-410", [LONG]),
        (f"{LONG}\nAnna Schmidt", LONG, []),
        (f"pass\n\n{PROSE} but I must\nsay that Ben is a bore.", "pass", []),
        (f"pass\n\n{PROSE} and is not going to\nhold.", "pass", []),
        ("pass\n\nSag mal, kommt ihr am Sonntag?", "pass", []),
        ("pass\n\nBest,\nSage Miller", "pass", []),
        ("pass\n\nRegards\nAnna\nSay no to paper", "pass", []),
        ("keep\nhold off", "keep", ["hold 0"]),
        ("say hello\nS-31O", None, []),
        ("say bye\nresign", None, []),
        ("S-310\nSay hello to Mum\n\nBen", "S-310", []),
        ("2\nsag Mama liebe Grüße", "2", []),
        ("Say hello to Mum", None, []),
        ("pass\nSay: hello to Mum", "pass", ["say hello to Mum"]),
        ("pass\nSay Good luck", "pass", ["say Good luck"]),
        ("I must say this is fun", None, []),
        ("Hold on, I will think about it", None, []),
    ],
)
def test_only_what_is_marked_is_a_message(typed, command, riders):
    reading = read_mail(written(typed, From="anna@example.org", Subject="Re: Your move").as_bytes())
    assert (reading.command, list(map(str, reading.riders))) == (command, riders)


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
    refused = world.guest.post(turn.board, data={"move": "S-311", "say": "Look"})
    assert refused.status_code == 422 and 'value="Look"' in refused.text
    assert world.guest.post(turn.board, data={"move": "pass", "say": "x" * 501}).status_code == 422
    for _ in range(2):
        world.guest.post(turn.board, data={"move": "S-310", "say": "Look again"})
    assert world.last("ben", "turn").words.count("“Look") == 1


def test_a_muted_player_is_not_heard(world, turn):
    ben = world.browser("ben")
    ben.submit("/games/1/mute", muted="0")
    world.guest.post(turn.link("/orders/"), data={"say": "Boo"})
    world.browser("cleo").submit("/games/1/say", say="Hello")
    world.play(1, "pass")
    for text in (world.last("ben", "turn").words, ben.get("/games/1").text):
        assert "Hello" in text and "Boo" not in text


def test_notes_need_a_sign_in_and_are_private(world, turn):
    assert "Watch Venus" in world.browser("anna").submit("/games/1/notes", notes="Watch Venus").text
    pages = [
        world.guest.get(turn.board),
        world.guest.get(turn.link("/orders/")),
        world.browser("ben").get("/games/1"),
    ]
    assert not any("Watch Venus" in page.text for page in pages)
