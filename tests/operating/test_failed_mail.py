import re

from harness.world import Mail, written
from pbem.inbound.handlers import dispatch
from pbem.inbound.transport import intake
from pbem.services.mailroom import delivery
from tests.operating.helpers import Refusing, send_all, status


def test_the_list_gives_reasons_without_tokens_or_control_codes(world, pbem):
    assert pbem("mail", "list") == "No mail is failing or was given up.\n"
    pbem("invite", "anna@example.org")
    send_all(world, Refusing("451 <{sender}>\r\n\x1b[2J\x9b\u202ewait\tplease"))
    assert pbem("mail", "list").split("\t") == [
        "out-1",
        "failing",
        "2027-03-01 12:00",
        "welcome",
        "anna@example.org",
        "451 <stein+bounce-[hidden]@games.example.org> [2J wait please\n",
    ]


def test_a_mail_that_was_given_up_gets_five_more_days_and_keeps_its_message_id(world, pbem):
    pbem("invite", "anna@example.org")
    world.wait(days=6)
    (first,) = send_all(world, Refusing()).parcels
    assert "out-1\tfailed" in pbem("mail", "list")
    assert "given up in the last 3 days: 1" in pbem("status", exits=1)
    world.wait(days=4)
    assert status(pbem, exits=0)["failed_mail"] == 1

    assert pbem("mail", "retry", "out-1", "out-1") == "Mails to be tried again: 1.\n"
    assert status(pbem, exits=1)["queues"]["mail"] == {"due": 1, "oldest_seconds": 0}
    for pause in ({"seconds": 0}, {"seconds": 5}, {"days": 4}):
        world.wait(**pause)
        assert len(send_all(world, Refusing()).parcels) == 1
    assert "out-1\tfailing" in pbem("mail", "list")
    pbem("mail", "retry", "--all")
    (sent,) = world.work()
    assert sent["Message-ID"] == Mail("", "", first.data)["Message-ID"]


def test_a_retry_does_not_hand_a_mail_that_is_being_sent_to_a_second_worker(world, pbem):
    pbem("invite", "anna@example.org")
    send_all(world, Refusing())
    world.wait(minutes=1)

    class Slow:
        def send(self, parcel):
            pbem("mail", "retry", "--all")
            self.second_worker = world.work()
            world.send(parcel)

    assert delivery.send_next(world.site, slow := Slow())
    assert (slow.second_worker, world.after(hours=1), len(world.sent)) == ([], [], 1)


def test_failed_incoming_mail_is_listed_and_gets_all_its_attempts_again(world, pbem, monkeypatch):
    tries = []

    def broken(*_arguments):
        tries.append(world.now)
        raise KeyError("what the mail said")

    def fail():
        for _ in range(intake.MOST_ATTEMPTS + 1):
            world.wait(hours=3)
            intake.handle_next(world.site)

    with monkeypatch.context() as patch:
        patch.setattr(dispatch, "act", broken)
        world.receive(written("help", From="anna@example.org"))
        fail()
        listed = pbem("mail", "list")
        assert re.fullmatch("in-1\tfailed\t.*\tanna@example.org\tKeyError; see the log.*\n", listed)
        assert status(pbem, exits=1)["failed_incoming_mail"] == 1
        pbem("mail", "retry", "in-1")
        fail()
    assert len(tries) == 2 * intake.MOST_ATTEMPTS
    pbem("mail", "retry", "--all")
    assert [mail.kind for mail in world.work()] == ["help"]


def test_one_bad_id_retries_nothing(world, pbem):
    pbem("invite", "anna@example.org")
    world.work()
    pbem("invite", "ben@example.org")
    send_all(world, Refusing())
    for bad in ("out-1", "in-2", "2", "out-9999999999", "out-²", ""):
        assert "is not among the mails" in pbem("mail", "retry", "out-2", bad, exits=1)
    for both_or_none in ([], ["out-2", "--all"]):
        assert "Give either" in pbem("mail", "retry", *both_or_none, exits=1)
    assert world.work() == []
