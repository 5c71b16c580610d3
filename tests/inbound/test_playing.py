import re

import pytest

from harness.positions import position
from harness.world import written
from pbem.inbound.handlers import dispatch
from pbem.inbound.transport import intake
from pbem.services.base import limits
from tests.inbound import samples
from tests.suggesting import suggest_plans


@pytest.fixture
def turn(world):
    world.start("anna", "ben", position=position([204], [205]))
    return world.last("anna", "turn")


def fields(world):
    return world.game(1)["position"]["players"][0]["fields"]


def to_anna(mails):
    (mail,) = [mail for mail in mails if mail.to == "anna@example.org"]
    return mail


def test_a_reply_plays_and_gets_a_receipt_in_its_thread(world, turn):
    reply = turn.reply("Hi Ben,\n\nS-310\n\nSent from my iPhone")
    receipt = to_anna(world.receive(reply))
    assert fields(world) == [204, 310]
    assert (receipt.kind, receipt["Auto-Submitted"]) == ("receipt", "auto-replied")
    assert receipt["In-Reply-To"] == reply["Message-ID"]
    assert receipt["References"].split() == [turn["Message-ID"], reply["Message-ID"]]
    assert "You moved a piece to the ways of Earth (3)." in receipt.words


@pytest.mark.parametrize("shown", [False, True], ids=["as sent", "styles stripped"])
@pytest.mark.parametrize("above", ["<hr>From: Stein &lt;a@b.c&gt;<br>Sent: Monday<br>", "<br>"])
def test_our_own_html_is_never_read_as_typed(world, turn, above, shown):
    """Not even its preview line, which stands hidden above the masthead."""
    ours = re.sub(r'style="[^"]*"', "", turn.part("html")) if shown else turn.part("html")
    silent = samples.reply(f"{above}{ours}", Content_Type="text/html")
    moved = samples.reply(f"S-310{above}{ours}", Content_Type="text/html")
    assert (silent.command, silent.proposed) == (None, None)
    assert (moved.command, moved.words) == ("S-310", "")


def test_a_number_plays_that_suggestion_of_the_mail(world):
    suggest_plans(world, world.start("anna", "ben", position=position([204], [205])))
    turn = world.last("anna", "turn")
    receipt = to_anna(world.reply(turn, "2"))
    assert turn.links("?move=")[1].endswith(
        "=" + "+".join(receipt.subject.split(" · ")[0].split()[1:])
    )


def test_a_pasted_link_plays_its_own_decision_and_no_other(world, turn):
    unknown = f"http://localhost/m/{'a' * 26}?move=S-310"
    assert "not known" in to_anna(world.reply(turn, unknown)).words
    world.receive(written(f"{turn.board}?move=S-410", From="anna@example.org", Subject="Mine"))
    assert fields(world) == [204, 410]


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("S-310 204-207", "Step 2, 204-207: Ben's piece on 205 is in the way."),
        ("S-310 S-31O", "is not a step"),
        ("S-310\n\npass", "more than one"),
        ("I will pass by at 2 tomorrow.", "No move or command was found"),
        ("No idea what to do.", "No move or command was found"),
        ("9", "There is no suggestion 9."),
        ("", "nothing but the quote"),
    ],
)
def test_a_refusal_quotes_says_why_and_can_be_replied_to(world, turn, typed, says):
    (refusal,) = world.reply(turn, typed)
    assert refusal.kind == "refusal" and says in refusal.words
    assert typed.partition("\n")[0] in refusal.text
    assert (fields(world), refusal.board) == ([204], turn.board)
    world.reply(refusal, "S-310")
    assert fields(world) == [204, 310]


def test_a_mail_delivered_twice_counts_once(world, turn):
    reply = turn.reply("nonsense")
    assert len(world.receive(reply)) == 1
    again = b"Received: from elsewhere\n" + reply.as_bytes().replace(b"\r\n", b"\n")
    intake.accept(world.site, again)
    assert world.work() == []


@pytest.mark.parametrize("second", ["S-310", "pass", "Did that work?"])
def test_a_late_or_repeated_reply_is_told_where_the_game_stands(world, turn, second):
    world.reply(turn, "S-310")
    before = world.game(1)
    (answer,) = world.reply(turn, second)
    assert answer.kind == "standing"
    assert "made already" in answer.words and "It is Ben's move." in answer.words
    assert world.game(1) == before


