"""What a page or mail promises to tell is told, on each way of being notified."""

import re
from datetime import timedelta

import pytest
from sqlalchemy import select

from harness.positions import position
from pbem.search.computer import Level
from pbem.services.games import log, remarks
from pbem.services.play import orders, seating
from pbem.store.games import Topic
from pbem.store.mails import Call
from pbem.store.players import Notify
from tests.archive import playing
from tests.mail.helpers import BLOCKED, attached, days_pass, returned, start


def say(world, game, *texts, seat=1):
    """Without the daily limit, as if over several days."""
    with world.site.writing() as tx:
        speaker = log.lock(tx, game).seats[seat]
        for text in texts:
            remarks.note(tx, speaker, Topic.SAID, text)


def to(name, mails):
    return [mail for mail in mails if mail.to == f"{name}@example.org"]


def numbers(mail):
    return [int(each) for each in re.findall(r"No\. (\d+)", attached(mail) + mail.words)]


@pytest.mark.parametrize("notify", [Notify.AT_ONCE, Notify.DIGEST])
def test_what_a_hold_did_and_what_was_said_is_mailed_once(world, notify):
    world.player("anna", notify=notify)
    game = start(world, "anna", "ben")
    with world.site.writing() as tx:
        orders.hold(tx, log.lock(tx, game).seats[0], 3)
    say(world, game, "Are you there?")
    for _ in range(3):
        world.play(game, "pass", seat=1)
    days_pass(world, 2)
    told = " ".join(mail.words for mail in to("anna", world.sent))
    assert told.count("answered for you: pass") == 3
    assert told.count("Your hold has ended") == told.count("Ben: “Are you there?”") == 1


def test_a_digest_comes_for_news_alone_and_only_if_there_is_any(world):
    world.player("anna", notify=Notify.DIGEST)
    first, second = (start(world, "ben", "anna", title=t, move_hours=336) for t in ("One", "Two"))
    world.work()
    say(world, first, "Hello", seat=0)
    say(world, second, "Hi there", seat=0)
    (digest,) = days_pass(world, 2)
    assert digest.subject.startswith("News from your tables")
    assert re.search("ONE.*Hello.*TWO.*Hi there", digest.words)

    world.receive(returned(digest, BLOCKED))
    (again,) = world.after(minutes=15)
    assert again.words == digest.words

    say(world, first, "My own words", seat=1)
    with world.site.writing() as tx:
        remarks.mute(log.lock(tx, second).seats[1], [0])
    say(world, second, "Boo", seat=0)
    assert days_pass(world, 2) == []


def test_who_changes_to_the_digest_gets_what_was_said_before(world):
    anna, game = world.browser("anna"), start(world, "ben", "anna")
    say(world, game, "Hello", seat=0)
    anna.press("/settings", "Save", notify="digest")
    assert "Hello" in to("anna", world.after(days=1))[0].words


def test_after_much_talk_a_mail_shows_the_latest_and_has_the_rest_attached(world):
    game = start(world, "ben", "anna")
    say(world, game, *(f"No. {number} für dich" for number in range(60)), seat=0)
    world.play(game, "pass")
    mail = world.last("anna", "turn")
    assert numbers(mail) == list(range(60)) and "No. 59 " in mail.part("html")
    assert f"{attached(mail).count('für dich')} earlier messages are in the attached" in mail.words
    assert numbers(world.reply(mail, "board")[0]) == []


@pytest.mark.parametrize("notify", [Notify.AT_ONCE, Notify.DIGEST])
def test_talk_too_long_for_one_mail_says_how_much_waits_and_none_is_lost(world, notify):
    world.player("anna", notify=notify)
    game = start(world, "ben", "anna", move_hours=336)
    say(world, game, *(f"No. {number} " + "<ü> " * 40 for number in range(260)), seat=0)
    world.play(game, "pass")
    days_pass(world, 3)
    mails = to("anna", world.sent)[1:]
    assert f"{260 - len(numbers(mails[0]))} more messages wait" in mails[0].words
    while "Reply “board” to read on" in mails[-1].words:
        mails += world.reply(mails[-1], "board")
    assert [number for mail in mails for number in numbers(mail)] == list(range(260))
    assert all(len(mail.data) <= 200_000 and len(mail.part("html")) < 40_000 for mail in mails)


def test_once_no_mail_will_follow_the_page_no_longer_promises_one(world):
    anna, game = world.browser("anna"), start(world, "anna", "ben")
    assert "in their next turn mail or digest" in anna.get(f"/games/{game}").text
    page = anna.get(f"/games/{playing.resign(world, game, 'ben')}").text
    assert "only on its page" in page and "in their next" not in page


def move_to(browser, zone):
    browser.press("/settings", "Save", name="Anna", language="en", time_zone=zone)


