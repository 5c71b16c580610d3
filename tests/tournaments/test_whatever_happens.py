"""Players, organiser, operator and clock do as they please, and a tournament still ends well."""

import logging
import random
from collections import Counter
from contextlib import suppress
from datetime import timedelta

import pytest
from sqlalchemy import select, update

from harness import club
from pbem.competition.results import Result
from pbem.search.computer import Level
from pbem.services.base import user_input
from pbem.services.base.errors import NotFoundError, RefusedError
from pbem.services.games import log
from pbem.services.lobby import declaring, hosting
from pbem.services.operating import people, readdressing, sweep
from pbem.services.play import breaks, calling, computers, seating
from pbem.services.privacy import erasure
from pbem.services.tournaments import course, days, entering, finding, games, organising, ranking
from pbem.store.games import Game
from pbem.store.players import Notify, Player
from pbem.store.tournaments import Format, Pairing, Settled, Stage, Status, Tournament


@pytest.fixture
def database(sqlite):
    return sqlite


class Acts:
    """Each is one transaction, and may be refused."""

    def __init__(self, tx, chance):
        self.tx, self.chance = tx, chance
        self.cup = finding.lock(tx, finding.latest_played(tx, finding.get(tx, 1)).id)
        self.part = chance.choice([p for p in finding.participants(tx, self.cup) if p.player])
        self.player = self.part.player
        self.place = chance.choice(finding.participants(tx, self.cup))
        running = club.running_games(tx, self.cup.id)
        self.game = log.lock(tx, chance.choice(running).id) if running else None

    def _organised(self):
        return self.tx, organising.organised(self.tx, self.cup.id, club.member(self.tx, "olga"))

    def _somebody(self):
        return f"{self.chance.choice(club.names(12))}@example.org"

    def resign(self):
        if self.game and self.game.people:
            seating.resign(self.tx, self.game, self.chance.choice(self.game.people).player)

    def stand_in(self):
        if self.game and self.game.people[1:]:
            seating.stand_in(self.tx, self.game.people[0])

    def close(self):
        if self.game:
            hosting.close(self.tx, self.game.id)

    def leave(self):
        entering.leave(self.tx, self.part)

    def accept(self):
        for invited in finding.participants(self.tx, self.cup, Status.INVITED):
            entering.accept(self.tx, invited)

    def come_back(self):
        entering.accept(self.tx, self.part)

    def take_vacation(self):
        breaks.vacation(self.tx, self.player, 10)

    def declare(self):
        declaring.declare(self.tx, self.player)

    def delete(self):
        erasure.delete_account(self.tx, self.player)

    def block(self):
        people.block(self.tx, self.player.address)

    def readdress(self):
        other = self._somebody()
        club.member(self.tx, other.partition("@")[0]).confirmed = True
        readdressing.readdress(self.tx, self.player.address, other)

    def remove(self):
        organising.remove(*self._organised(), self.place.id)

    def readmit(self):
        organising.readmit(*self._organised(), self.place.id)

    def replace(self):
        organising.replace(*self._organised(), self.place.id, user_input.contact(self._somebody()))
        if self.chance.random() < 0.7:
            self.accept()

    def replace_by_computer(self):
        organising.replace(*self._organised(), self.place.id, Level.EASY)

    def extend(self):
        day = days.day_of(self.cup, self.tx.now) + timedelta(days=8)
        organising.extend(*self._organised(), day)

    def correct(self):
        pairing = self.tx.db.scalar(select(Pairing).filter_by(tournament_id=self.cup.id))
        if pairing:
            organising.correct(*self._organised(), pairing.id, pairing.entrants[-1:], "A slip.")


ACTS = [name for name in vars(Acts) if not name.startswith("_")]


def steps(world, most=1000):
    """Whether the worker has come to rest. Mails are left unwritten, which would take longest."""
    return not all(course.step_next(world.site) for _ in range(most))


def let_pass(world, **time):
    with world.site.writing() as tx:
        tx.db.execute(update(Player).values(notify=Notify.NEVER))
    world.wait(**time)
    sweep.sweep(world.site)


def seasons(world):
    with world.site.reading() as tx:
        return tx.db.scalars(select(Tournament).where(Tournament.round > 0)).all()


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("form", Format)
def test_it_ends_without_an_error_and_all_adds_up(world, caplog, monkeypatch, form, seed):
    monkeypatch.setattr(games, "BATCH", 2)
    chance = random.Random(f"{form} {seed}")
    field = club.names(chance.randint(3, 8)) + ["bot:easy"] * chance.choice([0, 0, 2])
    terms = {"table_size": chance.choice([2, 2, 3, 4]), "at_once": chance.choice([None, 2])}
    club.organise(world, field, format=form, round_days=5, **terms)
    steps(world, 1)

    for _ in range(20):
        with suppress(RefusedError, NotFoundError), world.site.writing() as tx:
            getattr(Acts(tx, chance), chance.choice(ACTS))()
        steps(world, chance.choice([0, 1, 2, 20]))
        computers.think_next(world.site)
        if chance.random() < 0.2:
            let_pass(world, hours=chance.choice([25, 25, 130]))
    assert steps(world)
    last = seasons(world)[-1]
    for _ in range(last.rounds - last.round + 1):
        let_pass(world, days=9)
        assert steps(world)

    assert [each.getMessage() for each in caplog.records if each.levelno >= logging.ERROR] == []
    with world.site.reading() as tx:
        for number in range(1, last.id + 1):
            check(tx, finding.get(tx, number))


def check(tx, cup):
    assert cup.stage is Stage.FINISHED
    played = select(Pairing).filter_by(tournament_id=cup.id).where(Pairing.round <= cup.round)
    pairings = tx.db.scalars(played).all()
    own = {game.id: game for game in tx.db.scalars(select(Game).filter_by(tournament_id=cup.id))}
    points, counts = Counter(), Counter()
    for pairing in pairings:
        assert pairing.settled
        if pairing.settled is not Settled.UNPLAYED:
            won = [pairing.seated[seat] for seat in calling.winners(own.pop(pairing.game_id).state)]
            assert pairing.corrected or pairing.winners == won
        for each in pairing.entrants:
            result = Result(tuple(pairing.entrants), tuple(pairing.winners))
            points[pairing.section, each] += result.points(each)
            counts[pairing.section, each] += 1
    assert not own

    sections = ranking.sections(tx, cup)
    lines = [line for section in sections.values() for line in section]
    for line in lines:
        key = line.section, line.participant_id
        assert (line.points, line.games) == (float(points[key]), counts[key])
    stayed = {line.participant for line in lines if line.participant.status is Status.PLAYING}
    assert sorted(each.place for each in stayed) == list(range(1, len(stayed) + 1))
    if top := [line for line in sections[min(sections)] if line.participant in stayed]:
        assert top[0].points == max(line.points for line in top)
        assert top[0].participant.place == 1 or (cup.format is Format.GROUPS and min(sections))
