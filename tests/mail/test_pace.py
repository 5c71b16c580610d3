"""In which order mail goes out, over how many connections, and how much in a day."""

import asyncio
import time
from contextlib import contextmanager
from datetime import timedelta
from threading import Event

from harness.post_office import PostOffice
from harness.programs import eventually
from pbem.inbound.transport import intake
from pbem.services.mailroom import claims
from pbem_worker.senders import Senders
from tests.mail.helpers import deadline, start, trouble


def kinds(mails):
    return [mail.kind for mail in mails]


def answer(world, mail):
    intake.accept(world.site, mail.reply("pass").as_bytes())
    intake.handle_next(world.site)


def test_sign_in_links_go_first_and_then_answers(world):
    start(world, "anna", "ben")
    turn = world.last("anna", "turn")
    start(world, "cleo", "bot:easy")
    answer(world, turn)
    world.browser().press("/sign-in", address="dan@example.org")
    assert kinds(world.work()) == ["sign-in", "receipt", "start", "turn", "turn"]


def test_the_daily_limit_is_kept_and_spent_on_turns_before_receipts(world):
    world.with_settings(daily_mail_limit=20)
    start(world, "anna", "ben")
    while mails := world.work():
        answer(world, next(mail for mail in mails if mail.kind in ("turn", "clear")))
    assert len(world.sent) == 19 and kinds(world.sent[-4:]) == ["turn"] * 4
    assert "receipt" in kinds(world.sent) and deadline(world) is None
    assert "PBEM_DAILY_MAIL_LIMIT (20) is reached" in trouble(world)

    for name in ("cleo", "dan"):
        world.browser().press("/sign-in", address=f"{name}@example.org")
    assert kinds(world.work()) == ["sign-in"] and world.after(hours=23) == []
    assert "turn" in kinds(world.after(hours=1)) and deadline(world)


def test_a_lease_is_renewed_while_its_sender_lives_and_released_when_serve_starts(world):
    world.browser().press("/sign-in", address="anna@example.org")
    claim = claims.take(world.site)
    for _ in range(3):
        assert world.after(seconds=30) == []
        claims.renew(world.site, [claim.mail_id])
    claims.release_all(world.site)
    assert kinds(world.work()) == ["sign-in"]


@contextmanager
def sending(world, office, **settings):
    world.with_settings(smtp_url=f"smtp://127.0.0.1:{office.port}", **settings)
    senders = Senders(world.site, stopping := Event())
    with office.open():
        senders.wake()
        try:
            yield senders
        finally:
            stopping.set()
            senders.finish(time.monotonic() + 60)


def test_one_slow_recipient_holds_up_nobody_else_and_each_seat_keeps_its_order(world):
    class Slow(PostOffice):
        hangs = True

        async def handle_DATA(self, server, session, envelope):
            while self.hangs and envelope.rcpt_tos == ["anna@example.org"]:
                await asyncio.sleep(0.01)
            return await super().handle_DATA(server, session, envelope)

    for name in ("anna", "ben", "cleo", "dan", "eve"):
        start(world, name, "bot:easy")
    with sending(world, office := Slow(), smtp_connections=3):
        eventually(lambda: len(office.mails) == 8, "the others' mail")
        office.hangs = False
        eventually(lambda: len(office.mails) == 10, "Anna's mail")
    assert kinds(sorted(office.mails, key=lambda mail: mail.to)) == ["start", "turn"] * 5
    assert 2 <= len(office.peers) <= 3


def test_a_server_that_allows_one_connection_gets_all_mail_over_that_one(world):
    class Narrow(PostOffice):
        first, refused = None, 0

        async def handle_MAIL(self, server, session, envelope, address, options):
            self.first = self.first or session
            if session is not self.first:
                self.refused += 1
                return "432 4.3.2 Concurrent connections limit exceeded"
            envelope.mail_from = address
            return "250 OK"

    for number in range(6):
        start(world, f"p{number}", "bot:easy")
    with sending(world, office := Narrow(), smtp_connections=3) as senders:

        def all_sent():
            world.now += timedelta(seconds=1)
            senders.wake()
            return len(office.mails) == 12

        eventually(all_sent, "all mail")
    assert len(office.peers) == 1 and office.refused >= 1
