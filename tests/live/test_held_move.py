"""A held move, on a real `pbem serve` that is stopped meanwhile."""

import sqlite3
from contextlib import closing

from harness.post_office import PostOffice
from harness.programs import eventually
from harness.service import questions
from tests.live.forked import ForkingService

AN_HOUR_LATER = """
UPDATE asks SET held_until = datetime(held_until, '-1 hour') WHERE held_until IS NOT NULL;
UPDATE outbox SET tried_at = datetime(tried_at, '-1 hour') WHERE kind = 'held';
"""


def test_a_held_move_outlives_the_process(tmp_path):
    office = PostOffice()
    service = ForkingService(tmp_path, smtp_url=f"smtp://127.0.0.1:{office.port}")

    def sent(kind):
        return [mail for mail in office.mails if mail.kind == kind]

    with office.open():
        with service.serving():
            service.new_game("anna@example.org", "ben@example.org")
            turn = next(questions(office.mails))
            service.deliver(turn.reply("pass\n\nThe dice hate me."))
            eventually(lambda: sent("held"), "the answer")
            assert service.game()["decision"] == int(turn["X-PBEM-Decision"])
        with closing(sqlite3.connect(tmp_path / "data/pbem.sqlite")) as db:
            db.executescript(AN_HOUR_LATER)
        with service.serving():
            eventually(lambda: sent("receipt"), "the receipt")
            assert service.game()["decision"] > int(turn["X-PBEM-Decision"])
