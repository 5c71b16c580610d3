import smtplib

from harness.post_office import PostOffice
from harness.programs import eventually, free_port
from harness.service import Service, Visitor, questions
from tests.live import mail_servers
from tests.live.forked import ForkingService


def test_mail_passes_through_postfix_both_ways_and_its_bounces_count(tmp_path):
    office, port = PostOffice(), free_port()
    service = ForkingService(tmp_path, smtp_url=f"smtp://127.0.0.1:{port}")
    postfix = mail_servers.postfix(port, service.mail_port, office.port)
    with office.open(), postfix, service.serving():
        service.new_game("anna@example.org", "bot:easy")
        turn = next(questions(office.mails))
        with smtplib.SMTP("127.0.0.1", port) as client:
            client.send_message(turn.reply("ich verzichte"))
        (answer,) = eventually(lambda: [m for m in office.mails if m["In-Reply-To"]], "a receipt")
        assert "Your move is played" in answer.text and "Postfix" in answer["Received"]

        doctor = Service.run(service, "doctor")  # The plain way, for once.
        assert doctor.returncode == 0, doctor.stdout

        anna = Visitor()
        anna.press(f"{service.url}/sign-in", address="anna@example.org")
        (sign_in,) = eventually(lambda: [m for m in office.mails if m.kind == "sign-in"], "a link")
        anna.press(sign_in.link("/sign-in/"))
        office.at_rcpt = "550 5.1.1 No such user"
        service.new_game("anna@example.org", "bot:easy")
        eventually(lambda: "keeps coming back" in anna.get(service.url), "Postfix's bounces")
