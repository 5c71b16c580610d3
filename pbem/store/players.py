"""People: everybody whose address the service knows, and what they were asked to confirm."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import ForeignKey, Index, event, inspect
from sqlalchemy.orm import Mapped, mapped_column, relationship

from pbem.store.columns import UNIQUE_IDS, Base, Id, Token
from pbem.store.devices import Device

# It comes first, so that a name that is cut short keeps it.
PROGRAM_MARK = "[Bot] "


class MailStop(StrEnum):
    UNSUBSCRIBED = "unsubscribed"
    BOUNCED = "bounced"
    COMPLAINED = "complained"


class Style(StrEnum):
    """What a webhook's receiver expects."""

    DISCORD = "discord"
    SLACK = "slack"
    NTFY = "ntfy"
    JSON = "json"


class Notify(StrEnum):
    AT_ONCE = "at-once"
    DIGEST = "digest"
    NEVER = "never"
    PUSH = "push"
    PUSH_THEN_MAIL = "push-then-mail"
    PUSH_AND_MAIL = "push-and-mail"

    @property
    def pushes(self) -> bool:
        return self in (Notify.PUSH, Notify.PUSH_THEN_MAIL, Notify.PUSH_AND_MAIL)


class Player(Base):
    __tablename__ = "players"

    id: Mapped[Id]
    address: Mapped[str] = mapped_column(unique=True)
    name: Mapped[str]
    # Made from the address, for want of one that a person gave.
    name_guessed: Mapped[bool] = mapped_column(default=False)
    language: Mapped[str]
    time_zone: Mapped[str] = mapped_column(default="UTC")
    created_at: Mapped[datetime]
    # False for a stranger: somebody whose address was only ever typed in by others.
    confirmed: Mapped[bool] = mapped_column(default=False)
    # The operator's yes to a stranger, for a site that is by invitation.
    admitted: Mapped[bool] = mapped_column(default=False)
    blocked: Mapped[bool] = mapped_column(default=False, index=True)
    # Whether turn mails carry a board with all field numbers, for typing moves.
    numbered_board: Mapped[bool] = mapped_column(default=False)
    # Whether suggestions show the chance to win that they leave.
    winning_chances: Mapped[bool] = mapped_column(default=True)
    receipts: Mapped[bool] = mapped_column(default=True)
    # Whether a mail that follows at once says what a receipt would, in its place.
    combined_mail: Mapped[bool] = mapped_column(default=True)
    # Whether a mail that asks them is put off while they are playing on the site.
    mail_waits: Mapped[bool] = mapped_column(default=True)
    invitations: Mapped[bool] = mapped_column(default=True)
    # An account whose moves a program makes, and whether a person plays against those.
    program: Mapped[bool] = mapped_column(default=False)
    meets_programs: Mapped[bool] = mapped_column(default=False)
    program_since: Mapped[datetime | None]
    notify: Mapped[Notify] = mapped_column(default=Notify.AT_ONCE)
    # How long the mail follows behind a push.
    mail_after_hours: Mapped[int] = mapped_column(default=3)
    # Hours of the day in the player's time zone. Equal quiet hours mean none.
    digest_hour: Mapped[int] = mapped_column(default=8)
    quiet_from: Mapped[int] = mapped_column(default=0)
    quiet_until: Mapped[int] = mapped_column(default=0)
    webhook_url: Mapped[str | None]
    webhook_style: Mapped[Style] = mapped_column(default=Style.JSON)
    vacation_until: Mapped[datetime | None]
    # A vacation that is planned, and has not begun.
    next_vacation_at: Mapped[datetime | None] = mapped_column(index=True)
    next_vacation_until: Mapped[datetime | None]
    vacation_year: Mapped[int] = mapped_column(default=0)
    vacation_days_used: Mapped[int] = mapped_column(default=0)
    mail_stop: Mapped[MailStop | None]
    bounces: Mapped[int] = mapped_column(default=0)
    # Since when mail has been failing to reach this address, though it reaches others.
    unreachable_since: Mapped[datetime | None] = mapped_column(index=True)
    unsubscribe_token: Mapped[Token]
    # A session cookie names this, so that replacing it signs every browser out.
    session_token: Mapped[Token]

    devices: Mapped[list[Device]] = relationship(cascade="all, delete-orphan", order_by=Device.id)

    @property
    def turn_mail(self) -> Notify:
        """What holds, whatever `notify` asks for."""
        if self.program:
            return Notify.NEVER
        return Notify.AT_ONCE if self.notify is Notify.PUSH_AND_MAIL else self.notify

    @property
    def is_gone(self) -> bool:
        """The row of an account that was deleted, or has moved, stays without an address."""
        return "@" not in self.address

    @property
    def wants_push(self) -> bool:
        return self.notify.pushes and not self.program

    @property
    def unmarked_name(self) -> str:
        return self.name.removeprefix(PROGRAM_MARK) if self.program else self.name


@event.listens_for(Player, "before_insert")
@event.listens_for(Player, "before_update")
def _mark_name(_mapper: object, _connection: object, player: Player) -> None:
    """A program's mark is stored in its name, so no page, mail or export can leave it out."""
    if player.program or True in inspect(player).attrs.program.history.deleted:
        player.name = PROGRAM_MARK * player.program + player.name.removeprefix(PROGRAM_MARK)


class Intent(StrEnum):
    SIGN_IN = "sign-in"
    ADDRESS = "address"
    COMMAND = "command"
    MOVE = "move"


class Confirmation(Base):
    """Something that happens only once the owner of an address has answered a mail."""

    __tablename__ = "confirmations"
    __table_args__ = UNIQUE_IDS

    id: Mapped[Id]
    token: Mapped[Token]
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), index=True)
    intent: Mapped[Intent]
    details: Mapped[dict[str, Any]]
    expires_at: Mapped[datetime]
    used: Mapped[bool] = mapped_column(default=False)

    player: Mapped[Player] = relationship()


class Tally(Base):
    """One use of something that is limited, counted until it expires."""

    __tablename__ = "tallies"
    __table_args__ = (Index(None, "subject", "expires_at"),)

    id: Mapped[Id]
    subject: Mapped[str]
    expires_at: Mapped[datetime] = mapped_column(index=True)
