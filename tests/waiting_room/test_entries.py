from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from sqlalchemy import event, select

from pbem.services.accounts import players
from pbem.services.base.errors import RefusedError, TooOftenError
from pbem.services.games import remarks, seats
from pbem.services.lobby import hosting
from pbem.services.operating import people
from pbem.services.privacy import erasure, personal_data
from pbem.services.waiting_room import entries, rounds
from pbem.services.waiting_room.wishes import Wish
from pbem.store.players import MailStop
from pbem.store.waiting_room import RoomEntry
from tests.waiting_room.helpers import enter, member, person, tables, waiting


def test_the_second_to_come_starts_a_game_without_a_host(world):
    assert enter(world, "anna", move_hours=24) is None
    assert waiting(world, "anna").expires_at == world.now + timedelta(days=7)
    assert enter(world, "ben") is None
    assert enter(world, "cleo", move_hours=24) == 1
    assert tables(world) == [["anna", "cleo"]]
    assert waiting(world, "ben") and not waiting(world, "anna") and not waiting(world, "cleo")
    assert "1 day a move" in world.last("anna", "start").words


def test_ratings_further_apart_meet_later_and_a_newcomer_counts_as_a_thousand(world):
    enter(world, "anna", 1300)
    enter(world, "ben")
    world.after(hours=3, minutes=59)
    assert not tables(world)
    world.after(minutes=1)
    assert tables(world) == [["anna", "ben"]]


def test_computers_of_the_players_strength_fill_the_table_after_a_day(world):
    enter(world, "anna", 1500, size=4, computers=True)
    enter(world, "ben", 1500, size=4)
    enter(world, "cleo", 1400, size=4, computers=True)
    world.after(hours=23)
    assert not tables(world)
    world.after(hours=1)
    assert tables(world) == [["anna", "cleo", "strong", "strong"]] and waiting(world, "ben")


def test_entering_again_changes_the_wish_and_keeps_the_time_waited(world):
    enter(world, "anna", size=3)
    began = world.now
    world.wait(hours=5)
    enter(world, "anna", size=4)
    now = waiting(world, "anna")
    assert (now.wish, now.entered_at) == (Wish(4), began)
    assert now.expires_at == world.now + timedelta(days=7)


def test_whoever_has_left_gets_no_game(world):
    enter(world, "anna")
    with world.site.writing() as tx:
        assert [entries.leave(tx, person(tx, "anna")) for _ in range(2)] == [True, False]
    assert enter(world, "ben") is None


def test_an_entry_expires_and_its_player_is_told_once(world):
    enter(world, "anna", size=3)
    assert not world.after(days=6, hours=23)
    (mail,) = world.after(hours=1)
    assert mail.kind == "room" and "3 players, 3 days a move" in mail.words
    assert not waiting(world, "anna") and not world.after(days=1)


@pytest.mark.parametrize("muter", ["anna", "ben"])
def test_a_mute_in_a_finished_game_keeps_two_apart_until_it_is_taken_back(world, muter):
    def mute(numbers):
        with world.site.writing() as tx:
            remarks.mute(seats.locked(tx, 1, person(tx, muter)), numbers)

    world.start("anna", "ben")
    mute([0, 1])
    with world.site.writing() as tx:
        hosting.close(tx, 1)
    enter(world, "anna")
    enter(world, "ben")
    world.after(days=2)
    assert not tables(world)
    mute([])
    world.after(hours=1)
    assert tables(world) == [["anna", "ben"]]


def test_a_program_meets_only_those_who_allow_it(world):
    member(world, "robot", program=True)
    enter(world, "robot")
    assert enter(world, "anna") is None
    member(world, "anna", meets_programs=True)
    assert enter(world, "anna")


@pytest.mark.parametrize("column", ["vacation_until", "mail_stop", "unreachable_since"])
def test_whoever_could_not_move_cannot_enter_and_is_passed_over_meanwhile(world, column):
    value = MailStop.BOUNCED if column == "mail_stop" else world.now + timedelta(days=3)
    enter(world, "anna")
    world.player("anna", **{column: value})
    assert enter(world, "ben") is None and waiting(world, "anna").obstacle
    with pytest.raises(RefusedError, match="No game is found for you while"):
        enter(world, "anna")
    world.player("anna", **{column: None})
    world.after(hours=1)
    assert tables(world) == [["anna", "ben"]]


@pytest.mark.parametrize(
    ("wish", "reason"),
    [({"size": 1}, "two to six"), ({"size": 7}, "two to six"), ({"move_hours": 5}, "1, 3 or 7")],
)
def test_a_wish_that_cannot_be_met_is_refused(world, wish, reason):
    with pytest.raises(RefusedError, match=reason):
        enter(world, "anna", **wish)


def test_entering_is_limited(world):
    for _ in range(20):
        enter(world, "anna")
    with pytest.raises(TooOftenError):
        enter(world, "anna")


def test_blocking_takes_a_player_out_of_the_room_for_good(world):
    enter(world, "anna")
    with world.site.writing() as tx:
        people.block(tx, "anna@example.org")
        people.unblock(tx, "anna@example.org")
    assert enter(world, "ben") is None


def test_entries_are_exported_and_erased(world):
    for name in "anna", "ben", "anna":
        enter(world, name)
    with world.site.writing() as tx:
        exported = personal_data.collect(tx, person(tx, "anna"))["waiting_room"]
        assert {each["game_id"] for each in exported} == {1, None}
        erasure.delete_account(tx, person(tx, "anna"))
        assert [each.player.name for each in tx.db.scalars(select(RoomEntry))] == ["Ben"]


def test_a_round_with_nothing_due_only_reads_once(world):
    enter(world, "anna")
    statements = []

    def note(_connection, _cursor, statement, *_rest):
        statements.append(statement)

    event.listen(world.site.database.engine, "before_cursor_execute", note)
    rounds.make(world.site)
    event.remove(world.site.database.engine, "before_cursor_execute", note)
    assert [each.split()[0] for each in statements if each != "BEGIN"] == ["SELECT"]


@pytest.mark.parametrize("count", [2, 6])
def test_people_who_enter_at_the_same_moment_each_get_exactly_one_game(world, count):
    names = ["anna", "ben", "cleo", "dora", "emil", "finn"][:count]
    ids, barrier = [member(world, name) for name in names], Barrier(count)

    def come(player_id):
        barrier.wait()
        with world.site.writing() as tx:
            entries.enter(tx, players.get(tx, player_id), Wish())

    with ThreadPoolExecutor(count) as pool:
        list(pool.map(come, ids))
    assert sorted(name for table in tables(world) for name in table) == names


def test_a_player_who_is_being_changed_holds_nobody_up_and_is_found_a_moment_later(world):
    if world.site.database.engine.name == "sqlite":
        pytest.skip("It has only one writer at a time.")
    enter(world, "anna")
    with world.site.writing() as tx:
        players.lock(tx, person(tx, "anna"))
        assert enter(world, "ben") is None
    world.after(seconds=1)
    assert tables(world) == [["anna", "ben"]]
