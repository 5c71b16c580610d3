"""Mail on its way out and in. A row with a `due_at` is work that is still to be done."""

from datetime import datetime
from enum import IntEnum, StrEnum
from typing import Any

from sqlalchemy import ForeignKey, Index, String
from sqlalchemy.orm import Mapped, mapped_column, relationship

from pbem.store.columns import TOKEN_LENGTH, UNIQUE_IDS, Base, Id, Token
from pbem.store.games import Ask, Game
from pbem.store.players import Player


class MailKind(StrEnum):
    """Names a mail's template, and is its X-PBEM-Kind."""

    SIGN_IN = "sign-in"
    ADDRESS = "address"
    WELCOME = "welcome"
    INVITATION = "invitation"
    GUEST = "guest"
    TABLE = "table"
    START = "start"
    TURN = "turn"
    CLEAR = "clear"
    REMINDER = "reminder"
    DIGEST = "digest"
    NEWS = "news"
    OVER = "over"
    RECEIPT = "receipt"
    REFUSAL = "refusal"
    HELD = "held"
    ASKED = "asked"
    STANDING = "standing"
    CONFIRM = "confirm"
    NOTICE = "notice"
    HELP = "help"
    RULES = "rules"
    GAMES = "games"
    TROUBLE = "trouble"
    ENTRY = "entry"
    ROUND = "round"
    RANKING = "ranking"
    BULLETIN = "bulletin"
    ROOM = "room"


INVITATIONS = (MailKind.INVITATION, MailKind.ENTRY)


class Fate(StrEnum):
    SENT = "sent"
    DROPPED = "dropped"
    BOUNCED = "bounced"
    FAILED = "failed"


class Rank(IntEnum):
    """Of the mails that are due, those that somebody sits waiting for go first."""

    LINK = 0
    ANSWER = 1
    OTHER = 2


class Outgoing(Base):
    """The order for a mail. Its text is written when it is sent."""

    __tablename__ = "outbox"
    # The id is part of the Message-ID, so it must not come back after a purge.
    __table_args__ = (
        Index(None, "player_id", "due_at"),
        Index(None, "fate", "owed_since"),
        Index(None, "fate", "tried_at"),
        Index(None, "rank", "due_at"),
        UNIQUE_IDS,
    )

    id: Mapped[Id]
    # Names the mail in bounces, which strangers read, so it must not be able to play.
    key: Mapped[Token]
    kind: Mapped[MailKind]
    rank: Mapped[int] = mapped_column(default=Rank.OTHER.value)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"))
    game_id: Mapped[int | None] = mapped_column(ForeignKey("games.id"))
    ask_id: Mapped[int | None] = mapped_column(ForeignKey("asks.id"))
    # What its template needs. It is kept, since a mail that comes back is written again.
    details: Mapped[dict[str, Any]]
    # For a direct answer, the Message-IDs of its thread (maybe none); otherwise null.
    thread: Mapped[list[str] | None]
    # When it was ordered, or ordered again by the operator. Giving up counts from here.
    created_at: Mapped[datetime]
    # Its first `due_at`, which leases and pauses do not move.
    owed_since: Mapped[datetime]
    # Put off on purpose until then, whatever becomes of the player's hours.
    not_before: Mapped[datetime | None]
    due_at: Mapped[datetime | None] = mapped_column(index=True)
    attempts: Mapped[int] = mapped_column(default=0)
    # When the latest attempt ended or came back; null while a worker is at it.
    tried_at: Mapped[datetime | None]
    fate: Mapped[Fate | None]
    # Why it was dropped, or what the server last said.
    reason: Mapped[str | None]
    # The latest attempt found no server, so it need not sit out its pause once one answers.
    awaits_server: Mapped[bool] = mapped_column(default=False)

    player: Mapped[Player] = relationship()
    game: Mapped[Game | None] = relationship()
    ask: Mapped[Ask | None] = relationship()

    @property
    def is_for_former_holder(self) -> bool:
        """Its decision has gone to somebody else with the seat, and so has that decision's link."""
        return self.ask is not None and self.ask.seat.player_id != self.player_id


IN_HAND = Outgoing.due_at.is_not(None) & Outgoing.tried_at.is_(None) & (Outgoing.attempts > 0)
"""A worker has claimed it. Its `due_at` is then the end of the lease."""


class ReplyKey(Base):
    """What is left of a purged mail whose key was its reply address."""

    __tablename__ = "reply_keys"

    key: Mapped[str] = mapped_column(String(TOKEN_LENGTH), primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), index=True)
    game_id: Mapped[int | None] = mapped_column(ForeignKey("games.id"))

    player: Mapped[Player] = relationship()
    game: Mapped[Game | None] = relationship()


class Push(StrEnum):
    """What a push tells of."""

    ASK = "ask"
    REMINDER = "reminder"
    OVER = "over"
    INVITATION = "invitation"
    TEST = "test"


class Call(Base):
    """The order for a push, or else for a request to a webhook, which without an ask is a test."""

    __tablename__ = "calls"
    __table_args__ = (Index(None, "due_at", "created_at"), UNIQUE_IDS)

    id: Mapped[Id]
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), index=True)
    ask_id: Mapped[int | None] = mapped_column(ForeignKey("asks.id"))
    created_at: Mapped[datetime]
    due_at: Mapped[datetime | None] = mapped_column(index=True)
    attempts: Mapped[int] = mapped_column(default=0)
    outcome: Mapped[str | None]
    push: Mapped[Push | None]
    # No foreign key: a move must not fail because a device is being removed just then.
    device_id: Mapped[int | None]
    game_id: Mapped[int | None] = mapped_column(ForeignKey("games.id"))

    player: Mapped[Player] = relationship()
    ask: Mapped[Ask | None] = relationship()
    game: Mapped[Game | None] = relationship()


class Incoming(Base):
    __tablename__ = "inbox"
    __table_args__ = (Index(None, "due_at", "received_at"), UNIQUE_IDS)

    id: Mapped[Id]
    # The same for two deliveries of one mail.
    fingerprint: Mapped[str] = mapped_column(unique=True)
    raw: Mapped[bytes] = mapped_column(deferred=True)
    sender: Mapped[str | None]
    recipients: Mapped[list[str]]
    received_at: Mapped[datetime]
    due_at: Mapped[datetime | None] = mapped_column(index=True)
    attempts: Mapped[int] = mapped_column(default=0)
    outcome: Mapped[str | None] = mapped_column(index=True)
    # The kind of error that the latest attempt met. Its text might quote the mail.
    error: Mapped[str | None]
    # Whose it turned out to be, and about which game: a deleted account takes these along.
    player_id: Mapped[int | None] = mapped_column(ForeignKey("players.id"), index=True)
    game_id: Mapped[int | None] = mapped_column(ForeignKey("games.id"), index=True)


class Bookmark(Base):
    """How far an IMAP folder has been read. UIDs only count within one `validity`."""

    __tablename__ = "bookmarks"

    folder: Mapped[str] = mapped_column(primary_key=True)
    validity: Mapped[int]
    uid: Mapped[int]
    read_at: Mapped[datetime]
    # Since when the server has been refusing to hand out the mail after `uid`.
    stuck_since: Mapped[datetime | None]
