"""A night asleep or offline costs nobody anything."""

from contextlib import closing
from datetime import date, timedelta
from functools import partial

import pytest

from harness import club
from harness.post_office import PostOffice
from harness.programs import free_port
from pbem.services.mailroom import delivery, resuming
from pbem.services.notify import calls, webhooks
from pbem.services.operating import alerts
from pbem.services.tournaments import finding, planning
from pbem.services.waiting_room import entries
from pbem.store.players import Style
from pbem.store.tournaments import Format, Stage, Status
from tests.mail.helpers import FULL, GMX, UNKNOWN, refusing, returned, start
from tests.mail.test_webhooks import call
from tests.production.laptop import Laptop
from tests.tournaments.test_course import statuses, stored
from tests.tournaments.test_organising import FOUR
from tests.waiting_room.helpers import enter, person, waiting

CHAT = "S-310\n\nWhat a roll that was last week."


@pytest.fixture
def laptop(world):
    return Laptop(world)


@pytest.fixture(params=["asleep", "offline"])
def away(laptop, request):
    return getattr(laptop, request.param)


def turn(world, **options):
    start(world, "anna", "ben", **options)
    return world.last("anna", "turn")


def fields(world):
    return world.game(1)["position"]["players"][0]["fields"]


def has_passed_on(world):
    return world.game(1)["waiting_for"] == [1]


def was_mailed(world, kind):
    return any(mail.kind == kind for mail in world.sent)


def starting(world, day, **how):
    club.organise(world, FOUR, **how)
    with world.site.writing() as tx:
        cup = finding.lock(tx, 1)
        planning.set_start(tx, cup, day)
        cup.early = False


def a_round(world):
    """It is the only one, and no turn runs out in it."""
    club.organise(world, FOUR[:3], format=Format.ROUND_ROBIN, round_days=7)
    for name in FOUR[:3]:
        world.player(name, vacation_until=world.now + timedelta(days=30))
    world.work()


# Each of these starts a clock, and returns how long it runs and how to tell that it has run out.


def a_turn(world):
    turn(world, move_hours=24)
    return timedelta(days=1), partial(has_passed_on, world)


def a_reminder(world):
    turn(world, move_hours=24)
    return timedelta(hours=16), partial(was_mailed, world, "reminder")


def a_reminder_without_a_clock(world):
    turn(world, move_hours=None)
    return timedelta(days=3), partial(was_mailed, world, "reminder")


def a_held_move(world):
    world.reply(turn(world), CHAT)
    return timedelta(hours=1), partial(fields, world)


def a_proposed_pause(world):
    world.reply(turn(world, move_hours=None), "pause")
    return timedelta(days=7), lambda: any("no pause" in mail.subject for mail in world.sent)


def a_stand_in(world):
    refusing(world, FULL, "anna")
    start(world, "anna", "ben")
    world.work()
    world.player("anna", mail_stop="bounced")
    del world.send
    return timedelta(days=30), partial(has_passed_on, world)


def an_invitation(world):
    world.browser("anna").press("/games/new", guests="ben@example.org")
    return timedelta(days=30), lambda: world.game(1)["phase"] == "over"


def a_mistyped_guest(world):
    world.browser("anna").press("/games/new", guests="bne@example.org bot:easy")
    world.receive(returned(world.last("bne", "invitation"), UNKNOWN))
    return timedelta(days=1), lambda: world.game(1)["phase"] != "open"


def the_waiting_room(world):
    enter(world, "anna")
    return entries.LIFETIME, lambda: not waiting(world, "anna")


@pytest.mark.parametrize(
    "clock",
    [
        a_turn,
        a_reminder,
        a_reminder_without_a_clock,
        a_held_move,
        a_proposed_pause,
        a_stand_in,
        an_invitation,
        a_mistyped_guest,
        the_waiting_room,
    ],
)
def test_ten_minutes_left_in_the_evening_are_ten_in_the_morning(world, laptop, away, clock):
    span, has_run_out = clock(world)
    laptop.run(seconds=span.total_seconds() - 600)
    away(hours=9)
    assert laptop.back() + laptop.run(minutes=9) == [] and not has_run_out()
    laptop.run(minutes=2)
    assert has_run_out()


@pytest.mark.parametrize("mailbox_first", [False, True])
class TestAReplyOfTheNight:
    @pytest.fixture
    def database(self, sqlite):
        return sqlite

    @pytest.fixture
    def night(self, laptop, away, mailbox_first):
        def with_reply(reply):
            away(hours=9)
            laptop.mailbox.append(reply)
            return laptop.back(mailbox_first=mailbox_first)

        return with_reply

    def test_is_played_and_its_writer_is_not_reminded(self, world, laptop, night):
        asked = turn(world, move_hours=12)
        laptop.run(hours=7)
        mails = night(asked.reply("S-310"))
        assert fields(world) == [310]
        assert {(mail.to[0], mail.kind) for mail in mails} == {("a", "receipt"), ("b", "turn")}

    def test_cancels_a_held_move(self, world, laptop, night):
        (held,) = world.reply(turn(world), CHAT)
        night(held.reply("no"))
        laptop.run(hours=2)
        assert not has_passed_on(world)

    def test_confirms_what_would_have_expired(self, world, laptop, night):
        (question,) = world.reply(turn(world, move_hours=None), "resign")
        laptop.run(days=2, hours=23)
        night(question.reply("yes"))
        assert world.game(1)["winner"] == 1

    def test_enters_a_tournament_whose_day_has_come(self, world, laptop, night):
        starting(world, date(2027, 3, 3), accepted=False)
        laptop.run(days=2, hours=5)
        night(world.last("dan", "entry").reply("accept"))
        assert statuses(world, "dan") == [Status.PLAYING]
        assert stored(world).stage is Stage.ENTERING and stored(world).starts_at.day == 4


