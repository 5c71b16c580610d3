"""How often each roll fell, in one game and in all finished games."""

from collections import Counter
from contextlib import suppress

from sqlalchemy import select
from sqlalchemy.exc import IntegrityError

from pbem.engine.dice import ROLLS, Roll
from pbem.engine.events import Rolled
from pbem.services.site import Transaction
from pbem.store.games import Entry, Game
from pbem.store.records import RollCount

# Games that end at the same moment seldom wait for the same row.
_SHARDS = 16


def of_game(tx: Transaction, game: Game) -> Counter[Roll]:
    log = tx.db.scalars(select(Entry.event).where(Entry.game_id == game.id))
    return Counter(event.roll for event in log if isinstance(event, Rolled))


def of_site(tx: Transaction) -> tuple[int, Counter[Roll]]:
    """The number of finished games, and their rolls."""
    shards = tx.db.scalars(select(RollCount)).all()
    totals = {roll: sum(shard.counts[at] for shard in shards) for at, roll in enumerate(ROLLS)}
    return sum(shard.games for shard in shards), Counter(totals)


def count_game(tx: Transaction, game: Game) -> None:
    """Once for each game, in the transaction that ends it, after its last entry was added."""
    fallen = of_game(tx, game)
    shard = _locked(tx, game.id % _SHARDS)
    shard.games += 1
    shard.counts = [count + fallen[roll] for roll, count in zip(ROLLS, shard.counts, strict=True)]


def _locked(tx: Transaction, number: int) -> RollCount:
    if tx.db.get(RollCount, number) is None:
        # Another game that is ending may be making the same row.
        with suppress(IntegrityError), tx.db.begin_nested():
            tx.db.add(RollCount(shard=number, games=0, counts=[0] * len(ROLLS)))
    return tx.db.get_one(RollCount, number, with_for_update=True, populate_existing=True)
