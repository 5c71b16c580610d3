"""The drill's round robin, and the hands that turn its calendar and hold its worker."""

from contextlib import contextmanager
from types import SimpleNamespace

from sqlalchemy import func, select, text

from harness import club
from harness.programs import eventually
from pbem.services.base.site import Site
from pbem.services.tournaments import finding, games
from pbem.settings import Settings
from pbem.store.mails import Fate, MailKind, Outgoing
from pbem.store.tournaments import Format, Pairing, Tournament

_AT_ONCE = 3
_FOR_EVER = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT i FROM n"


class RoundRobin:
    def __init__(self, database, last_days):
        """After so many rounds whose last day passes, one more is played to its end."""
        self._site = Site(Settings(), database, wake=lambda _queue: None)
        self.members = club.names(_AT_ONCE * (last_days + 1) + 1)
        self.games_a_round = _AT_ONCE * len(self.members) // 2
        assert self.games_a_round > games.BATCH, "a round must take several steps to start"
        self.cut_short = set()
        """The games that were running on a round's last day."""

    def organise(self):
        site = SimpleNamespace(site=self._site)
        terms = {"format": Format.ROUND_ROBIN, "at_once": _AT_ONCE}
        self._id = club.organise(site, self.members, quiet=False, **terms)

    def under_way(self):
        """The round's number, once all have its mail: that of a round that is over is dropped."""

        def announced():
            with self._site.reading() as tx:
                cup = tx.db.get_one(Tournament, self._id)
                sent = select(func.count(Outgoing.id)).filter_by(
                    kind=MailKind.ROUND, fate=Fate.SENT
                )
                self._round = cup.round
                is_due = cup.round_ends_at and cup.round_ends_at <= tx.now
                return not is_due and tx.db.scalar(sent) >= max(cup.round, 1) * (
                    len(self.members) + 1
                )

        eventually(announced, "a round's mails", 300)
        return self._round

    def let_last_day_pass(self):
        with self._site.writing() as tx:
            games.move_end(tx, finding.lock(tx, self._id), tx.now)
            self.cut_short |= {game.id for game in club.running_games(tx, self._id)}

    def opened(self, number):
        with self._site.reading() as tx:
            return tx.db.scalar(select(func.count(Pairing.game_id)).filter_by(round=number))

    @contextmanager
    def stuck_in(self, number):
        """The worker that opens this round's last game gets no further, and must be killed."""
        with self._site.reading() as tx:
            last = tx.db.scalar(select(func.max(Pairing.id)).filter_by(round=number))
        assert last, "the tournament has run out of rounds"
        if self._site.database.engine.name == "postgresql":
            with self._site.writing() as tx:
                tx.db.get(Pairing, last, with_for_update=True)
                yield
            return
        # SQLite has no lock for one row.
        when = f"BEFORE UPDATE ON pairings WHEN new.id = {last}"
        self._run(f"CREATE TRIGGER stuck {when} BEGIN SELECT count(*) FROM ({_FOR_EVER}); END")
        yield
        self._run("DROP TRIGGER stuck")

    def _run(self, statement):
        with self._site.writing() as tx:
            tx.db.execute(text(statement))
