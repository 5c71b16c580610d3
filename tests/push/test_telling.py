"""Who is told by push and who by mail, and from when their clock runs."""

import json
import re
from datetime import timedelta

import pytest

from harness.positions import position
from pbem.mail.status import Fault, Refusal
from pbem.services.mailroom import setbacks
from pbem.services.notify import push_texts, unreachable
from pbem.store.columns import TOKEN_PATTERN
from pbem.store.mails import MailKind, Outgoing
from tests.push.helpers import after, deadline, only_sqlite, start, state, subscribe

DAY = timedelta(days=1)


def plain(text):
    return re.sub("[\u2066-\u2069]", "", text)


def test_a_push_says_the_news_holds_no_token_and_opens_the_board(world, service, anna, phone):
    game = start(world, position=position([204], [207]))
    world.play(game, "pass")
    world.play(game, "pass")
    after(service)
    [push] = phone.got  # The first turn was made before its push went out.
    assert plain(push["title"]) == "Your move · Sunday"
    assert re.fullmatch(r"You rolled \d \d \d\. 24 hours left\.\n.*ben.*", push["body"], re.I)
    assert push["waiting"] == 1 and not re.search(TOKEN_PATTERN, json.dumps(push))
    assert anna.get(push["path"]).request.path == world.board(game)
    assert world.guest.get(push["path"]).location.startswith("/sign-in")
    assert phone.headers[0]["TTL"] == str(24 * 3600)


@only_sqlite
def test_a_push_is_in_its_players_language_and_puts_a_win_first(world, service, phone):
    world.player("anna", language="de")
    start(world, position=position([336], cards=["ROL", "SAM"]), title="🎲" * 60)
    after(service)
    [push] = phone.got
    assert push["lang"] == "de" and push["title"].startswith("Dein Zug")
    assert "gewürfelt. Noch 24 Stunden." in push["body"] and "gewinn" in push["body"]


@only_sqlite
def test_a_clearing_is_pushed_and_mailed_within_its_shorter_time(world, service, anna, phone):
    anna.press("/settings", mail_after_hours="24")
    world.play(start(world, position=position([336]), then=(5, 5, 3)), "pass")
    assert after(service) == []
    [push] = phone.got
    assert push["title"].startswith("Stay on Earth") and push["body"].startswith("8 hours left.")
    assert after(service, hours=4) == ["clear"]


@pytest.mark.parametrize(
    ("choice", "pushes", "at_once", "later", "last"),
    [
        ("at-once", 0, ["turn"], [], ["reminder"]),
        ("push-and-mail", 2, ["turn"], [], ["reminder"]),
        ("push-then-mail", 2, [], ["turn"], ["reminder"]),
        ("push", 2, [], [], []),
        ("never", 0, [], [], []),
    ],
)
@only_sqlite
def test_each_choice(world, service, anna, phone, choice, pushes, at_once, later, last):
    anna.press("/settings", notify=choice, mail_after_hours="6")
    game, due = start(world), world.now + DAY
    world.work()
    assert after(service) + [m.kind for m in world.sent if m.kind == "turn"] == at_once
    assert after(service, hours=5) == []
    assert after(service, hours=1) == later
    assert after(service, hours=10) == last
    assert (len(phone.got), deadline(world, game)) == (pushes, due)
    if pushes:
        assert phone.got[1]["title"].startswith("Still your move")
        assert len({push["tag"] for push in phone.got}) == 1
        assert len({headers["Topic"] for headers in phone.headers}) == 1


@only_sqlite
def test_who_moves_in_time_gets_no_mail(world, service, phone):
    game = start(world)
    after(service)
    world.play(game, "pass")
    assert after(service, hours=4) == []


@only_sqlite
@pytest.mark.parametrize(
    ("quiet", "comes_after"), [((0, 0), {"hours": 6}), ((16, 7), {"hours": 3, "minutes": 50})]
)
@pytest.mark.parametrize("chosen", ["before", "afterwards"])
def test_the_later_mail_comes_well_before_the_deadline(
    world, service, anna, phone, quiet, comes_after, chosen
):
    hours = {"quiet_from": str(quiet[0]), "quiet_until": str(quiet[1])}
    anna.press("/settings", mail_after_hours="24", **hours if chosen == "before" else {})
    start(world, move_hours=12)
    after(service)
    anna.press("/settings", **hours)
    assert after(service, seconds=timedelta(**comes_after).seconds - 1) == []
    assert "turn" in after(service, seconds=1)


@only_sqlite
def test_quiet_hours_hold_the_push_and_the_clock(world, service, anna, phone):
    anna.press("/settings", quiet_from="11", quiet_until="14")
    game = start(world)
    after(service, minutes=119)
    assert (phone.got, deadline(world, game)) == ([], None)
    after(service, minutes=1)
    assert (len(phone.got), deadline(world, game)) == (1, world.now + DAY)


