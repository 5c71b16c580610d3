"""Games drawn as animated GIFs."""

from datetime import datetime

from sqlalchemy import ForeignKey, LargeBinary, String
from sqlalchemy.orm import Mapped, mapped_column

from pbem.store.columns import TOKEN_LENGTH, UNIQUE_IDS, Base, Id


class Animation(Base):
    """Of a game or of an import. An order until it is drawn, and then a cache."""

    __tablename__ = "animations"
    __table_args__ = UNIQUE_IDS

    id: Mapped[Id]
    game_id: Mapped[int | None] = mapped_column(
        ForeignKey("games.id", ondelete="CASCADE"), index=True
    )
    import_token: Mapped[str | None] = mapped_column(
        String(TOKEN_LENGTH), ForeignKey("imports.token", ondelete="CASCADE"), index=True
    )
    language: Mapped[str]
    # Null once it is drawn.
    due_at: Mapped[datetime | None] = mapped_column(index=True)
    attempts: Mapped[int] = mapped_column(default=0)
    # What the picture shows: a digest of the players' names, and so many events of the log.
    cast: Mapped[str] = mapped_column(default="")
    events: Mapped[int] = mapped_column(default=0)
    size: Mapped[int] = mapped_column(default=0)
    gif: Mapped[bytes | None] = mapped_column(LargeBinary, deferred=True)