def test_a_stale_reply_never_plays_the_next_turn(world, turn):
    world.reply(turn, "pass")
    world.play(1, "pass")
    decision = world.game(1)["decision"]
    (answer,) = world.reply(turn, "pass")
    assert world.game(1)["decision"] == decision == int(answer["X-PBEM-Decision"])


@pytest.mark.parametrize("kept", ["To", "In_Reply_To", "References", "Subject"])
def test_the_token_is_found_wherever_it_survives_and_is_the_authority(world, turn, kept):
    places = {
        "To": turn.reply_to.upper(),
        "In_Reply_To": turn["Message-ID"],
        "References": turn["Message-ID"],
        "Subject": f"Aw: Dein Zug [{turn.board[-26:]}]",
    }
    mails = world.receive(written("S-310", From="alias@example.com", **{kept: places[kept]}))
    assert fields(world) == [204, 310]
    assert {mail.to for mail in mails} == {"anna@example.org", "ben@example.org"}


def test_a_move_without_a_token_changes_nothing_until_it_is_confirmed(world, turn):
    (answer,) = world.receive(written("S-310", From="anna@example.org", Subject="My move"))
    assert fields(world) == [204]
    world.reply(answer, "S-310")
    assert fields(world) == [204, 310]


def test_the_id_in_a_bounce_address_cannot_play(world, turn):
    key = turn["X-PBEM-Mail"]
    world.receive(written("S-310", From="anna@example.org", To=f"stein+{key}@games.example.org"))
    assert fields(world) == [204]


@pytest.mark.parametrize(
    "header",
    [{"Auto_Submitted": "auto-replied"}, {"X_Apple_Action": "VACATION"}, {"Precedence": "bulk"}],
)
def test_automatic_mail_plays_nothing_and_gets_no_answer(world, turn, header):
    assert world.reply(turn, "pass", **header) == []
    assert world.game(1)["waiting_for"] == [0]


@pytest.mark.parametrize("kind", ["turn", "start"])
def test_a_looping_responder_runs_out_of_answers_but_the_turn_stays_open(world, turn, kind):
    mails, rounds = [world.last("anna", kind)], 0
    while mails:
        rounds += 1
        mails = world.reply(mails[0], "I am away", From=f"robot{rounds}@example.org")
        assert rounds <= limits.ANSWERS_TO_TOKEN.most + 1
    world.reply(turn, "S-310")
    assert fields(world) == [204, 310]


def test_a_clearing_is_answered_by_reply(world):
    world.start("anna", "ben", position=position([305, 336], [310]), then=(5, 5, 3))
    world.play(1, "pass")
    world.reply(world.last("anna", "clear"), "heim 336")
    world.reply(world.last("ben", "clear"), "2")
    assert [player["fields"] for player in world.game(1)["position"]["players"]] == [[305], []]


def test_a_mail_that_crashes_blocks_no_other_and_is_given_up(world, turn, monkeypatch):
    act, attempts = dispatch.act, []

    def fragile(tx, reading):
        if reading.typed == "poison":
            attempts.append(reading)
            raise RuntimeError
        return act(tx, reading)

    monkeypatch.setattr(dispatch, "act", fragile)
    intake.accept(world.site, turn.reply("poison").as_bytes())
    world.reply(turn, "S-310")
    assert fields(world) == [204, 310]
    for _ in range(10):
        world.wait(minutes=1)
        world.work()
    assert len(attempts) == 4
    for _ in range(10):
        world.wait(hours=3)
        world.work()
    assert len(attempts) == intake.MOST_ATTEMPTS


def test_broken_mail_is_stored_and_survived(world, turn):
    head = f"To: {turn.reply_to}\nFrom: \xff <\x00>\nMessage-ID: <a\x00b@c>\n".encode("latin-1")
    intake.accept(
        world.site, head + b"Content-Type: text/plain; charset=x-none\n\nno\x00\xff\xfe move"
    )
    intake.accept(
        world.site, head + b"Content-Type: multipart/mixed\n\n--\x00", "a\x00@b", ["\x00"]
    )
    assert [mail.kind for mail in world.work()] == ["refusal", "refusal"]
