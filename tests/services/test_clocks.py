from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from threading import Barrier

import pytest
from sqlalchemy import select

from harness.positions import position
from harness.world import World
from pbem.inbound.transport import intake
from pbem.mail.smtp import NotSentError
from pbem.mail.status import Fault
from pbem.services.mailroom import delivery, inbox
from pbem.services.operating import sweep
from pbem.store.games import Absence, Agent, Entry
from pbem.store.players import Notify

# The world begins on Monday 1 March 2027, at 12:00 UTC.


def start(world, *names, **options):
    names = names or ("anna", "ben")
    world.start(*names, position=position(*[()] * len(names)), **options)
    return world.last("anna", "turn")


def waiting_for(world):
    return world.game(1)["waiting_for"]


def kinds(mails):
    return [(mail.to[0], mail.kind) for mail in mails]


def runs_out_after(world, **duration):
    """Asserts that the open decision lasts this long, and not a minute longer."""
    decision = world.game(1)["decision"]
    world.after(**duration)
    assert world.game(1)["decision"] == decision
    mails = world.after(minutes=1)
    assert world.game(1)["decision"] > decision
    return mails


def test_one_reminder_comes_and_at_the_deadline_the_turn_is_passed(world):
    turn = start(world)
    assert "Please move by Thursday 4 March, 12:00 UTC." in turn.words
    assert world.after(hours=47) == []
    (reminder,) = world.after(hours=1)
    assert (reminder.kind, reminder.board) == ("reminder", turn.board)
    assert world.after(hours=12) == []
    (next_turn,) = runs_out_after(world, hours=12)
    assert "Anna ran out of time" in next_turn.words
    assert world.guest.post(turn.board, data={"move": "pass"}).status_code == 409


def test_the_deadline_is_shown_in_the_players_zone_across_a_daylight_saving_change(world):
    world.now = datetime(2027, 3, 26, 12, tzinfo=UTC)
    world.player("anna", time_zone="Europe/Berlin", language="de")
    assert "Bitte zieh bis Montag, 29. März, 14:00 CEST." in start(world).words
    runs_out_after(world, hours=72)


def test_who_never_opens_the_site_gets_the_operators_zone(world):
    world.with_settings(time_zone="Europe/Berlin")
    assert "Thursday 4 March, 13:00 CET" in start(world).words


def test_weekends_off_go_by_the_players_zone_even_when_one_is_an_hour_short(world):
    world.now = datetime(2027, 3, 26, 12, tzinfo=UTC)  # Friday, 13:00 in Berlin.
    world.player("anna", time_zone="Europe/Berlin")
    assert "Monday 29 March, 13:00 CEST" in start(world, move_hours=24, weekends_off=True).words
    runs_out_after(world, hours=24 + 47)


def test_a_clearing_waits_a_third_of_the_time_and_silence_keeps(world):
    world.start("anna", "ben", position=position([305], [310]), then=(5, 5, 3))
    world.play(1, "pass")
    world.play(1, "home all", seat=1)
    runs_out_after(world, hours=24)
    assert [player["fields"] for player in world.game(1)["position"]["players"]] == [[305], []]


def test_after_three_timeouts_in_a_row_the_computer_plays_until_the_player_is_back(world):
    start(world)
    for turn in ("timeout", "timeout", "pass", "timeout", "timeout"):
        if turn == "pass":
            world.play(1, "pass")
        else:
            world.after(hours=73)
        world.play(1, "pass")
    assert "the computer takes your seat" in world.after(hours=48)[0].words
    world.after(hours=25)
    notice = world.last("anna", "news")
    assert "The computer plays for you" in notice.subject
    world.play(1, "pass")
    world.work()
    assert waiting_for(world) == [1] and world.game(1)["position"]["players"][0]["fields"]

    world.reply(notice, "back")
    assert "Anna is back." in world.browser("ben").get("/games/1").text
    world.play(1, "pass")
    assert kinds(world.work()) == [("a", "turn")]


def test_or_the_player_is_resigned(world):
    start(world, "anna", "ben", "cleo", absence=Absence.RESIGN)
    for _ in range(3):
        world.after(hours=73)
        world.play(1, "pass")
        world.play(1, "pass")
    assert world.game(1)["position"]["players"][0]["out"]
    assert "You are out of the game" in world.last("anna").subject


def test_a_game_that_everybody_has_left_is_closed_with_notice(world):
    start(world, move_hours=12)
    for _ in range(12):
        world.after(hours=13)
    assert (world.game(1)["phase"], world.game(1)["winner"]) == ("over", None)
    assert world.last("anna").kind == world.last("ben").kind == "over"


def test_a_game_that_never_starts_is_called_off_with_notice(world):
    world.browser("anna").press("/games/new", "Create the game", guests="ben@example.org")
    assert world.after(days=29) == []
    to_host, to_guest = world.after(days=1)
    assert "called off" in to_host.subject and "called off" in to_guest.subject
    assert world.game(1)["phase"] == "over"


