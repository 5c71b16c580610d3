import imaplib
import time
from datetime import UTC, datetime

import pytest
from sqlalchemy import func, select

from harness.positions import position
from harness.post_office import PostOffice
from harness.service import questions
from harness.world import written
from pbem.inbound.message.limits import MAX_PARTS
from pbem.inbound.transport import imap
from pbem.services.operating import sweep
from pbem.store.mails import Bookmark, Incoming
from tests.live import mail_servers
from tests.live.forked import SHORT_FOR_TWO, ForkingService

SEEN = {rb"\Seen"}
INBOX = select(Bookmark).where(Bookmark.folder.endswith("/INBOX"))


@pytest.fixture(scope="module")
def dovecot():
    with mail_servers.dovecot() as server:
        yield server


@pytest.fixture
def database(sqlite):
    return sqlite


@pytest.fixture
def world(world):
    world.now = datetime.now(UTC)  # Dovecot dates its mail by the real clock.
    return world


class FamilyProvider(PostOffice):
    """Mail for the family's own address lands in its IMAP mailbox."""

    def __init__(self, dovecot, user):
        super().__init__()
        self.dovecot, self.user = dovecot, user

    async def handle_DATA(self, server, session, envelope):
        if envelope.rcpt_tos == [f"{self.user}@example.org"]:
            self.dovecot.deliver(self.user, envelope.original_content)
        return await super().handle_DATA(server, session, envelope)

    def service(self, folder, **settings):
        family = {
            "smtp_url": f"smtp://127.0.0.1:{self.port}",
            "imap_url": self.dovecot.url(self.user),
            "mail_from": f"{self.user}@example.org",
        }
        return ForkingService(
            folder, imap_seconds=0.05, plain_addresses=1, mail_only=1, **family | settings
        )


def stored(world):
    with world.site.reading() as tx:
        return tx.db.scalar(select(func.count(Incoming.id)))


def test_a_family_plays_to_the_end_on_the_mailbox_of_one_player(dovecot, tmp_path):
    provider, replies = FamilyProvider(dovecot, "mum"), 0
    with provider.open(), provider.service(tmp_path, seed=SHORT_FOR_TWO).serving() as service:
        service.new_game("mum@example.org", "kid@example.org")
        for mail in questions(provider.mails):
            dovecot.deliver("mum", mail.reply("1" if "\n1. " in mail.text else "pass").as_bytes())
            replies += 1
        assert service.game()["winner"] in (0, 1)
    flags = dovecot.flags("mum")
    assert flags.count(SEEN) == replies
    assert flags.count(set()) == sum(mail.to == "mum@example.org" for mail in provider.mails)


def test_everything_but_replies_and_commands_stays_untouched(dovecot, world):
    world.with_settings(imap_url=dovecot.url("owner"))
    world.start("anna", "ben", position=position())
    turn = world.last("anna", "turn")
    dovecot.deliver(
        "owner", written("", From="old@example.org", Subject="help").as_bytes(), date=10**9
    )
    imap.poll(world.site)

    private = [
        written("pass the salt", From="anna@example.org", Subject="Dinner"),
        written("", From="ben@example.org", Subject="Help with the move on Sunday"),
        written("", From="ben@example.org", Subject="Yes"),
        written("pass", From="ben@example.org", Subject=f"Re: [{'a' * 26}]"),
        turn.reply("pass", Auto_Submitted="auto-replied"),
        turn.message,
    ]
    for message in private:
        dovecot.deliver("owner", message.as_bytes())
    dovecot.deliver("owner", private[0].as_bytes(), r"(\Deleted)")
    dovecot.deliver("owner", turn.reply("S-310").as_bytes(), r"(\Seen)")  # The owner was quicker.
    dovecot.deliver("owner", written("", From="ben@example.org", Subject="Games").as_bytes())
    imap.poll(world.site)

    assert dovecot.flags("owner") == [set()] * 7 + [{rb"\Deleted"}, SEEN, SEEN]
    assert stored(world) == 2
    assert sorted(mail.kind for mail in world.work()) == ["games", "receipt", "turn"]

    with world.site.writing() as tx:
        tx.db.scalar(INBOX).validity += 1  # As if the server had renumbered.
    imap.poll(world.site)
    assert stored(world) == 2