def test_a_pending_digest_follows_a_change_of_time_zone(world):
    anna = world.browser("anna")
    anna.press("/settings", "Save", notify="digest", digest_hour="8")
    start(world, "anna", "ben")
    move_to(anna, "Asia/Tokyo")
    assert world.after(hours=10, minutes=59) == []
    (digest,) = world.after(minutes=1)
    assert "08:00 JST" in digest.subject
    assert world.after(hours=10) == []


@pytest.mark.parametrize("change", ["zone", "hours"])
def test_what_quiet_hours_hold_back_goes_once_they_no_longer_apply(world, change):
    anna = world.browser("anna")
    anna.press("/settings", "Save", notify="at-once", quiet_from="10", quiet_until="18")
    world.player("anna", webhook_url="https://hooks.example.org/x")
    start(world, "anna", "ben")
    assert to("anna", world.work()) == []
    if change == "zone":
        move_to(anna, "Asia/Tokyo")
    else:
        anna.press("/settings", "Save", quiet_from="0", quiet_until="0")
    assert [mail.kind for mail in world.work()] == ["start", "turn"]
    with world.site.reading() as tx:
        assert set(tx.db.scalars(select(Call.due_at))) == {world.now}


def test_new_quiet_hours_do_not_swallow_the_reminder(world):
    anna = world.browser("anna")
    start(world, "anna", "ben", move_hours=12)
    world.work()
    deadline = world.now + timedelta(hours=12)
    anna.press("/settings", "Save", notify="at-once", quiet_from="19", quiet_until="7")
    assert [mail.kind for mail in world.after(hours=6, minutes=55)] == ["reminder"]
    assert world.now < deadline


@pytest.mark.parametrize("by", ["page", "reply"])
def test_who_turns_mail_on_again_is_mailed_the_move_that_waits(world, by):
    anna = world.browser("anna")
    anna.press("/settings", "Save", notify="never")
    start(world, "anna", "ben")
    begun = world.last("anna", "start")
    if by == "page":
        anna.press("/settings", "Save", notify="at-once")
    mails = world.work() if by == "page" else world.reply(begun, "mail on")
    assert [mail.kind for mail in mails].count("turn") == 1


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({}, "You will get a mail whenever it is your move"),
        ({"notify": Notify.DIGEST, "digest_hour": 7}, "Your daily digest at 07:00"),
        ({"notify": Notify.NEVER}, "You get no turn mail, so look in"),
        (
            {"notify": Notify.NEVER, "webhook_url": "https://example.org/x"},
            "your webhook is called",
        ),
    ],
    ids=["at once", "digest", "never", "webhook"],
)
def test_each_player_is_promised_only_the_turn_mail_that_they_take(world, settings, words):
    world.player("ben", **settings)
    guests = "ben@example.org cleo@example.org"
    world.browser("anna").press("/games/new", "Create the game", guests=guests)
    invitation = world.last("ben", "invitation")
    link = invitation.link("/invitation/")
    told = [to("ben", world.reply(invitation, "accept"))[0].words, world.guest.get(link).text]
    world.reply(world.last("cleo", "invitation"), "accept")
    begun = world.last("ben", "start")
    told += [begun.words, world.guest.get(link).text, world.reply(begun, "back")[0].words]
    for text in told:
        assert words in text and ("whenever it is your move" in text) == (not settings)


def test_a_win_of_the_computer_in_somebodys_seat_is_not_called_theirs(world):
    game = start(world, "anna", "ben")
    for _ in range(2):
        world.play(game, "pass")
    for name in "anna", "ben":
        playing.confirm(world, name)
    with world.site.writing() as tx:
        seating.hand_over(tx, log.lock(tx, game).seats[0], Level.EASY)
    playing.win(world, game)
    own, other = world.last("anna", "over"), world.last("ben", "over")
    assert own.subject.startswith("The computer has won in your seat")
    assert "You have won" not in own.words and "rated as if you had resigned" in own.words
    assert other.subject.startswith("The computer has won in Anna's seat")
    assert "resigned" not in other.words
    assert "The computer has won in" in world.guest.get(f"/games/{game}").text


def test_a_resignation_before_the_first_move_is_not_rated_and_the_mail_says_so(world):
    for name in "anna", "ben":
        playing.confirm(world, name)
    for moves, quitter in (0, "anna"), (0, "ben"), (1, "anna"), (1, "ben"), (2, "anna"):
        game = world.start("anna", "ben", position=position())
        for _ in range(moves):
            world.play(game, "pass")
        playing.resign(world, game, quitter)
        assert (playing.points(world, "anna", "ben") == [None, None]) == (moves < 2)
        for name in "anna", "ben":
            assert ("Your rating stays" in world.last(name, "over").words) == (moves < 2)
