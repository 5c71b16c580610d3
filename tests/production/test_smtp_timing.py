import asyncio

import pytest
from aiosmtpd.smtp import SMTP

from harness.post_office import PostOffice
from pbem.mail.message import Parcel
from pbem.mail.smtp import NotSentError, Smtp
from pbem.servers import MailServer

PARCEL = Parcel("stein@example.org", "anna@example.org", b"Subject: Hello\r\n\r\nHello\r\n")


def client(office, timeout):
    return Smtp(MailServer.parse(f"smtp://127.0.0.1:{office.port}", "smtp"), "localhost", timeout)


def test_the_verdict_on_a_mail_is_waited_for_longer_than_other_answers():
    class Scanning(PostOffice):
        async def handle_DATA(self, *arguments):
            await asyncio.sleep(1.2)
            return await super().handle_DATA(*arguments)

    with Scanning().open() as office:
        client(office, timeout=1).send(PARCEL)
    assert len(office.mails) == 1


def test_a_refused_data_command_does_not_spoil_the_next_mail(monkeypatch):
    async def refuse(server, _argument):
        await server.push("451 4.3.0 Not now")

    with PostOffice().open() as office:
        smtp = client(office, timeout=20)
        with monkeypatch.context() as patch, pytest.raises(NotSentError, match="451"):
            patch.setattr(SMTP, "smtp_DATA", refuse)
            smtp.send(PARCEL)
        smtp.send(PARCEL)
    assert len(office.mails) == 1