@only_sqlite
@pytest.mark.parametrize("why_late", ["retry", "nothing was running"])
def test_a_late_push_does_not_ring_in_quiet_hours(world, service, anna, phone, why_late):
    anna.press("/settings", quiet_from="13", quiet_until="15")
    world.wait(minutes=59, seconds=30)
    game = start(world)
    if why_late == "retry":
        phone.status = 503
        after(service)
        phone.status = 201
    assert after(service, seconds=90) + phone.got == [] and deadline(world, game) is None
    after(service, minutes=119)
    assert (len(phone.got), deadline(world, game)) == (1, world.now + DAY)


@only_sqlite
def test_a_move_by_reply_has_its_receipt_when_no_turn_mail_follows(world, service, anna, phone):
    anna.press("/settings", notify="push-and-mail")
    world.start("anna", "bot:easy", position=position())
    after(service)
    anna.press("/settings", notify="push")
    world.reply(world.last("anna", "turn"), "S-310")
    assert after(service, minutes=2) == [] and len(phone.got) == 2
    assert "S-310" in world.last("anna", "receipt").words


@only_sqlite
@pytest.mark.parametrize(("before", "then"), [("at-once", "push"), ("push", "at-once")])
def test_what_waits_goes_the_way_that_is_chosen_last(world, service, anna, phone, before, then):
    anna.press("/settings", notify=before, quiet_from="11", quiet_until="14")
    game = start(world)
    anna.press("/settings", notify=then)
    mails = after(service, hours=2)
    assert (len(phone.got), mails) == ((1, []) if then == "push" else (0, ["turn"]))
    assert deadline(world, game) == world.now + DAY


def test_a_push_that_gets_nowhere_becomes_one_mail_and_the_clock_waits(world, service, anna, phone):
    tablet = subscribe(service, anna)
    phone.status, tablet.status = 503, 403
    game = start(world)
    assert after(service) + after(service, minutes=1) == [] and deadline(world, game) is None
    assert after(service, minutes=5) == ["turn"] and deadline(world, game) == world.now + DAY
    assert after(service, hours=4) == [] and (phone.tries, tablet.tries) == (3, 1)
    assert anna.get("/settings").text.count("could not be delivered") == 2


@only_sqlite
def test_one_device_is_enough_and_the_other_is_tried_again(world, service, anna, phone):
    tablet = subscribe(service, anna)
    phone.status = 429
    start(world)
    assert [after(service, minutes=each) for each in (0, 1, 5)] == [[], [], []]
    phone.status = 201
    assert after(service, minutes=30) == [] and len(phone.got) == len(tablet.got) == 1


@only_sqlite
def test_a_reminder_that_cannot_be_pushed_is_mailed(world, service, anna, phone):
    anna.press("/settings", notify="push")
    start(world)
    after(service)
    phone.status = 400
    assert after(service, hours=16) == ["reminder"]


@only_sqlite
def test_a_push_that_cannot_be_written_is_mailed(world, service, phone, monkeypatch):
    monkeypatch.setattr(push_texts, "content", lambda *_: 1 / 0)
    start(world)
    assert after(service) == ["turn"]


@pytest.mark.parametrize("status", [404, 410])
def test_when_the_last_device_is_gone_mail_takes_over(world, service, phone, status):
    pushed = start(world)
    after(service)
    phone.status = status
    world.wait(hours=1)
    lost = start(world)
    assert after(service) == ["turn", "turn"] and state(world) == ("at-once", 0)
    assert deadline(world, pushed) == deadline(world, lost) == world.now + DAY
    assert "whenever it is your move" in world.last("anna", "trouble").words
    assert after(service, hours=4) == []


@only_sqlite
def test_after_a_missed_turn_mail_comes_too(world, service, anna, phone):
    anna.press("/settings", notify="push")
    game = start(world)
    after(service)
    after(service, hours=25)
    world.play(game, "pass")
    assert world.last("anna").kind == "turn"


@only_sqlite
def test_a_mail_that_comes_back_does_not_undo_the_push(world, service, phone):
    game, due = start(world), world.now + DAY
    after(service)
    assert after(service, hours=3) == ["turn"]
    with world.site.writing() as tx:
        mail = tx.db.query(Outgoing).filter_by(kind=MailKind.TURN, fate="sent").one()
        setbacks.returned(tx, mail, Refusal(Fault.DEAD, "5.1.1"))
    assert deadline(world, game) == due
    world.play(game, "pass")
    with world.site.reading() as tx:
        assert unreachable.seats(tx) == []


@only_sqlite
def test_the_phone_does_not_ring_for_somebody_who_is_playing(world, service, anna, phone):
    game = start(world)
    anna.press(world.board(game) + "?move=S-310", "Play this move")
    world.play(game, "pass")
    after(service, minutes=1)
    assert phone.got == []
    after(service, minutes=1)
    assert len(phone.got) == 1


@only_sqlite
def test_an_invitation_and_the_end_are_pushed_and_mailed(world, service, anna, phone):
    ben = world.browser("ben")
    ben.press("/games/new", title="Friday", guests="anna@example.org")
    game = start(world)
    ben.press(f"/games/{game}", "Resign")
    after(service)
    assert [(plain(push["title"]), push["path"], push["waiting"]) for push in phone.got] == [
        ("Ben invites you to a game", "/", 0),
        ("You have won · Sunday", f"/games/{game}", 0),
    ]
    assert world.last("anna", "invitation") and world.last("anna", "over")
