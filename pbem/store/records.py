"""Records that were brought in to be viewed, and the rolls of all finished games."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from pbem.records.record import Record
from pbem.store.columns import UNIQUE_IDS, Base, Id, Token, Value


class Import(Base):
    """No game of this site: it is in no list and no rating."""

    __tablename__ = "imports"
    __table_args__ = UNIQUE_IDS

    id: Mapped[Id]
    token: Mapped[Token]
    # Whoever was signed in, so that it goes with their account.
    player_id: Mapped[int | None] = mapped_column(ForeignKey("players.id"), index=True)
    record: Mapped[Record] = mapped_column(Value(Record))
    expires_at: Mapped[datetime]


class RollCount(Base):
    """One row."""

    __tablename__ = "roll_counts"

    id: Mapped[Id]
    games: Mapped[int]
    # How often each of `dice.ROLLS` fell.
    counts: Mapped[list[int]]