def test_without_a_clock_reminders_repeat_and_only_a_long_absence_costs_the_seat(world):
    assert "Please move by" not in start(world, move_hours=None).words
    days = [day for day in range(1, 90) if world.after(days=1)]
    assert days == [3, 17, 31, 45, 59, 73, 87] and waiting_for(world) == [0]
    assert ("a", "news") in kinds(world.after(days=2))


@pytest.mark.parametrize("hours", ["11", "337", "-1", "soon"])
def test_a_time_outside_the_range_is_refused(world, hours):
    assert world.browser("anna").submit("/games/new", move_hours=hours).status_code == 422


def test_vacation_stops_the_clock_is_seen_by_the_table_and_has_an_allowance(world):
    turn = start(world)
    anna = world.browser("anna")
    world.after(days=1)
    assert "stand still from now until Friday 12 March" in world.reply(turn, "vacation 10")[0].words
    assert "on vacation until" in world.browser("ben").get("/games/1").text
    assert world.after(days=4) == []
    assert "left this year: 26." in anna.press("/settings", "End my vacation").text
    assert anna.submit("/settings/vacation", days="27").status_code == 422
    runs_out_after(world, days=2)
    world.wait(days=310)
    assert "left this year: 30." in world.browser("anna").get("/settings").text


def test_a_pause_needs_everybody_and_anybody_ends_it(world):
    turn = start(world, "anna", "ben", "bot:easy")
    world.reply(turn, "pause")
    world.after(days=1)
    world.reply(world.last("ben", "news"), "pause")
    assert "is paused" in world.last("anna").subject
    assert world.after(days=20) == []
    world.browser("ben").press("/games/1", "End the pause")
    runs_out_after(world, days=2)


def test_a_pause_ends_by_itself_and_a_turn_that_began_in_it_has_its_whole_time(world):
    start(world)
    world.browser("anna").press("/games/1", "Propose a pause")
    world.browser("ben").press("/games/1", "Agree to the pause")
    world.play(1, "pass")
    assert kinds(world.after(days=30)) == [("a", "news"), ("b", "news")]
    runs_out_after(world, days=3)


def test_time_during_which_the_service_was_down_is_charged_to_nobody(world, database, tmp_path):
    start(world)
    world.after(days=1)
    restarted = World(database, tmp_path)
    restarted.now = world.now + timedelta(days=10)
    sweep.sweep(restarted.site)
    assert restarted.work() == []
    runs_out_after(restarted, days=2)


def failing_for(world, error, days):
    """Anna's mail fails with `error`, while Ben's goes out."""

    class Picky:
        def send(self, parcel):
            if parcel.recipient == "anna@example.org":
                raise error

    for _ in range(days):
        while delivery.send_next(world.site, Picky()):
            pass
        world.wait(days=1)
        sweep.sweep(world.site)


def test_the_clock_waits_while_mail_fails_through_our_own_fault(world):
    world.start("anna", "ben", position=position())
    failing_for(world, NotSentError("refused the login"), days=8)
    world.last("anna", "turn")
    runs_out_after(world, days=3)


def test_it_waits_for_a_recipients_trouble_too(world):
    world.start("anna", "ben", position=position())
    failing_for(world, NotSentError("mailbox full", Fault.RECIPIENT), days=4)
    world.last("anna", "turn")
    runs_out_after(world, days=3)


def test_who_has_switched_mail_off_is_on_the_clock_from_the_start(world):
    world.player("anna", mail_stop="unsubscribed")
    world.start("anna", "ben", position=position())
    runs_out_after(world, days=3)


def test_short_outages_do_not_put_off_the_reminders_of_a_game_without_a_clock(world):
    start(world, move_hours=None)
    world.after(days=2)
    world.now += timedelta(minutes=3)
    sweep.sweep(world.site)
    assert kinds(world.after(days=1)) == [("a", "reminder")]


def test_a_pause_begins_when_the_last_one_against_it_leaves(world):
    start(world, "anna", "ben", "cleo")
    world.browser("anna").press("/games/1", "Propose a pause")
    world.browser("ben").press("/games/1", "Agree to the pause")
    world.browser("cleo").press("/games/1", "Resign")
    assert "is paused" in world.last("anna").subject
    assert world.after(days=20) == []


def test_a_pause_that_ends_in_quiet_hours_costs_no_time_and_brings_the_link(world):
    world.player("anna", quiet_from=22, quiet_until=8)
    turn = start(world, move_hours=12)
    world.after(hours=9, minutes=30)
    world.reply(turn, "pause")
    world.reply(world.last("ben", "news"), "ja")
    world.after(hours=1)
    world.reply(world.last("ben"), "resume")
    (resumed,) = (mail for mail in world.after(hours=9, minutes=30) if "goes on" in mail.subject)
    assert resumed.board == turn.board and "2 March, 10:30" in resumed.words
    runs_out_after(world, hours=2, minutes=30)


def test_a_rival_cannot_start_a_digest_readers_clock_with_a_pause(world):
    world.player("anna", notify=Notify.DIGEST)
    world.start("anna", "ben", position=position(), move_hours=12)
    for words in ("pause", "resume"):
        world.reply(world.last("ben", "start"), words)
    assert kinds(world.after(hours=20)) == [("a", "digest")]
    assert waiting_for(world) == [0]


