import pytest
from sqlalchemy import select

from harness.specimens import BOUNCE
from harness.world import written
from pbem.services.games import log
from pbem.services.lobby import hosting
from pbem.services.operating import backing_up, people, readdressing, restoring, sweep
from pbem.services.play import seating
from pbem.services.privacy import erasure
from pbem.services.waiting_room.wishes import Wish
from pbem.store.archive import Profile, Rating
from tests.waiting_room.helpers import enter, member, person, tables, waiting

NAMES = ["anna", "ben", "cleo"]


@pytest.fixture
def order(world):
    """Three from the room have a game. Their names, in the order in which they move."""
    for name in NAMES:
        enter(world, name, size=3)
    world.work()
    first = world.game(1)["position"]["active"]
    return NAMES[first:] + NAMES[:first]


def move(world):
    while world.game(1)["phase"] == "clear":
        world.play(1, "keep")
    assert world.play(1, "pass").status_code == 303


def time_out(world):
    return world.after(days=3, minutes=1)


def test_a_missed_first_move_calls_the_game_off_and_everybody_hears_why(world, order):
    came, absent, unasked = order
    move(world)
    mails = {mail.to.partition("@")[0]: mail for mail in time_out(world)}
    assert {name: mail.kind for name, mail in mails.items()} == dict.fromkeys(NAMES, "room")
    assert "You have not made your first move" in mails[absent].words
    for name in came, unasked:
        assert f"{absent.title()} has not made a first move" in mails[name].words
    assert "Called off, and not rated" in world.guest.get("/games/1").text
    with world.site.reading() as tx:
        assert not tx.db.scalar(select(Rating))
        assert not any(tx.db.scalars(select(Profile.games)))
    assert "/games/1" not in world.guest.get("/archive").text

    assert waiting(world, came).wish == Wish(3) and "reply “stop waiting”" in mails[came].words
    assert not waiting(world, absent) and not waiting(world, unasked)
    assert "reply “play 3 normal”" in mails[unasked].words
    world.reply(mails[unasked], "play 3 normal")
    assert waiting(world, unasked).wish == Wish(3)
    assert not world.after(hours=2)


def test_the_reminder_says_what_is_at_stake(world, order):
    (reminder,) = world.after(days=2, hours=1)
    assert "the game is called off" in reminder.words


def test_whoever_is_put_back_may_get_a_table_at_once(world, order):
    move(world)
    for name in "dora", "emil":
        enter(world, name, size=3)
    time_out(world)
    assert tables(world) == [["dora", "emil", order[0]]]
    assert "another game already" in world.last(order[0], "room").words


def test_after_everybodys_first_move_a_timeout_only_passes(world, order):
    for _name in order:
        move(world)
    time_out(world)
    assert tables(world) == [NAMES]


def test_another_game_without_a_host_is_never_called_off(world):
    for name in NAMES:
        member(world, name)
    enter(world, "anna", size=6)
    with world.site.writing() as tx:
        hosting.start_unhosted(tx, [person(tx, name) for name in NAMES], hosting.Options())
    time_out(world)
    with world.site.writing() as tx:
        seating.resign(tx, log.lock(tx, 1), person(tx, "anna"))
    assert tables(world) == [NAMES]


@pytest.mark.parametrize(
    "go",
    [
        lambda tx, player: seating.resign(tx, log.lock(tx, 1), player),
        lambda tx, player: people.block(tx, player.address),
        erasure.delete_account,
    ],
    ids=["resigned", "blocked", "erased"],
)
def test_going_before_the_first_move_calls_it_off_too(world, order, go):
    move(world)
    with world.site.writing() as tx:
        go(tx, person(tx, order[2]))
    world.after(seconds=1)
    assert not tables(world) and waiting(world, order[0])
    named = "Former player" if go is erasure.delete_account else order[2].title()
    assert f"{named} has not made a first move" in world.last(order[1], "room").words


def test_a_player_whom_mail_does_not_reach_is_waited_for_as_long_as_any(world, order):
    for kind in "start", "turn":
        bounced = world.last(order[0], kind).sender
        world.receive(written(BOUNCE, From="MAILER-DAEMON@example.org", To=bounced))
    said = "Once the time for their first move has passed, the game is called off"
    assert said in world.last(order[1], "trouble").words
    assert said in world.browser(order[1]).get("/games/1").text
    for days, left in (2, [NAMES]), (1, []):
        world.after(days=days)
        sweep.tidy(world.site)
        assert tables(world) == left


def test_the_rule_and_the_wait_follow_a_player_to_another_account(world, order):
    enter(world, order[0], size=5)
    member(world, "dora")
    with world.site.writing() as tx:
        readdressing.readdress(tx, f"{order[0]}@example.org", "dora@example.org")
    time_out(world)
    assert "You have not made your first move" in world.last("dora", "room").words
    assert waiting(world, "dora").wish == Wish(5) and not waiting(world, order[0])


def test_a_restored_backup_keeps_the_rule_and_those_who_wait(world, order, blank, tmp_path):
    enter(world, "dora")
    backing_up.back_up(world.site, tmp_path / "backup")
    restored = blank("sqlite")
    restoring.restore(restored.site, tmp_path / "backup", moving=False)
    time_out(restored)
    assert enter(restored, "emil") and tables(restored) == [["dora", "emil"]]
