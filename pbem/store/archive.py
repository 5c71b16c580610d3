"""The archive: finished games, the index that finds them, and what they add up to."""

import unicodedata
from datetime import datetime
from enum import StrEnum

from sqlalchemy import (
    Connection,
    ForeignKey,
    Index,
    Text,
    delete,
    event,
    insert,
    inspect,
    text,
    update,
)
from sqlalchemy.orm import Mapped, mapped_column, relationship

from pbem.store.columns import Base, Id, Value
from pbem.store.players import Player

EVERYBODY = 0
"""The audience of a public game's tags. Any other audience is a player's id."""

# Compared byte by byte, as SQLite does, so that all keys with one beginning lie together.
_Key = Text().with_variant(Text(collation="C"), "postgresql")


def folded(text: str) -> str:
    """As text is stored for searching: without case and accents."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def words(text: str) -> list[str]:
    spaced = (" " if unicodedata.category(each)[0] == "P" else each for each in folded(text))
    return "".join(spaced).split()


class Outcome(StrEnum):
    """How a game ended for one seat."""

    WON = "won"
    STAYED = "stayed"
    LEFT = "left"  # Resigned, or left the playing to the computer.
    COMPUTER = "computer"  # Never a person's seat.


class Filing(Base):
    """A finished game. It names nobody: its seats say who played."""

    __tablename__ = "filings"

    # The order in which games were rated, which two that end at once need not share with the clock.
    id: Mapped[Id]
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), unique=True)
    words: Mapped[str]
    outcomes: Mapped[tuple[Outcome, ...]] = mapped_column(Value(tuple[Outcome, ...]))
    # Seats from this number on joined late.
    starters: Mapped[int]
    # Closed or called before it was played out, and so not rated.
    closed: Mapped[bool] = mapped_column(default=False)
    # Seats for which it was over before their first move. They are not rated either.
    unplayed: Mapped[list[int]] = mapped_column(default=list)
    # Nor are seats given up in an absence that had cost their player a rated game already.
    excused: Mapped[list[int]] = mapped_column(default=list)


def _index_of_reviewed(key: str) -> Index:
    known = text(f"{key} IS NOT NULL")
    columns = "audience", "term", key, "game_id"
    return Index(None, *columns, sqlite_where=known, postgresql_where=known)


class Tag(Base):
    """One thing by which one audience can find a game.

    The sort keys are repeated here, so that a page of any filter in any order is a run of
    neighbours in one index.
    """

    __tablename__ = "tags"
    __table_args__ = (
        Index(None, "audience", "term", "ended", "game_id"),
        Index(None, "audience", "term", "turns", "game_id"),
        _index_of_reviewed("gap"),
        _index_of_reviewed("comeback"),
        {"sqlite_with_rowid": False},
    )

    game_id: Mapped[int] = mapped_column(primary_key=True)
    audience: Mapped[int] = mapped_column(primary_key=True)
    term: Mapped[str] = mapped_column(_Key, primary_key=True)
    # In seconds since 1970.
    ended: Mapped[int]
    turns: Mapped[int]
    # In thousandths of a chance, once a game that was won by cards has been reviewed.
    gap: Mapped[int | None]
    comeback: Mapped[int | None]


class Profile(Base):
    """Every confirmed player has one, until they are forgotten."""

    __tablename__ = "profiles"
    __table_args__ = (Index(None, "points", "player_id"), Index(None, "name_key", "player_id"))

    player_id: Mapped[int] = mapped_column(
        ForeignKey("players.id", ondelete="CASCADE"), primary_key=True
    )
    name_key: Mapped[str] = mapped_column(_Key)
    games: Mapped[int] = mapped_column(default=0)
    wins: Mapped[int] = mapped_column(default=0)
    private_games: Mapped[int] = mapped_column(default=0)
    private_wins: Mapped[int] = mapped_column(default=0)
    rated_games: Mapped[int] = mapped_column(default=0)
    # Null until the first rated game.
    mu: Mapped[float | None]
    sigma: Mapped[float | None]
    points: Mapped[int | None]

    player: Mapped[Player] = relationship()


class NameWord(Base):
    """Each word of a profile's name, so that an index finds a surname too."""

    __tablename__ = "name_words"
    __table_args__ = (Index(None, "word", "player_id"),)

    player_id: Mapped[int] = mapped_column(
        ForeignKey("profiles.player_id", ondelete="CASCADE"), primary_key=True
    )
    word: Mapped[str] = mapped_column(_Key, primary_key=True)


class Rating(Base):
    """A player's rating after one game."""

    __tablename__ = "ratings"

    player_id: Mapped[int] = mapped_column(ForeignKey("profiles.player_id"), primary_key=True)
    filing_id: Mapped[int] = mapped_column(ForeignKey("filings.id"), primary_key=True)
    mu: Mapped[float]
    sigma: Mapped[float]
    at: Mapped[datetime]


class Signature(Base):
    """A player's first real win and, if that was private, their first public one too."""

    __tablename__ = "signatures"
    __table_args__ = (Index(None, "private", "ended", "game_id"),)

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("profiles.player_id"), index=True)
    private: Mapped[bool]
    ended: Mapped[int]


@event.listens_for(Player, "after_insert")
@event.listens_for(Player, "after_update")
def _follow_player(_mapper: object, connection: Connection, player: Player) -> None:
    """Players are confirmed and renamed in many places, and none of them can forget this."""
    changes = inspect(player).attrs
    if not player.confirmed or not (changes.name.history.added or changes.confirmed.history.added):
        return
    key = folded(player.name)
    own = update(Profile).where(Profile.player_id == player.id)
    known = connection.execute(own.values(name_key=key)).rowcount
    if known:
        connection.execute(delete(NameWord).where(NameWord.player_id == player.id))
    elif changes.confirmed.history.added:
        connection.execute(insert(Profile).values(player_id=player.id, name_key=key))
    else:
        return
    if rows := [{"player_id": player.id, "word": word} for word in set(words(player.name))]:
        connection.execute(insert(NameWord), rows)
