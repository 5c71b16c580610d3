from contextlib import closing

import pytest
from sqlalchemy import select

from harness.positions import position
from harness.post_office import PostOffice, certified
from harness.world import written
from pbem.services.mailroom import claims, delivery
from pbem.services.mailroom.contents import turns
from pbem.services.operating import failures
from pbem.store.mails import Outgoing


@pytest.fixture
def office(world):
    office = PostOffice()
    world.with_settings(smtp_url=f"smtp://127.0.0.1:{office.port}")
    return office


def send(world):
    """Works the outbox off over SMTP, and returns the reasons of what is still waiting."""
    with closing(delivery.transport(world.site.settings)) as transport:
        while delivery.send_next(world.site, transport):
            pass
    with world.site.reading() as tx:
        return set(tx.db.scalars(select(Outgoing.reason).where(failures.FAILING)))


def bounce(mail, status="5.1.1", action="failed", to=None):
    report = f"Action: {action}\nStatus: {status}\nDiagnostic-Code: smtp; {status} user unknown\n\n"
    quote = "" if to else mail.text
    return written(
        report + quote,
        From="MAILER-DAEMON@example.org",
        To=to or mail.sender,
        Subject="Undelivered Mail",
    )


def test_mails_share_one_connection_and_an_outdated_turn_mail_is_dropped(world, office):
    world.start("anna", "ben", position=position())
    world.play(1, "pass")
    with office.open():
        send(world)
    assert [(m.kind, m.to[0]) for m in office.mails] == [
        ("start", "a"),
        ("start", "b"),
        ("turn", "b"),
    ]
    assert len(office.peers) == 1


def test_a_kept_connection_that_the_server_dropped_is_replaced(world, office):
    world.start("anna", "ben")
    with closing(delivery.transport(world.site.settings)) as transport:
        for _ in range(2):
            with office.open():
                delivery.send_next(world.site, transport)
    assert len(office.mails) == 2


@pytest.mark.parametrize("scheme", ["smtps", "smtp+starttls"])
@pytest.mark.filterwarnings("ignore:Session.login_data")
def test_tls_checks_the_certificate_and_a_refused_login_is_shown(
    world, office, scheme, tmp_path, monkeypatch
):
    context, authority = certified(tmp_path)
    tls = {"ssl_context": context} if scheme == "smtps" else {"tls_context": context}
    world.start("anna", "bot:easy", position=position())
    with office.open("s3/cret", auth_require_tls=scheme != "smtps", **tls):
        world.with_settings(smtp_url=f"{scheme}://me:wrong@127.0.0.1:{office.port}")
        assert "cannot be trusted" in send(world).pop()
        monkeypatch.setenv("SSL_CERT_FILE", authority)
        world.wait(hours=1)
        assert "refused the login" in send(world).pop()
        world.with_settings(smtp_url=f"{scheme}://me:s3%2Fcret@127.0.0.1:{office.port}")
        world.wait(hours=1)
        assert send(world) == set()
    assert [mail.kind for mail in office.mails] == ["start", "turn"]


def test_starttls_is_never_skipped(world, office):
    world.with_settings(smtp_url=f"smtp+starttls://127.0.0.1:{office.port}")
    world.start("anna", "ben")
    with office.open():
        assert "does not speak" in send(world).pop()
    assert office.mails == []


def test_a_retry_backs_off_for_days_and_keeps_its_message_id(world, office):
    world.start("anna", "bot:easy", position=position())
    assert "cannot be reached" in send(world).pop()
    office.at_data = "451 4.3.0 Try later"
    with office.open():
        send(world)
        assert office.offered == []
        world.wait(days=4)
        assert "451" in send(world).pop()
        office.at_data = None
        world.wait(hours=1)
        assert send(world) == set()
    ids = [mail["Message-ID"] for mail in office.offered]
    assert ids[:2] == ids[2:] and len(office.mails) == 2


