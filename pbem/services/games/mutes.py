"""Who has muted whom. It is said at one table, and counts until it is taken back there."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import Text, cast, select
from sqlalchemy.orm import aliased

from pbem.services.base.site import Transaction
from pbem.store.games import Seat


@dataclass(frozen=True, slots=True)
class Mute:
    by: int
    of: int
    game_id: int


def among(tx: Transaction, player_ids: Collection[int]) -> list[Mute]:
    """In all their games, finished ones too."""
    other = aliased(Seat)
    pairs = (
        select(Seat.player_id, Seat.game_id, Seat.muted, other.player_id, other.number)
        .join(other, other.game_id == Seat.game_id)
        .where(Seat.player_id.in_(player_ids), other.player_id.in_(player_ids))
        .where(cast(Seat.muted, Text) != "[]")
    )
    return [
        Mute(by, of, game_id)
        for by, game_id, muted, of, number in tx.db.execute(pairs)
        if by and of and number in muted
    ]