def test_only_a_yes_to_the_proposal_agrees_to_a_pause(world):
    world.reply(start(world), "pause")
    assert kinds(world.reply(world.last("ben", "start"), "Yes!")) == [("b", "refusal")]


def test_a_proposal_lapses_and_its_proposer_hears_of_a_no(world):
    turn = start(world, move_hours=336)
    world.reply(turn, "pause")
    world.reply(world.last("ben", "news"), "resume")
    assert "Ben has declined the pause" in world.last("anna").subject
    world.reply(turn, "pause")
    world.after(days=7)
    world.reply(world.last("ben", "news"), "pause")
    assert "proposes a pause" in world.last("anna").subject


def test_a_reply_received_in_time_beats_the_timeout_while_it_is_still_queued(world):
    turn = start(world)
    world.wait(hours=71)
    intake.accept(world.site, turn.reply("S-310").as_bytes())
    world.wait(hours=2)
    sweep.sweep(world.site)
    world.work()
    assert world.game(1)["position"]["players"][0]["fields"] == [310]


@pytest.mark.parametrize("replied", [False, True])
def test_no_turn_times_out_until_the_imap_mailbox_has_been_read(world, replied):
    turn = start(world)
    world.with_settings(imap_url="imap://unused@127.0.0.1")
    world.after(days=4)
    assert waiting_for(world) == [0]
    if replied:
        intake.accept(world.site, turn.reply("S-310").as_bytes())
    with world.site.writing() as tx:
        inbox.move_bookmark(tx, "inbox", 1, 1, tx.now)
    sweep.sweep(world.site)
    world.work()
    assert waiting_for(world) == [1]
    assert world.game(1)["position"]["players"][0]["fields"] == ([310] if replied else [])


def test_a_move_and_a_timeout_at_the_same_moment_have_one_outcome(world):
    start(world, absence=Absence.RESIGN)
    world.wait(days=4)
    link, decision, together = world.board(1), world.game(1)["decision"], Barrier(3)

    def at_once(job):
        together.wait()
        return job()

    jobs = [
        lambda: world.guest.post(link, data={"move": "S-310"}),
        *[lambda: sweep.sweep(world.site)] * 2,
    ]
    with ThreadPoolExecutor(3) as pool:
        page, *_ = pool.map(at_once, jobs)
    with world.site.reading() as tx:
        timeouts = len(tx.db.scalars(select(Entry).where(Entry.agent == Agent.CLOCK)).all())
    assert (page.status_code, timeouts) in {(303, 0), (409, 1)}
    assert world.game(1)["decision"] == decision + 1


def test_quiet_hours_hold_mail_back_and_cost_no_time(world):
    world.now = datetime(2027, 3, 27, 22, tzinfo=UTC)  # The night in which Berlin loses an hour.
    world.player("anna", time_zone="Europe/Berlin", quiet_from=22, quiet_until=7)
    world.start("anna", "ben", position=position())
    assert world.after(hours=6, minutes=59) == []
    assert kinds(world.after(minutes=1)) == [("a", "start"), ("a", "turn")]
    runs_out_after(world, days=3)


def test_a_reminder_that_quiet_hours_would_make_too_late_comes_before_them(world):
    world.player("anna", quiet_from=19, quiet_until=7)
    start(world, move_hours=12)
    assert kinds(world.after(hours=6, minutes=50)) == [("a", "reminder")]


def test_a_digest_lists_all_waiting_games_daily_and_starts_their_clocks(world):
    world.player("anna", confirmed=True, time_zone="Europe/Berlin")
    world.browser("anna").press("/settings", "Save", notify="digest", digest_hour="8")
    for title in ("First", "Second"):
        world.start("anna", "ben", title=title, position=position())
    assert world.after(hours=18, minutes=59) == []
    (digest,) = world.after(minutes=1)
    assert digest.subject.startswith("2 games wait for you")
    assert (len(digest.links("/m/")), len(digest.links("mailto:"))) == (2, 2)
    assert "Until Friday 5 March, 08:00 CET." in digest.words
    world.guest.post(digest.links("/m/")[1], data={"move": "pass"})
    assert world.after(days=1)[0].subject.startswith("1 game waits")
    runs_out_after(world, days=2)


def test_who_wants_no_mail_is_on_the_clock_at_once(world):
    world.player("anna", notify="digest")
    world.start("anna", "ben", position=position())
    world.browser("anna").press("/settings", "Save", notify="never")
    runs_out_after(world, days=3)
    assert {mail.kind for mail in world.sent if mail.to[0] == "a"} == {"start", "sign-in"}


def test_turning_the_digest_off_sends_what_it_held(world):
    world.player("anna", notify="digest")
    world.start("anna", "ben", position=position())
    world.browser("anna").press("/settings", "Save", notify="at-once")
    assert kinds(world.work()) == [("a", "turn")] and world.after(days=1) == []
