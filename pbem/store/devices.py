"""The browsers that take a player's pushes, and the key by which they know this site."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from pbem.store.columns import UNIQUE_IDS, Base, Id, Token


class Device(Base):
    __tablename__ = "devices"
    __table_args__ = UNIQUE_IDS

    id: Mapped[Id]
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), index=True)
    # The browser's session names this, so that signing out finds the device.
    token: Mapped[Token]
    label: Mapped[str]
    # Its subscription: where to post, and what to encrypt with (RFC 8291).
    endpoint: Mapped[str] = mapped_column(unique=True)
    p256dh: Mapped[str]
    auth: Mapped[str]
    created_at: Mapped[datetime]
    # Whether the latest push to it was given up.
    failing: Mapped[bool] = mapped_column(default=False)


class PushKey(Base):
    """One row. Each subscription is bound to this key, so it never changes."""

    __tablename__ = "push_key"

    id: Mapped[Id]
    private: Mapped[str]