def test_a_reminder_that_was_on_its_way_waits_for_the_replies(world, laptop):
    asked = turn(world, move_hours=24)
    refusing(world, GMX)
    laptop.run(hours=17)
    laptop.asleep(hours=9)
    refusing(world, None)
    laptop.mailbox.append(asked.reply("S-310"))
    laptop.back()
    assert has_passed_on(world) and not was_mailed(world, "reminder")


def test_a_tournament_starts_though_the_laptop_is_never_on_at_that_hour(world, laptop, away):
    starting(world, date(2027, 3, 2))
    for _ in range(3):
        laptop.run(hours=4)
        assert stored(world).stage is Stage.ENTERING
        away(hours=9)
        laptop.back()
        laptop.run(hours=11)
    assert stored(world).stage is Stage.RUNNING


@pytest.mark.parametrize("evening", [4, 10], ids=["off at its end", "on at its end"])
def test_a_round_lasts_its_time_awake_and_ends(world, laptop, evening):
    a_round(world)
    promised, hours = stored(world).round_ends_at - world.now, evening
    laptop.run(hours=evening)
    while not stored(world).ended_at:
        assert timedelta(hours=hours) < promised + timedelta(days=1)
        laptop.asleep(hours=9)
        laptop.back()
        for _ in range(3):
            hours += 0 if stored(world).ended_at else 5
            laptop.run(hours=5)
    assert timedelta(hours=hours) >= promised
    told = [mail for mail in world.sent if mail.to[0] == "a" and "The site was down" in mail.words]
    assert len(told) < hours // 15 / 2  # Most nights bring no mail.


def test_one_night_gives_a_round_a_day_and_a_restart_none(world, laptop, away):
    a_round(world)
    promised = stored(world).round_ends_at
    away(minutes=10)
    laptop.back()
    laptop.run(days=6)
    assert stored(world).round_ends_at == promised
    away(hours=9)
    laptop.back()
    assert stored(world).round_ends_at == promised + timedelta(days=1)


def test_mail_leaves_as_soon_as_its_server_answers_again(world):
    office = PostOffice()
    world.with_settings(smtp_url=f"smtp://127.0.0.1:{office.port}")

    def senders_work():
        resuming.look(world.site)
        with closing(delivery.transport(world.site.settings)) as smtp:
            while delivery.send_next(world.site, smtp):
                pass

    start(world, "anna", "bot:easy")
    for _ in range(9):
        world.wait(hours=1)
        senders_work()
    with office.open():
        office.at_rcpt = "451 Try again later"
        senders_work()
        office.at_rcpt = None
        senders_work()
        assert office.mails == []  # A server that asks for a pause gets it.
    world.wait(hours=1)
    senders_work()
    with office.open():
        senders_work()
    assert [mail.kind for mail in office.mails] == ["start", "turn"]


def test_mail_is_not_given_up_for_the_days_that_it_could_not_leave(world, laptop, away):
    refusing(world, GMX)
    start(world, "anna", "bot:easy")
    away(days=6)
    refusing(world, GMX)
    laptop.back()
    laptop.run(hours=1)
    refusing(world, None)
    assert "start" in [mail.kind for mail in laptop.run(hours=1)]


def test_a_webhook_outlives_the_night(world, laptop):
    world.with_settings(private_webhooks=True)
    url = f"http://127.0.0.1:{free_port()}/hook"
    world.player("anna", webhook_url=url, webhook_style=Style.JSON)
    for _ in range(webhooks.LOST_IN_A_ROW):
        turn(world)
    for _ in range(len(calls.RETRIES) + 1):
        laptop.offline(hours=2)
        call(world)
    with world.site.reading() as tx:
        assert person(tx, "anna").webhook_url == url


@pytest.mark.parametrize("until_it_is_back", [{"minutes": 5}, {"hours": 5}])
def test_the_host_is_told_only_what_lasts_after_the_night(world, laptop, until_it_is_back):
    office = PostOffice()
    world.with_settings(smtp_url=f"smtp://127.0.0.1:{office.port}", operator_mail="op@example.org")
    watch = alerts.Watch(world.site)
    laptop.offline(hours=4)
    watch.look()
    with office.open():
        world.wait(**until_it_is_back)
        watch.look()
        assert office.mails == []
        world.wait(minutes=5)
        watch.look()
    (alert,) = office.mails
    assert "The IMAP mailbox" in alert.words
