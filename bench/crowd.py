"""The whole service on real servers, with players who take the first suggestion at once."""

import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from queue import Queue

from harness import stores
from harness.moody_office import Delivery, MoodyOffice
from harness.playing import post, reply, start_games
from harness.programs import eventually
from harness.setups import Embedded, Production
from pbem.store.database import Database

# Fewer than a game of two takes on average, so that the games do not run out.
_TURNS_A_GAME = 20


@dataclass
class Played:
    turns: int = 0
    seconds: float = 0
    delays: list[float] = field(default_factory=list)
    """From each answer until the SMTP server has the next mail."""


class Crowd:
    def __init__(self, setup: Embedded | Production, database: Database, games: int) -> None:
        self.setup, self.database = setup, database
        self.mails: dict[int, Queue[Delivery]] = defaultdict(Queue)
        self._games = iter(range(1, games + 1))

    def read(self, mail: Delivery) -> None:
        if mail.asks or mail.kind == "over":
            self.mails[mail.game].put(mail)

    def play(self, turns: int, at_once: int, *, replying: bool = False) -> Played:
        """Whole games, of at least this many turns. `replying` answers every fourth by mail."""
        played, began = Played(), time.monotonic()

        def one_after_another(_number: int) -> None:
            while played.turns < turns:
                self._game(next(self._games), played, replying)

        with ThreadPoolExecutor(at_once) as pool:
            list(pool.map(one_after_another, range(at_once)))
        played.seconds = time.monotonic() - began
        return played

    def _game(self, game: int, played: Played, replying: bool) -> None:
        answered, answered_at = None, None
        while (mail := self.mails[game].get(timeout=120)).kind != "over":
            if answered_at and mail.decision != answered:
                played.delays.append(mail.at - answered_at)
            answered, answered_at = mail.decision, time.monotonic()
            if replying and mail.decision % 4 == 0:
                reply(self.setup.mail_port, mail, mail.suggested[0])
            else:
                assert post(mail.board, mail.suggested[0])[0] == 303
            played.turns += mail.kind == "turn"


@contextmanager
def gathered(workers: int, turns: int, *, reviews: bool = False) -> Iterator[Crowd]:
    """With games for that many turns. With no workers, the service is `pbem serve` on SQLite."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        office = stack.enter_context(MoodyOffice().open())
        settings = {"smtp_url": f"smtp://127.0.0.1:{office.port}", "review_every_game": reviews}
        if workers:
            where = stack.enter_context(stores.Postgres(durable=True)).url
            redis = stack.enter_context(stores.Redis()).url
            setup = Production(folder, workers, database_url=where, broker_url=redis, **settings)
        else:
            setup, where = Embedded(folder, **settings), folder / "data" / "pbem.sqlite"
        stack.enter_context(setup.running())
        database, games = Database(where), turns // _TURNS_A_GAME
        stack.callback(database.engine.dispose)
        crowd = Crowd(setup, database, games)
        office.on_delivery = crowd.read
        start_games(database, games, seed=1, tables=[("a", "b")])
        eventually(lambda: len(crowd.mails) == games, "the first mails", 600)
        yield crowd