def test_a_reply_that_was_filed_as_spam_is_read_and_beats_the_clock(dovecot, world):
    world.with_settings(imap_url=dovecot.url("former"))
    imap.poll(world.site)
    world.with_settings(imap_url=dovecot.url("filtered"))
    world.start("anna", "ben", position=position(), move_hours=12)
    reply = world.last("anna", "turn").reply("S-310")
    for mail in (reply, written("", From="forged@example.org", Subject="help")):
        dovecot.deliver("filtered", mail.as_bytes(), folder=mail_servers.JUNK)
    dovecot.deliver("filtered", reply.as_bytes())  # The owner has found it, and moved it.
    world.wait(hours=13)
    imap.poll(world.site)
    sweep.sweep(world.site)
    assert [mail.kind for mail in world.work()] == ["receipt", "turn"] and stored(world) == 1
    assert world.game(1)["position"]["players"][0]["fields"] == [310]

    dovecot.deliver(
        "filtered", world.last("ben").reply("help").as_bytes(), folder=mail_servers.JUNK
    )
    world.wait(hours=13)
    imap.poll(world.site)
    assert [mail.kind for mail in world.work()] == ["help"]
    world.after(seconds=0)
    assert world.game(1)["waiting_for"] == [0]  # The former mailbox holds no clock.


def test_bounces_are_noted_but_left_for_the_owner(dovecot, world):
    world.with_settings(imap_url=dovecot.url("bounced"), plain_addresses=True)
    world.start("anna", "ben", position=position())
    for mail in (world.last("anna", "start"), world.last("anna", "turn")):
        text = f"550 5.1.1 user unknown\n\nX-PBEM-Mail: {mail['X-PBEM-Mail']}\n"
        report = written(text, From="MAILER-DAEMON@example.org", Subject="Undelivered Mail")
        dovecot.deliver("bounced", report.as_bytes())
    dovecot.deliver("bounced", written("550 No", From="MAILER-DAEMON@example.org").as_bytes())
    imap.poll(world.site)
    assert (dovecot.flags("bounced"), stored(world)) == ([set()] * 3, 2)
    assert "gets no mail" in world.browser("ben").get("/games/1").text


def test_a_reply_past_a_limit_is_answered_and_blocks_nothing(dovecot, world):
    world.with_settings(imap_url=dovecot.url("heavy"))
    world.start("anna", "ben", position=position())
    turn = world.last("anna", "turn")
    head = f"From: {turn.to}\nTo: {turn.reply_to}\nContent-Type: multipart/mixed; boundary=b\n\n"
    dovecot.deliver("heavy", (head + "--b\n\nx\n" * (MAX_PARTS + 1)).encode())
    dovecot.deliver("heavy", turn.reply("help").as_bytes())
    imap.poll(world.site)
    refusal, answer = world.work()
    assert "without attachments" in refusal.words and answer.kind == "help"

    with world.site.writing() as tx:  # As while an earlier mail is withheld.
        tx.db.scalar(INBOX).uid = 0
    imap.poll(world.site)
    assert world.work() == []


@pytest.mark.parametrize("scheme", ["imaps", "imap+starttls"])
def test_tls_checks_the_certificate(dovecot, world, scheme, monkeypatch, caplog):
    user = scheme.replace("+", "")
    world.with_settings(imap_url=dovecot.url(user, scheme))
    dovecot.deliver(user, written("", From="ben@example.org", Subject="help").as_bytes())
    imap.poll(world.site)
    assert "cannot be trusted" in caplog.text and stored(world) == 0
    monkeypatch.setenv("SSL_CERT_FILE", dovecot.authority)
    imap.poll(world.site)
    assert stored(world) == 1


