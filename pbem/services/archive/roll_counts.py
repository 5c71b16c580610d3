"""How often each roll fell, in one game and in all finished public games."""

from collections import Counter

from pbem.engine.dice import ROLLS, Roll
from pbem.engine.events import Rolled
from pbem.services.base.site import Transaction
from pbem.services.games import log
from pbem.store.games import Game
from pbem.store.records import RollCount


def of_game(tx: Transaction, game: Game) -> Counter[Roll]:
    return Counter(event.roll for event in log.read(tx, game) if isinstance(event, Rolled))


def of_site(tx: Transaction) -> tuple[int, Counter[Roll]]:
    """The number of finished public games, and their rolls."""
    total = _total(tx)
    return total.games, Counter(dict(zip(ROLLS, total.counts, strict=True)))


def count_game(tx: Transaction, game: Game) -> None:
    """Once for each game, under the archive's lock."""
    fallen, total = of_game(tx, game), _total(tx)
    total.games += 1
    total.counts = [count + fallen[roll] for roll, count in zip(ROLLS, total.counts, strict=True)]
    tx.db.add(total)


def _total(tx: Transaction) -> RollCount:
    return tx.db.get(RollCount, 1) or RollCount(id=1, games=0, counts=[0] * len(ROLLS))
