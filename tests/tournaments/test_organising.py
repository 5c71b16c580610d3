"""What an organiser does, and what befalls a tournament from outside."""

from contextlib import contextmanager
from datetime import date, timedelta

import pytest
from sqlalchemy import select

from harness import club
from pbem.search.computer import Level
from pbem.services.base import user_input
from pbem.services.base.errors import RefusedError, TooOftenError
from pbem.services.operating import backing_up, people, readdressing, restoring
from pbem.services.play import seating
from pbem.services.privacy import erasure, personal_data
from pbem.services.tournaments import entering, finding, inviting, organising, planning
from pbem.services.tournaments.plans import Plan
from pbem.store.archive import Rating
from pbem.store.tournaments import Bulletin, Format, Pairing, Participant, Stage, Status

FOUR = ["anna", "ben", "cleo", "dan"]


@contextmanager
def as_organiser(world, tournament_id=1):
    world.work()
    with world.site.writing() as tx:
        yield tx, organising.organised(tx, tournament_id, club.member(tx, "olga"))
    world.work()


def one_by_one(world):
    club.organise(world, FOUR, format=Format.ROUND_ROBIN, at_once=1)
    world.work()


def test_a_removed_player_loses_their_games_but_no_rating_and_can_be_taken_back(world):
    one_by_one(world)
    for _ in range(3):
        club.move(world, *FOUR)
    with as_organiser(world) as (tx, cup):
        organising.remove(tx, cup, club.part(tx, 1, "dan").id)
    assert "The organiser has withdrawn you" in world.last("dan", "bulletin").words
    assert club.table(world, 1)[0][-1] == ("dan", 0)
    with as_organiser(world) as (tx, cup):
        assert not tx.db.scalars(
            select(Rating).filter_by(player_id=club.member(tx, "dan").id)
        ).all()
        organising.readmit(tx, cup, club.part(tx, 1, "dan").id)
    club.play_out(world, 1)
    assert dict(club.table(world, 1)[0])["dan"] == 4


def test_a_substitute_takes_the_points_once_they_accept_and_the_computer_ends_the_game(world):
    one_by_one(world)
    club.settle_round(world, 1)
    with as_organiser(world) as (tx, cup):
        organising.replace(
            tx, cup, club.part(tx, 1, "dan").id, user_input.contact("eve@example.org")
        )
    assert "the points of Dan" in world.last("eve", "entry").words
    assert dict(club.table(world, 1)[0])["dan"] == 2

    world.reply(world.last("eve", "entry"), "accept")

    assert dict(club.table(world, 1)[0])["eve"] == 2
    assert "Eve has taken the place and the points of Dan" in world.last("dan", "bulletin").words
    with world.site.writing() as tx:
        dan = club.member(tx, "dan")
        (seat,) = (s for game in club.running_games(tx, 1) for s in game.seats if s.player is dan)
        assert seat.computer
        with pytest.raises(RefusedError, match="given your place"):
            seating.hand_over(tx, seat, None)
    world.after(days=22)
    assert "You have 1 game" in world.last("eve", "round").words
    with pytest.raises(RefusedError, match="last round"), as_organiser(world) as (tx, cup):
        organising.replace(tx, cup, club.part(tx, 1, "ben").id, user_input.contact("x@example.org"))


def test_the_computer_can_take_both_places_of_a_game(world):
    one_by_one(world)
    for name in FOUR[:3]:
        with as_organiser(world) as (tx, cup):
            organising.replace(tx, cup, club.part(tx, 1, name).id, Level.EASY)
    for _ in range(3):
        world.after(days=22)
    assert sum(points for _name, points in club.table(world, 1)[0]) == 12


def test_a_player_cannot_let_the_computer_play_for_them(world):
    one_by_one(world)
    with pytest.raises(RefusedError, match="cannot play for you"), world.site.writing() as tx:
        seating.hand_over_own(tx, club.running_games(tx, 1)[0].seats[0], Level.MASTER)


def test_a_round_is_only_extended_and_its_games_last_as_long(world):
    one_by_one(world)
    with pytest.raises(RefusedError, match="a day after"), as_organiser(world) as (tx, cup):
        organising.extend(tx, cup, date(2027, 3, 20))
    with as_organiser(world) as (tx, cup):
        organising.extend(tx, cup, date(2027, 3, 30))
        for game in club.running_games(tx, 1):
            game.paused = True
    world.after(days=29)
    assert not any(points for _name, points in club.table(world, 1)[0])
    world.after(hours=6)
    assert sum(points for _name, points in club.table(world, 1)[0]) == 4


def test_a_correction_needs_a_reason_is_told_and_can_change_the_winner(world):
    one_by_one(world)
    club.play_out(world, 1)
    with as_organiser(world) as (tx, cup):
        cleo, dan = (club.part(tx, 1, name).id for name in FOUR[2:])
        found = tx.db.scalars(select(Pairing)).all()
        pairing = next(each for each in found if set(each.entrants) == {cleo, dan})
        for winners, reason, cause in ([cleo], " ", "reason"), ([1], "x", "this table"):
            with pytest.raises(RefusedError, match=cause):
                organising.correct(tx, cup, pairing.id, winners, reason)
        organising.correct(tx, cup, pairing.id, [cleo], "Resigned by a slip.")
    words = world.last("anna", "bulletin").words
    assert "The points now go to Cleo. The reason: | Resigned by a slip. Cleo has won." in words