def test_the_doctor_mails_itself_and_says_what_to_fix(dovecot, tmp_path):
    provider = FamilyProvider(dovecot, "doctor")
    unsent = provider.service(tmp_path).run("doctor")
    assert unsent.returncode == 1 and "cannot be reached" in unsent.stdout
    with provider.open():
        elsewhere = provider.service(tmp_path, imap_url=dovecot.url("other")).run(
            "doctor", "--wait", 0
        )
        healthy = provider.service(tmp_path).run("doctor")
    assert elsewhere.returncode == 1 and "is the mailbox of PBEM_MAIL_FROM" in elsewhere.stdout
    assert healthy.returncode == 0 and "It arrived in the IMAP mailbox" in healthy.stdout


def test_a_mail_that_the_server_withholds_delays_no_other_and_is_passed_in_the_end(
    dovecot, world, monkeypatch
):
    world.with_settings(imap_url=dovecot.url("damaged"))
    world.start("anna", "ben", position=position())
    imap.poll(world.site)
    read_at, uid = world.now, imaplib.IMAP4.uid
    monkeypatch.setattr(
        imaplib.IMAP4,
        "uid",
        lambda self, *words: ("NO", [None]) if words[:2] == ("FETCH", "1") else uid(self, *words),
    )
    dovecot.deliver("damaged", written("Hello", From="ben@example.org").as_bytes())
    dovecot.deliver("damaged", world.last("anna", "turn").reply("pass").as_bytes())

    def after(**duration):
        world.wait(**duration)
        imap.poll(world.site)
        with world.site.reading() as tx:
            return tx.db.execute(INBOX.with_only_columns(Bookmark.uid, Bookmark.read_at)).one()

    assert after(days=1) == after(minutes=59) == (0, read_at)
    assert stored(world) == 1
    assert after(minutes=1) == (1, world.now)
    assert after(minutes=1) == (2, world.now)


def hang_up_at_the_first_mail(monkeypatch, error):
    uid = imaplib.IMAP4.uid

    def hanging_up(self, *words):
        if words[:2] == ("FETCH", "1"):
            raise error
        return uid(self, *words)

    monkeypatch.setattr(imaplib.IMAP4, "uid", hanging_up)


@pytest.mark.parametrize("error", [imaplib.IMAP4.abort, TimeoutError])
def test_a_reply_behind_a_mail_at_which_the_server_hangs_up_still_beats_the_clock(
    dovecot, world, monkeypatch, error
):
    user = error.__name__.lower()
    world.with_settings(imap_url=dovecot.url(user))
    world.start("anna", "ben", position=position(), move_hours=12)
    turn = world.last("anna", "turn")
    world.wait(hours=11, minutes=30)
    imap.poll(world.site)
    hang_up_at_the_first_mail(monkeypatch, error)
    dovecot.deliver(user, written("Hello", From="ben@example.org").as_bytes())
    dovecot.deliver(user, turn.reply("S-310").as_bytes())
    for minutes, replies in (0, 0), (59, 0), (1, 0), (1, 1):
        world.wait(minutes=minutes)
        imap.poll(world.site)
        sweep.sweep(world.site)
        world.work()
        assert stored(world) == replies
    assert world.game(1)["position"]["players"][0]["fields"] == [310]


def test_a_broken_first_read_does_not_make_the_owners_old_mail_ours(dovecot, world, monkeypatch):
    world.with_settings(imap_url=dovecot.url("broken"))
    for subject in ("Hello", "Help"):
        mail = written("My printer", From="gran@example.org", Subject=subject)
        dovecot.deliver("broken", mail.as_bytes(), date=time.time() - 5 * 86400)
    with monkeypatch.context() as patch:
        hang_up_at_the_first_mail(patch, TimeoutError)
        imap.poll(world.site)
    imap.poll(world.site)
    assert (world.work(), dovecot.flags("broken")) == ([], [set(), set()])
