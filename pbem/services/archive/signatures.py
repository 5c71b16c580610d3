"""The back of the board, as one viewer sees it.

A signature from a private game is seen by that game's players. For everybody else, its owner
signs with their first public win.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Select, false, select
from sqlalchemy.orm import aliased

from pbem.services.base.paging import Cursor, Page, Window
from pbem.services.base.site import Transaction
from pbem.services.games import visibility
from pbem.store.archive import Signature
from pbem.store.players import Player

PAGE_SIZE = 60


@dataclass(frozen=True, slots=True)
class Signed:
    game_id: int
    player_id: int
    name: str
    private: bool
    ended: int

    @property
    def at(self) -> datetime:
        return datetime.fromtimestamp(self.ended, UTC)


def back(
    tx: Transaction, viewer: Player | None, cursor: Cursor | None
) -> tuple[list[Signed], Page]:
    """The latest signatures come first."""
    window = Window(PAGE_SIZE, descending=True, cursor=cursor)
    queries = (window.narrow(each, Signature.ended, Signature.game_id) for each in _seen_by(viewer))
    found = {signed.game_id: signed for signed in _read(tx, queries)}
    page = window.page((signed.ended, signed.game_id) for signed in found.values())
    return [found[game_id] for game_id in page.game_ids], page


def of_player(tx: Transaction, player_id: int, viewer: Player | None) -> Signed | None:
    own = _read(tx, (query.where(Signature.player_id == player_id) for query in _seen_by(viewer)))
    return own[0] if own else None


def _seen_by(viewer: Player | None) -> list[Select[*tuple[Any, ...]]]:
    """Two queries, since an index serves neither if they are joined by OR."""
    signed = select(
        Signature.game_id, Signature.player_id, Player.name, Signature.private, Signature.ended
    ).join(Player, Player.id == Signature.player_id)
    public = signed.where(Signature.private == false())
    if viewer is None:
        return [public]
    played = visibility.seated(viewer.id)
    first = aliased(Signature)
    witnessed = select(first.player_id).where(first.private, first.game_id.in_(played))
    return [
        public.where(Signature.player_id.not_in(witnessed)),
        signed.where(Signature.private, Signature.game_id.in_(played)),
    ]


def _read(tx: Transaction, queries: Iterable[Select[*tuple[Any, ...]]]) -> list[Signed]:
    return [Signed(*row) for query in queries for row in tx.db.execute(query)]
