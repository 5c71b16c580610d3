from datetime import timedelta
from types import SimpleNamespace

import pytest

from harness.positions import position
from harness.world import written
from pbem.inbound.transport import imap, intake
from pbem.services.lobby import mailed_links
from pbem.services.operating import purging, sweep
from pbem.services.privacy import erasure
from pbem.store.mails import Call, Incoming, Outgoing, ReplyKey
from pbem.store.players import MailStop
from tests.archive.playing import player, won
from tests.operating.helpers import Refusing, count, send_all


def purge_after(world, days):
    world.wait(days=days)
    sweep.tidy(world.site)
    return [count(world, table) for table in (Outgoing, Incoming, Call)]


def test_what_is_finished_goes_after_its_time_and_pending_work_stays(world, pbem):
    world.with_settings(keep_mail_days=10)
    world.receive(written("help", From="anna@example.org"))
    intake.accept(world.site, written("games", From="anna@example.org").as_bytes())
    pbem("invite", "ben@example.org")
    with world.site.writing() as tx:
        for due_at in (None, tx.now):
            tx.db.add(Call(player=player(tx, "anna"), created_at=tx.now, due_at=due_at))
    assert purge_after(world, 10) == [2, 2, 2]
    assert purge_after(world, 1) == [1, 1, 1]
    send_all(world, Refusing())
    assert purge_after(world, 10)[0] == 1, "it counts from when it was given up"
    assert purge_after(world, 1)[0] == 0


def test_a_run_is_bounded_and_message_ids_never_come_back(world, pbem, monkeypatch):
    monkeypatch.setattr(purging, "BATCH", 2)
    monkeypatch.setattr(purging, "MOST_BATCHES", 2)
    pbem("invite", *(f"{name}@example.org" for name in "abcde"))
    world.work()
    assert [purge_after(world, 31)[0] for _ in range(2)] == [1, 0]
    pbem("invite", "f@example.org")
    assert world.last("f")["Message-ID"].endswith(".6@games.example.org>")


def test_late_replies_to_purged_mail_work_as_before(world):
    won(world, "anna", "ben", title="Old")
    world.start("cleo", "dan", position=position(), move_hours=None)
    over, turn = world.last("anna", "over"), world.last("cleo", "turn")
    (before,) = world.reply(over, "Well played")
    assert purge_after(world, 31) == [0, 0, 0]
    assert count(world, ReplyKey) == 6, "of four start mails and two closing mails"

    (after,) = world.reply(over, "Well played")
    assert after.text == before.text
    assert "Old" in world.reply(over, "board", From="alias@example.org")[0].subject
    world.reply(over, "stop")
    with world.site.reading() as tx:
        assert player(tx, "anna").mail_stop is MailStop.UNSUBSCRIBED
    assert "receipt" in [mail.kind for mail in world.reply(turn, "pass")]


def test_without_a_site_the_unsubscribe_address_of_a_purged_turn_mail_works(world):
    world.with_settings(mail_only=True)
    world.start("anna", "ben", position=position(), move_hours=None)
    address = world.last("anna", "turn")["List-Unsubscribe"].partition("?")[0].partition(":")[2]
    purge_after(world, 31)
    (answer,) = world.receive(written("stop", From="anna@example.org", To=address))
    assert answer.subject.startswith("No more mail")


@pytest.mark.parametrize("end", [mailed_links.revoke, erasure.delete_account])
def test_revoking_and_deleting_reach_the_keys_of_purged_mail(world, end):
    won(world, "anna", "ben")
    over = world.last("anna", "over")
    purge_after(world, 31)
    with world.site.writing() as tx:
        end(tx, player(tx, "anna"))
    assert world.reply(over, "board", From="alias@example.org") == []
    assert count(world, ReplyKey) == 2


@pytest.mark.parametrize(("kept", "since"), [(30, "15-Feb-2027"), (7, "24-Feb-2027")])
def test_a_renumbered_imap_folder_is_not_searched_for_mail_that_was_purged(world, kept, since):
    world.with_settings(keep_mail_days=kept)
    searches = []
    mailbox = SimpleNamespace(
        folder=SimpleNamespace(set=id, status=lambda *_: {"UIDVALIDITY": 2, "UIDNEXT": 1}),
        uids=lambda criteria: searches.append(str(criteria)) or [],
    )
    imap._read_new(world.site, mailbox, "box", "INBOX", is_junk=False)
    assert searches[0] == f"(SINCE {since})"


def test_the_local_mailbox_is_purged_too(world):
    folder = world.site.settings.data_dir / "mailbox"
    folder.mkdir()
    old, new = (int((world.now - timedelta(days)).timestamp()) * 10**9 for days in (31, 29))
    for name in (f"{old}.eml", f"{old}.part", f"{new}.eml", "1 note.txt"):
        (folder / name).touch()
    sweep.tidy(world.site)
    assert {path.name for path in folder.iterdir()} == {f"{new}.eml", "1 note.txt"}
