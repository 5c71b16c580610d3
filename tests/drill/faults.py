"""What is done to the service. Each fault is over, and mended, when its function returns."""

import os
import random
import sqlite3
import time
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial

from redis import Redis
from sqlalchemy import exists, select, update

from harness.moody_office import Mood
from harness.playing import bounce
from harness.programs import eventually
from pbem.settings import Settings
from pbem.store.games import Ask
from pbem.store.mails import Incoming, Outgoing
from tests.drill import audit

# The service's own, at its least, so that leases run out within the drill.
TIMEOUT_SECONDS = 1
LAST_DAYS = 2
"""So many faults of each set-up end a round of the tournament."""
DISK_FULL = "database or disk is full"
_CONNECTIONS = Settings().smtp_connections


@dataclass(frozen=True)
class Blackout:
    """A time in which senders could not record up to `mails` mails that they had sent."""

    began: float
    ended: float
    mails: int


class Faults:
    def __init__(self, setup, office, players, database, tournament, seed):
        self._setup, self._office, self._players = setup, office, players
        self._database, self._tournament = database, tournament
        self._random = random.Random(seed)
        self._senders = [name for name in setup.processes if name.startswith(("worker", "serve"))]
        self.blackouts = []
        self.unmailed_waits = 0
        """Decisions for which the time was made to pass while they had no mail."""

    def of_processes_and_mail(self):
        return {
            **{f"kill {name}": partial(self._kill, name) for name in self._setup.processes},
            "kill while a mail is being sent": self._kill_senders_in_doubt,
            "kill while a round starts": self._kill_as_round_starts,
            "SMTP refuses the recipient": partial(self._mood, Mood.REFUSES_RECIPIENT, 2),
            "SMTP refuses the mail": partial(self._mood, Mood.REFUSES_MAIL, 2),
            "SMTP hangs before the mail": partial(self._mood, Mood.HANGS_BEFORE_MAIL, 3),
            "SMTP takes the mail and hangs": partial(self._mood, Mood.HANGS_AFTER_MAIL, 8),
            "SMTP throttles with a 550": self._throttle,
            "SMTP takes mail and bounces it later": self._bounce_late,
        }

    def of_production(self, postgres, redis):
        return {
            "kill one of gunicorn's processes": self._kill_child,
            "flush Redis": partial(self._flush, redis),
            "restart Redis": partial(self._restart, redis),
            "crash PostgreSQL as a round ends": partial(self._restart_database, postgres),
        }

    def of_disk(self, database_file):
        return {
            "fill the disk as a round ends": partial(self._fill_in_play, database_file),
            "fill the disk as players answer": partial(self._fill_before_answers, database_file),
        }

    def inflict(self, faults, rounds, moves_between):
        for _ in range(rounds):
            for name in self._random.sample(list(faults), len(faults)):
                self._wait_for_play(moves_between)
                print(f"  {name}", flush=True)
                faults[name]()

    def _wait_for_play(self, least):
        """A fault proves nothing unless moves are being made when it strikes."""
        moves = self._players.submissions
        wanted = len(moves) + self._random.randint(least, 2 * least)
        eventually(lambda: len(moves) >= wanted, "play to go on between two faults", 300)

    @contextmanager
    def _blackout(self, senders):
        began = time.monotonic()
        yield
        self.blackouts.append(Blackout(began, time.monotonic(), senders * _CONNECTIONS))

    def _kill(self, *names):
        with self._blackout(len(set(names) & set(self._senders))):
            self._strike(names)
        self._revive(names)

    def _strike(self, names):
        for process in (self._setup.processes[name] for name in names):
            assert process.alive, f"{process.log.stem} has ended by itself"
            process.kill()

    def _revive(self, names):
        processes = [self._setup.processes[name] for name in names]
        self._office.mood = Mood.WILLING
        for process in processes:
            process.start()
        for process in processes:
            process.wait_until_ready()

    def _kill_senders_in_doubt(self):
        self._enter(Mood.HANGS_AFTER_MAIL)
        self._kill(*self._senders)

    def _kill_as_round_starts(self):
        """Some of its games are stored, and the others cannot be."""
        tournament = self._tournament
        following = tournament.under_way() + 1
        with tournament.stuck_in(following):
            tournament.let_last_day_pass()
            eventually(lambda: tournament.opened(following), "the next round", 300)
            with self._blackout(len(self._senders)):
                self._strike(self._senders)
        assert tournament.opened(following) < tournament.games_a_round, "the kill came too late"
        self._revive(self._senders)

    def _end_round(self):
        self._tournament.under_way()
        self._tournament.let_last_day_pass()

    def _kill_child(self):
        self._random.choice(self._setup.processes["web"].family()[1:]).kill()

    def _enter(self, mood):
        self._office.mood_met.clear()
        self._office.mood = mood
        eventually(self._office.mood_met.is_set, "a mail", 300)

    def _mood(self, mood, timeouts):
        self._enter(mood)
        time.sleep(timeouts * TIMEOUT_SECONDS)
        self._office.mood = Mood.WILLING

    def _throttle(self):
        self._office.mood = Mood.THROTTLES
        refused = Outgoing.ask_id.is_not(None) & Outgoing.reason.contains("Try again later")
        eventually(lambda: self._exists(refused & Outgoing.fate.is_(None)), "a refusal", 300)
        time.sleep(2 * TIMEOUT_SECONDS)
        self._let_days_pass()
        self._office.mood = Mood.WILLING

    def _bounce_late(self):
        office = self._office
        office.mood = Mood.LOSES_MAIL
        eventually(lambda: any(mail.asks for _, mail in office.lost), "a turn mail", 300)
        time.sleep(2 * TIMEOUT_SECONDS)
        office.mood = Mood.WILLING
        time.sleep(TIMEOUT_SECONDS)
        while office.lost:
            bounce(self._setup.mail_port, *office.lost.pop())
        unread = Incoming.due_at.is_not(None) & (Incoming.sender == "")
        eventually(lambda: not self._exists(unread), "the bounces to be read", 300)
        self._let_days_pass()
        assert "could not be sent" in self._setup.run("status").stdout, "the operator is not told"
        self._setup.run("mail", "retry", "--all")  # Instead of waiting for a quarter of an hour.

    def _let_days_pass(self):
        """For decisions whose mail has not arrived. A clock that runs for one now runs out."""
        with self._database.reading() as db:
            waiting = audit.questions(db)
            running = set(db.scalars(select(Ask.id).where(Ask.deadline.is_not(None))))
        # The answer to a late reply brings the next decision too, with its link.
        arrived = {mail.question for mail in self._office.deliveries if mail.board}
        unmailed = {ask_id for ask_id, question in waiting.items() if question not in arrived}
        self.unmailed_waits += len(unmailed)
        overdue = Ask.id.in_(unmailed & running) & Ask.deadline.is_not(None)
        with self._database.writing() as db:
            db.execute(update(Ask).where(overdue).values(deadline=datetime(2000, 1, 1, tzinfo=UTC)))
        eventually(lambda: not self._exists(overdue), "the timers", 300)

    def _exists(self, which):
        with self._database.reading() as db:
            return db.scalar(select(exists().where(which)))

    def _flush(self, redis):
        with Redis.from_url(redis.url) as client:
            for _ in range(10):
                client.flushall()
                time.sleep(0.2)

    def _restart(self, server):
        server.stop()
        time.sleep(self._random.uniform(1, 4))
        server.start()

    def _restart_database(self, postgres):
        self._end_round()
        with self._blackout(len(self._senders)):
            self._restart(postgres)

    def _fill_in_play(self, database_file):
        """Until the service notices, whoever meets it first: SQLite has some room of its own."""
        self._end_round()
        before = self._setup.logs().count(DISK_FULL)
        with self._full_disk(database_file.parent):
            eventually(lambda: self._setup.logs().count(DISK_FULL) > before, "a full disk", 300)

    def _fill_before_answers(self, database_file):
        """No mail goes out from a full disk, so a player must hold one beforehand."""
        players, before = self._players, self._players.setbacks.copy()
        players.rest()
        eventually(lambda: players.resting, "a mail", 300)
        with closing(sqlite3.connect(database_file)) as db:
            take_spare_room = partial(db.execute, "PRAGMA wal_checkpoint(TRUNCATE)")
            eventually(lambda: take_spare_room().fetchone() == (0, 0, 0), "a checkpoint", 300)

        def both_refused():
            return {status for status, _ in players.setbacks.copy() - before} >= {503, 451}

        with self._full_disk(database_file.parent):
            players.wake(habit="link racing a reply")
            eventually(both_refused, "a link and a reply to be refused", 300)
            players.wake()

    @contextmanager
    def _full_disk(self, folder):
        filler = folder / "filler"
        with self._blackout(len(self._senders)):
            with suppress(OSError), filler.open("wb", buffering=0) as file:
                while True:
                    file.write(os.urandom(2**20))
            yield
            time.sleep(3)
            filler.unlink()
