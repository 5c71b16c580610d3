"""Who may run the site, what they have done, and what players have reported to them."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from pbem.store.columns import UNIQUE_IDS, Base, Id
from pbem.store.games import Remark
from pbem.store.players import Player


class Operator(Base):
    """An address and not an account, so that no change of address can carry the right along."""

    __tablename__ = "operators"

    address: Mapped[str] = mapped_column(primary_key=True)


class Deed(StrEnum):
    APPOINT = "appoint"
    DISMISS = "dismiss"
    INVITE = "invite"
    BLOCK = "block"
    UNBLOCK = "unblock"
    READDRESS = "readdress"
    NEW_GAME = "new-game"
    CLOSE_GAME = "close-game"
    HAND_SEAT = "hand-seat"
    RETRY = "retry"
    REMOVE_MESSAGE = "remove-message"
    DISMISS_REPORT = "dismiss-report"
    BACKUP = "backup"
    REBUILD_RATINGS = "rebuild-ratings"
    FORGET = "forget"


class OperatorAct(Base):
    """People are named by their ids, so that an erased name stays erased."""

    __tablename__ = "operator_acts"
    __table_args__ = UNIQUE_IDS

    id: Mapped[Id]
    at: Mapped[datetime] = mapped_column(index=True)
    # Who did it: an account on the pages, or the system's user who gave a command.
    operator_id: Mapped[int | None] = mapped_column(ForeignKey("players.id"))
    shell_user: Mapped[str | None]
    deed: Mapped[Deed]
    player_id: Mapped[int | None] = mapped_column(ForeignKey("players.id"))
    heir_id: Mapped[int | None] = mapped_column(ForeignKey("players.id"))
    game_id: Mapped[int | None] = mapped_column(ForeignKey("games.id"))
    details: Mapped[str]

    operator: Mapped[Player | None] = relationship(foreign_keys=operator_id)
    player: Mapped[Player | None] = relationship(foreign_keys=player_id)
    heir: Mapped[Player | None] = relationship(foreign_keys=heir_id)


class Report(Base):
    """One player's complaint about one line of table talk."""

    __tablename__ = "reports"
    __table_args__ = (UniqueConstraint("remark_id", "player_id"), UNIQUE_IDS)

    id: Mapped[Id]
    remark_id: Mapped[int] = mapped_column(ForeignKey("remarks.id"))
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"))
    at: Mapped[datetime]
    settled_at: Mapped[datetime | None] = mapped_column(index=True)

    remark: Mapped[Remark] = relationship()
    player: Mapped[Player] = relationship()