@pytest.mark.parametrize(
    "answer",
    ["554 5.7.1 Relay access denied", "550 5.4.5 Daily quota exceeded", "452 4.2.2 Mailbox full"],
)
def test_the_operators_problems_are_retried_and_not_held_against_an_address(world, office, answer):
    world.start("anna", "bot:easy", position=position())
    office.at_rcpt = answer
    with office.open():
        assert answer in send(world).pop()
        office.at_rcpt = None
        world.wait(minutes=1)
        send(world)
    assert len(office.mails) == 2


def test_an_unknown_mailbox_stops_mail_and_the_table_sees_it(world, office):
    world.start("anna", "bot:easy", position=position())
    office.at_rcpt = "550 5.1.1 User unknown"
    with office.open():
        assert send(world) == set()
    world.start("anna", "ben", position=position())
    assert {mail.to for mail in world.work()} == {"ben@example.org"}
    assert "gets no mail" in world.browser("ben").get("/games/2").text
    assert "gets no mail" not in world.guest.get("/games/2").text

    anna = world.browser("anna")
    assert "keeps coming back" in anna.get("/").text
    anna.press("/settings", "Save", mail=True)
    assert [mail.kind for mail in world.work()] == ["turn", "turn"]


def test_only_repeated_final_bounces_of_our_own_mails_stop_an_address(world):
    world.start("anna", "ben", position=position())
    start, turn = world.last("anna", "start"), world.last("anna", "turn")
    ben = world.browser("ben")
    forged = f"stein+bounce-{'a' * 26}@games.example.org"
    for report in (
        bounce(start),
        bounce(start),
        bounce(turn, "4.4.1", "delayed"),
        bounce(turn, to=forged),
    ):
        assert world.receive(report) == []
    assert "gets no mail" not in ben.get("/games/1").text
    (told,) = world.receive(bounce(turn))
    assert (told.to, told.kind) == ("ben@example.org", "trouble")
    assert "gets no mail" in ben.get("/games/1").text
    assert world.game(1)["waiting_for"] == [0]


def test_bounces_that_lie_far_apart_stop_nothing(world):
    for _ in range(2):
        world.wait(days=31)
        world.start("anna", "ben")
        world.receive(bounce(world.last("anna", "start")))
    assert "gets no mail" not in world.browser("ben").get("/games/2").text


def test_the_host_hears_of_an_invitation_that_bounces_and_can_mend_it(world):
    world.browser("anna").press("/games/new", "Create the game", guests="bne@example.org")
    (told,) = world.receive(bounce(world.last("bne", "invitation")))
    assert told.to == "anna@example.org" and "come back" in told.subject
    (question,) = world.reply(told, "invite ben@example.org")
    assert "ben@example.org" in [mail.to for mail in world.reply(question, "yes")]


def test_one_complaint_stops_an_address(world):
    world.start("anna", "ben", position=position())
    report = written("", From="fbl@example.org", Subject="Abuse report")
    report.add_attachment(b"Feedback-Type: abuse\n", "message", "feedback-report", cte="7bit")
    report.add_attachment(world.last("anna", "turn").message)
    report.set_type("multipart/report")
    report.set_param("report-type", "feedback-report")
    assert world.receive(report) == []
    assert "reported as spam" in world.browser("anna").get("/").text


def test_a_mail_whose_sender_died_goes_out_within_a_minute(world):
    world.start("anna", "ben", position=position())
    claims.take(world.site)
    assert [(mail.to[0], mail.kind) for mail in world.work()] == [("b", "start")]
    assert [mail.kind for mail in world.after(seconds=40)] == ["turn", "start"]


def test_a_mail_that_cannot_be_written_holds_up_no_other(world, monkeypatch):
    world.start("anna", "ben", position=position())
    with monkeypatch.context() as broken:
        broken.setattr(turns.png, "board", lambda _scene: 1 / 0)
        world.start("cleo", "dan")
        assert [mail.kind for mail in world.work()] == ["start"] * 4
    world.wait(minutes=1)
    assert [mail.kind for mail in world.work()] == ["turn"] * 2
