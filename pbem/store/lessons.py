"""Which rules a newcomer has had explained."""

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from pbem.store.columns import Base


class Lesson(Base):
    """A table of its own, since it is written under a game's lock, when a player's is too late."""

    __tablename__ = "lessons"

    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), primary_key=True)
    topic: Mapped[str] = mapped_column(primary_key=True)
    # The mail that explained it, which may come back. It is no foreign key, as mail is purged.
    mail_id: Mapped[int | None]
