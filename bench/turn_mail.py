"""A complete turn mail, from the suggestions to the signed MIME, beside the peer's picture alone.

The mails are those of real games on SQLite, in which the players take the first suggestion.
"""

import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any
from unittest.mock import patch

from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from sqlalchemy import select

from bench.measure import spread, timed, verdict
from bench.picture import peer
from harness.scenes import NAMES
from harness.world import World
from pbem.mail import letter, message
from pbem.render.pictures import png
from pbem.search import chances
from pbem.services.base.site import Site
from pbem.services.games import offers
from pbem.services.mailroom import composing, delivery
from pbem.services.play import turns
from pbem.store.database import Database
from pbem.store.mails import Fate, MailKind, Outgoing

AIM = 0.6
LANGUAGES = ("en", "de")
TURNS = 30
"""Of each game, unless it ends sooner."""
MAILS_A_ROUND = 5

_STAGES = {
    "suggestions": (offers, "suggest"),
    "odds": (chances, "touching_rolls"),
    "board": (png, "board"),
    "moves": (png, "move"),
    "templates": (letter, "write"),
    "MIME": (message, "pack"),
    "DKIM": (message, "signature"),
}


@dataclass(frozen=True, slots=True)
class Timing:
    seconds: float
    peer: float
    stages: Counter[str]
    size: int


@contextmanager
def _stopwatches() -> Iterator[Counter[str]]:
    spent: Counter[str] = Counter()

    def watched(stage: str, work: Callable[..., Any]) -> Callable[..., Any]:
        def call(*args: Any) -> Any:
            result, seconds = timed(work, *args)
            spent[stage] += seconds
            return result

        return call

    with ExitStack() as stack:
        for stage, (module, name) in _STAGES.items():
            stack.enter_context(patch.object(module, name, watched(stage, getattr(module, name))))
        yield spent


def _write(site: Site, mail: Outgoing) -> message.Parcel:
    """What `delivery.send_next` does between claiming a mail and handing it to SMTP."""
    assert mail.ask_id
    offers.settle(site, mail.ask_id)
    with site.reading() as tx:
        return composing.parcel(tx, delivery.loaded(tx, mail.id))[0]


def _take_outbox(site: Site) -> list[Outgoing]:
    """Empties it, and returns the mails that ask for a decision."""
    with site.writing() as tx:
        mails = tx.db.scalars(select(Outgoing).where(Outgoing.due_at.is_not(None))).all()
        for mail in mails:
            mail.due_at, mail.fate = None, Fate.SENT
        return [mail for mail in mails if mail.ask and mail.ask.open]


def _turn_mails(world: World, players: int, language: str) -> Iterator[Outgoing]:
    """Those of one game. The answer to each is played when the next is asked for."""
    names = [f"{name}.{language}".lower() for name in NAMES[:players]]
    for name in names:
        world.player(name, language=language)
    world.start(*names, clearings=None)
    while asking := _take_outbox(world.site):
        for mail in asking:
            if mail.kind is MailKind.TURN:
                yield mail
            with world.site.writing() as tx:
                ask = turns.locked(tx, mail.ask.token)
                turns.play(tx, ask, "1" if ask.clearing or ask.suggestions else "pass")


def _timings(world: World, players: int) -> Iterator[Timing]:
    for language in LANGUAGES:
        for number, mail in enumerate(islice(_turn_mails(world, players, language), TURNS)):
            if number % MAILS_A_ROUND == 0:
                baseline = peer(players)
            with _stopwatches() as stages:
                parcel, seconds = timed(_write, world.site, mail)
            stages["database and other"] = seconds - stages.total() + stages["DKIM"]
            stages["MIME"] -= stages["DKIM"]
            yield Timing(seconds, baseline, stages, len(parcel.data))
        _take_outbox(world.site)


def _report(title: str, timings: list[Timing]) -> None:
    share = median(each.seconds / each.peer for each in timings)
    stages = (
        f"{stage} {median(each.stages[stage] for each in timings) * 1e3:.1f}"
        for stage in (*_STAGES, "database and other")
    )
    print(
        f"  {title}, {len(timings)} mails: {spread([each.seconds for each in timings])};"
        f" peer {median(each.peer for each in timings) * 1e3:.0f} ms, {share:.2f} of it",
        verdict(f"{AIM} or less", share <= AIM),
    )
    largest = max(each.size for each in timings)
    print(f"    medians in ms: {', '.join(stages)}; at most {largest / 1000:.0f} KB")


def _dkim_key(folder: Path) -> Path:
    key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    file = folder / "dkim.pem"
    file.write_bytes(
        key.private_bytes(Encoding.PEM, PrivateFormat.TraditionalOpenSSL, NoEncryption())
    )
    return file


def run() -> None:
    print("Turn mail in English and German, beside the picture of python-chess with cairosvg")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        database = Database(folder / "bench.sqlite")
        database.migrate()
        # One world, so that each game has dice of its own and finds none of its positions cached.
        world = World(database, folder)
        for signing, key in ("unsigned", None), ("with DKIM", _dkim_key(folder)):
            world.with_settings(dkim_key=key)
            for players in (2, 4, 6):
                _report(f"{players} players, {signing}", list(_timings(world, players)))


if __name__ == "__main__":
    run()
