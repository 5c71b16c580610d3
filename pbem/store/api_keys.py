"""The keys with which players' programs use the API."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from pbem.store.columns import UNIQUE_IDS, Base, Id
from pbem.store.players import Player


class ApiKey(Base):
    __tablename__ = "api_keys"
    __table_args__ = UNIQUE_IDS

    id: Mapped[Id]
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), index=True)
    label: Mapped[str]
    # The key's SHA-256. It is random, so a slow hash would add nothing.
    digest: Mapped[str] = mapped_column(unique=True)
    # Whether it may also create, join and leave games. Otherwise it only plays.
    arranges: Mapped[bool] = mapped_column(default=False)
    created_at: Mapped[datetime]

    player: Mapped[Player] = relationship()