def test_calling_off_the_next_season_ends_a_league(world):
    club.organise(world, FOUR, format=Format.LEAGUE)
    with as_organiser(world, 2) as (tx, season):
        organising.call_off(tx, season)
    assert "The league ends" in world.last("anna", "bulletin").subject
    club.play_out(world, 1)
    assert "last season" in world.last("anna", "ranking").words


def test_guests_hear_of_a_new_start(world):
    club.organise(world, FOUR, accepted=False)
    with as_organiser(world) as (tx, cup):
        organising.move_start(tx, cup, date(2027, 3, 3))
    assert "It starts on Wednesday 3 March" in world.last("anna", "bulletin").words


def test_who_may_enter(world):
    club.organise(world, FOUR, accepted=False)
    club.organise(world, [], open=True)
    world.player("robot", program=True)
    for number, name, cause in (1, "eve", "by invitation"), (2, "robot", "no programs"):
        with pytest.raises(RefusedError, match=cause), world.site.writing() as tx:
            entering.enter(tx, number, club.member(tx, name))
    with world.site.writing() as tx:
        assert entering.enter(tx, 2, club.member(tx, "eve")) is entering.enter(
            tx, 2, club.member(tx, "eve")
        )
    with pytest.raises(RefusedError, match="Only the organiser"), world.site.writing() as tx:
        organising.organised(tx, 1, club.member(tx, "anna"))


def test_guests_who_cannot_be_asked_are_named_and_hold_up_an_early_start(world):
    world.player("dan", invitations=False)
    with world.site.writing() as tx:
        guests = [user_input.contact(f"{name}@example.org") for name in [*FOUR, "olga"]]
        cup, said = planning.create(tx, club.member(tx, "olga"), Plan(), guests, plays=False)
    assert said[:2] == ["3 guests are invited.", "No invitation can be sent to da…@example.org."]
    assert "your own address was left out" in said[2]
    assert not cup.early


@pytest.mark.parametrize(
    ("plan", "day", "cause"),
    [
        (Plan(table_size=5), None, "two, three or four"),
        (Plan(move_hours=72, round_days=10), None, "from 15 to 180 days"),
        (Plan(title="x" * 41), None, "at most 40"),
        (Plan(), date(2027, 2, 28), "That day is over"),
        (Plan(), date(9999, 12, 31), "within 180 days"),
    ],
)
def test_a_plan_that_cannot_work_is_refused(world, plan, day, cause):
    with pytest.raises(RefusedError, match=cause), world.site.writing() as tx:
        planning.create(tx, club.member(tx, "olga"), plan, [], plays=True, starts_on=day)


def test_the_field_and_the_mails_to_it_are_limited(world, monkeypatch):
    monkeypatch.setattr(inviting, "MOST", 4)
    club.organise(world, FOUR, accepted=False)
    with pytest.raises(RefusedError, match="at most 4"), as_organiser(world) as (tx, cup):
        inviting.invite(tx, cup, [Level.EASY])
    with pytest.raises(TooOftenError), as_organiser(world) as (tx, cup):
        for _ in range(11):
            organising.write_to_all(tx, cup, "Hello")


def test_blocking_and_deleting_accounts_leave_it_sound(world):
    club.organise(world, [*FOUR, "eve"], format=Format.LEAGUE, at_once=1)
    with as_organiser(world) as (tx, cup):
        organising.write_to_all(tx, cup, "Call me on 0123")
    club.settle_round(world, 1)
    with world.site.writing() as tx:
        assert len(personal_data.collect(tx, club.member(tx, "eve"))["tournaments"]) == 2
        people.block(tx, "dan@example.org")
    for name in "eve", "olga":
        with world.site.writing() as tx:
            erasure.delete_account(tx, club.member(tx, name))

    club.play_out(world, 1)
    world.after(days=4)

    assert club.table(world, 1)[1][0][0] == "cleo"
    assert {name for name, _points in club.table(world, 2)[1]} == {"anna", "ben", "cleo"}
    assert "Former player" in world.last("anna", "ranking").words
    with world.site.reading() as tx:
        assert not any(tx.db.scalars(select(Participant.label)))
        assert "0123" not in "".join(tx.db.scalars(select(Bulletin.text)))


def test_a_corrected_address_keeps_its_place_under_a_new_token(world):
    one_by_one(world)
    old = world.last("dan", "round")
    world.player("daniel", confirmed=True)
    with world.site.writing() as tx:
        readdressing.readdress(tx, "dan@example.org", "daniel@example.org")
    assert "daniel@example.org" not in [mail.to for mail in world.reply(old, "standings")]
    club.play_out(world, 1)
    assert club.table(world, 1)[0][0] == ("daniel", 6)


def test_a_restored_tournament_gets_the_lost_days_back_and_ends(world, blank, tmp_path):
    one_by_one(world)
    club.settle_round(world, 1)
    backing_up.back_up(world.site, tmp_path / "backup")
    restored = blank("sqlite")
    restored.now = world.now + timedelta(days=30)

    restoring.restore(restored.site, tmp_path / "backup", moving=False)

    restored.after(seconds=1)
    assert "now ends on Wednesday 21 April" in restored.last("anna", "bulletin").words
    with restored.site.reading() as tx:
        assert len(club.running_games(tx, 1)) == 2
    club.play_out(restored, 1)
    assert club.table(restored, 1)[0] == [("dan", 6), ("cleo", 4), ("ben", 2), ("anna", 0)]
    with restored.site.reading() as tx:
        assert finding.get(tx, 1).stage is Stage.FINISHED
        assert club.part(tx, 1, "dan").status is Status.PLAYING
