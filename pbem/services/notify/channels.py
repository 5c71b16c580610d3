"""What every way of telling a player has in common."""

from typing import Protocol

from pbem.services.base.site import Transaction
from pbem.store.games import Ask
from pbem.store.players import Player


class Channel(Protocol):
    def tell(self, tx: Transaction, player: Player, ask: Ask, *, reminder: bool = False) -> None:
        """Orders the message, if the player wants one this way. A worker sends it later."""
