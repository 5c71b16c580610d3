"""The waiting room: who wants which game, and which game they got."""

from datetime import datetime

from sqlalchemy import ForeignKey, Index, text
from sqlalchemy.orm import Mapped, mapped_column, relationship

from pbem.store.columns import UNIQUE_IDS, Base, Id
from pbem.store.games import Game
from pbem.store.players import Player

_WAITING = text("game_id IS NULL")


class RoomEntry(Base):
    """Without a game, its player is waiting. With one, it marks that game as the room's."""

    __tablename__ = "room_entries"
    __table_args__ = (
        Index(
            "ix_room_entries_waiting",
            "player_id",
            unique=True,
            sqlite_where=_WAITING,
            postgresql_where=_WAITING,
        ),
        UNIQUE_IDS,
    )

    id: Mapped[Id]
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), index=True)
    size: Mapped[int]
    move_hours: Mapped[int]
    computers: Mapped[bool]
    entered_at: Mapped[datetime]
    expires_at: Mapped[datetime]
    # While it waits, the next look for a table. Later, when its game was called off.
    due_at: Mapped[datetime | None] = mapped_column(index=True)
    game_id: Mapped[int | None] = mapped_column(ForeignKey("games.id"), index=True)
    # Its game was called off for want of this player's first move.
    absent: Mapped[bool] = mapped_column(default=False)

    player: Mapped[Player] = relationship()
    game: Mapped[Game | None] = relationship()
