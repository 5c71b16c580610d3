import json
import smtplib
import socket

import pytest

from harness.positions import position
from harness.post_office import PostOffice
from harness.programs import daemon, eventually
from harness.service import PBEM, Service, questions
from harness.world import written
from pbem.inbound.message.limits import MAX_BYTES, MAX_PARTS
from pbem.inbound.transport import listener
from pbem.services.mailroom import inbox
from tests.live.forked import SHORT_FOR_TWO, ForkingService

OURS = "stein@games.example.org"


@pytest.fixture
def database(sqlite):
    return sqlite


@pytest.fixture
def port(world):
    listening = socket.create_server(("127.0.0.1", 0))
    with listener.running(world.site, listening):
        yield listening.getsockname()[1]


def test_a_game_is_played_to_its_end_by_replies_alone(tmp_path):
    office = PostOffice()
    smtp = f"smtp://127.0.0.1:{office.port}"
    service = ForkingService(tmp_path, seed=SHORT_FOR_TWO, smtp_url=smtp, mail_only=1)
    with office.open(), service.serving():
        service.deliver(written("", From="anna@example.org", Subject="new ben@example.org"))
        for kind, word in (("confirm", "yes"), ("invitation", "accept")):
            found = eventually(lambda k=kind: [m for m in office.mails if m.kind == k], kind)
            service.deliver(found[0].reply(word))
        for mail in questions(office.mails):
            service.deliver(
                mail.reply("Hello,\n\n1\n\nSee you!" if "\n1. " in mail.text else "pass")
            )
        assert service.game()["winner"] in (0, 1)
    assert "refusal" not in {mail.kind for mail in office.mails}


@pytest.mark.parametrize(
    "address", ["x@example.com", "other@games.example.org", "stein@example.com"]
)
def test_it_never_relays(port, address):
    with smtplib.SMTP("127.0.0.1", port) as client, pytest.raises(smtplib.SMTPRecipientsRefused):
        client.sendmail("anna@example.org", [address], "Subject: help\n\n")


def test_lmtp_is_answered_for_each_recipient_and_the_envelope_carries_the_token(world, port):
    world.start("anna", "ben", position=position())
    turn = world.last("anna", "turn")
    with smtplib.LMTP("127.0.0.1", port) as client:
        client.sendmail(
            turn.to, [turn.reply_to, OURS], f"From: {turn.to}\n\npass\n-- \n{'long ' * 900}"
        )
        assert client.getreply()[0] == 250
    world.work()
    assert world.game(1)["waiting_for"] == [1]


def test_a_mail_past_a_limit_is_refused_for_good(port):
    parts = "Content-Type: multipart/mixed; boundary=b\n\n" + "--b\n\nx\n" * (MAX_PARTS + 1)
    with smtplib.SMTP("127.0.0.1", port) as client:
        with pytest.raises(smtplib.SMTPDataError, match=r"552.*parts"):
            client.sendmail("anna@example.org", [OURS], parts)
        assert client.mail("anna@example.org", [f"SIZE={MAX_BYTES + 1}"])[0] == 552


def test_a_mail_that_cannot_be_stored_is_not_acknowledged(port, monkeypatch):
    monkeypatch.setattr(inbox, "store", lambda *_: 1 / 0)
    with (
        smtplib.SMTP("127.0.0.1", port) as client,
        pytest.raises(smtplib.SMTPDataError, match="451"),
    ):
        client.sendmail("anna@example.org", [OURS], "Subject: help\n\n")


def test_the_listener_and_the_pipe_store_mail_for_a_later_serve(tmp_path):
    office = PostOffice()
    service = ForkingService(tmp_path, smtp_url=f"smtp://127.0.0.1:{office.port}")
    with daemon(
        [PBEM, "listen", "--port", service.mail_port], service.mail_port, env=service.environment
    ):
        service.deliver(written("", From="anna@example.org", Subject="help"))
    piped = (
        "From ben@example.org Mon Mar  1 12:00:00 2027\nFrom: ben@example.org\nSubject: help\n\n"
    )
    assert Service.run(service, "receive", input=piped).returncode == 0
    with office.open(), service.serving():
        eventually(lambda: len(office.mails) == 2, "both answers")
    assert sorted(mail.to for mail in office.mails) == ["anna@example.org", "ben@example.org"]


def test_the_pipe_tells_a_mail_server_whether_to_try_again(tmp_path):
    too_large = ForkingService(tmp_path).run("receive", input="Subject: x\n\n" + "x" * MAX_BYTES)
    assert (too_large.returncode, too_large.stderr) == (65, "The mail is larger than 25 MB.\n")
    unwritable = ForkingService(tmp_path, data_dir="/dev/null/x")
    assert unwritable.run("receive", input="Subject: help").returncode == 75


def test_inspect_mail_prints_a_line_a_file_and_changes_nothing(tmp_path):
    (tmp_path / "reply.eml").write_bytes(written("s – 214", From="anna@example.org").as_bytes())
    result = Service(tmp_path).run("inspect-mail", tmp_path / "absent.eml", tmp_path / "reply.eml")
    absent, reply = map(json.loads, result.stdout.splitlines())
    read = {"kind": "reply", "command": "S-110", "held": False}
    assert reply == {"file": str(tmp_path / "reply.eml"), **read}
    assert "No such file" in absent["error"] and result.returncode == 1
    assert not (tmp_path / "data").exists()
