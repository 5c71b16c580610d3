"""Workers and people act on one tournament at the same moment, on PostgreSQL."""

import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

from harness import club
from harness.programs import eventually
from pbem.services.accounts import players
from pbem.services.base import checkups
from pbem.services.operating import people
from pbem.services.privacy import erasure
from pbem.services.tournaments import course, entering, finding, games
from pbem.store.games import Game, Seat
from pbem.store.mails import MailKind, Outgoing
from pbem.store.tournaments import Format, Stage, Status
from tests.production.test_races import waits
from tests.tournaments.test_course import pairings, statuses, stored

pytestmark = pytest.mark.parametrize("database", ["postgresql"], indirect=True)

FIELD = ["anna", "ben", "cleo", "dan", "olga"]


def accepts_again(tx):
    entering.accept(tx, club.part(tx, 1, "anna"))


def leaves(tx):
    players.lock(tx, club.member(tx, "anna"))
    entering.leave(tx, club.part(tx, 1, "anna"))


def is_blocked(tx):
    people.block(tx, "anna@example.org")


def organiser_goes(tx):
    erasure.delete_account(tx, club.member(tx, "olga"))


def work(world):
    while course.step_next(world.site):
        pass


@pytest.mark.parametrize("steps_before", [0, 1], ids=["the draw", "the first games"])
@pytest.mark.parametrize("act", [accepts_again, leaves, is_blocked, organiser_goes])
def test_a_second_worker_and_a_person_come_in_the_middle_of_a_step(
    world, monkeypatch, caplog, act, steps_before
):
    monkeypatch.setattr(games, "BATCH", 4)
    club.organise(world, FIELD, format=Format.LEAGUE)
    with world.site.writing() as tx:
        entering.enter(tx, 1, club.member(tx, "olga"))
    for _ in range(steps_before):
        course.step_next(world.site)
    seeds, seed_lock, others = world.seeds, threading.Lock(), []

    def person():
        with world.site.writing() as tx:
            act(tx)

    def second_worker():
        with world.site.writing() as tx:
            checkups.order(tx, 1)
        work(world)

    def new_seed():
        """The first is asked for under the tournament's lock."""
        if not others:
            others.extend(pool.submit(each) for each in (person, second_worker))
            eventually(lambda: waits(world) + sum(o.done() for o in others) == 2, "the others")
        with seed_lock:
            return next(seeds)

    world.seeds = iter(new_seed, None)
    with ThreadPoolExecutor(2) as pool:
        work(world)
    for other in others:
        other.result()
    work(world)

    assert "could not move on" not in caplog.text
    with world.site.reading() as tx:
        opened = sorted(filter(None, (each.game_id for each in pairings(world))))
        assert tx.db.scalars(select(Game.id).order_by(Game.id)).all() == opened
        playing = {p.player_id for p in finding.participants(tx, stored(world), Status.PLAYING)}
        assert len(playing) == (5 if act is accepts_again else 4)
        again = finding.participants(tx, stored(world, 2), Status.PLAYING)
        assert {each.player_id for each in again} == playing
        running = [game.id for game in club.running_games(tx, 1)]
        seats = Counter(tx.db.scalars(select(Seat.player_id).where(Seat.game_id.in_(running))))
        assert seats == dict.fromkeys(playing, len(playing) - 1)
        told = Counter(tx.db.scalars(select(Outgoing.player_id).filter_by(kind=MailKind.ROUND)))
        assert {told[each] for each in playing} == {1}
    club.settle_round(world, 1)
    assert stored(world).stage is Stage.FINISHED
    assert statuses(world, "ben") == [Status.PLAYING]
