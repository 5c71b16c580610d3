"""`pbem serve`, started again: after a kill, from a bare shell, or beside itself."""

import json
import smtplib
import sqlite3
from contextlib import closing

import pytest

from harness.moody_office import Mood, MoodyOffice
from harness.post_office import PostOffice
from harness.programs import eventually
from harness.service import questions
from harness.setups import Embedded
from harness.world import written
from tests.live.forked import ForkingService

ENDLESS_LEASE = "UPDATE outbox SET due_at = '2999-01-01 00:00:00.000000' WHERE attempts > 0"


def test_without_its_settings_it_holds_mail_and_a_second_one_is_refused(tmp_path):
    office = PostOffice()
    smtp_url = f"smtp://127.0.0.1:{office.port}"
    service = ForkingService(tmp_path, smtp_url=smtp_url, teach_newcomers=False)
    bare = ForkingService(tmp_path, mail_from="", teach_newcomers=False)
    with office.open():
        with service.serving():
            second = bare.run("serve", "--port", 0, "--mail-port", 0)
            assert second.returncode == 1 and "is running on" in second.stderr
            assert bare.new_game("anna@example.org", "bot:easy")["url"].startswith(service.url)
            turn = next(questions(office.mails))
        with bare.serving():
            bare.new_game("ben@example.org", "bot:easy")
            status = json.loads(bare.run("status", "--json").stdout)
            with pytest.raises(smtplib.SMTPRecipientsRefused, match="451"):
                bare.deliver(written("pass", From=turn.to, To=turn.reply_to))
        assert "lacks PBEM_SMTP_URL" in status["problems"][0]
        assert "Mail and clocks are held" in bare.log.read_text()
        assert not (tmp_path / "data/mailbox").exists()
        with service.serving():
            eventually(lambda: len(office.mails) == 4, "the mail that was held")


def test_a_mail_that_was_claimed_at_a_kill_does_not_wait_for_its_lease(tmp_path):
    office = MoodyOffice()
    office.mood = Mood.HANGS_BEFORE_MAIL
    setup = Embedded(tmp_path, smtp_url=f"smtp://127.0.0.1:{office.port}", teach_newcomers=False)
    with office.open(), setup.running():
        setup.new_game("anna@example.org", "bot:easy")
        eventually(office.mood_met.is_set, "a mail")
        setup.processes["serve"].kill()
        office.mood = Mood.WILLING
        with closing(sqlite3.connect(tmp_path / "data/pbem.sqlite")) as db, db:
            assert db.execute(ENDLESS_LEASE).rowcount == 1
        setup.processes["serve"].start()
        eventually(lambda: len(office.deliveries) == 2, "both mails")
