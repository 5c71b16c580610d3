"""Reviews of finished games, and what they say of each player."""

from datetime import datetime

from sqlalchemy import ForeignKey, String
from sqlalchemy.orm import Mapped, mapped_column

from pbem.search.review.findings import Findings
from pbem.store.columns import TOKEN_LENGTH, UNIQUE_IDS, Base, Id, Value


class Review(Base):
    """Of a game or of an import. With neither a `due_at` nor a `judge`, it was given up."""

    __tablename__ = "reviews"
    __table_args__ = UNIQUE_IDS

    id: Mapped[Id]
    game_id: Mapped[int | None] = mapped_column(ForeignKey("games.id"), unique=True)
    import_token: Mapped[str | None] = mapped_column(
        String(TOKEN_LENGTH), ForeignKey("imports.token", ondelete="CASCADE"), unique=True
    )
    due_at: Mapped[datetime | None] = mapped_column(index=True)
    attempts: Mapped[int] = mapped_column(default=0)
    # The version of the judge that made the findings.
    judge: Mapped[str | None] = mapped_column(index=True)
    findings: Mapped[Findings | None] = mapped_column(Value(Findings), deferred=True)


class Score(Base):
    """A player's figures from one review, so that a profile need read no review."""

    __tablename__ = "scores"

    player_id: Mapped[int] = mapped_column(ForeignKey("profiles.player_id"), primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), primary_key=True)
    private: Mapped[bool]
    moves: Mapped[int]
    sound: Mapped[int]
    luck: Mapped[float]
    # The turns in which their move was a mistake.
    puzzles: Mapped[list[int]]
