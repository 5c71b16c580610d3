"""Games: who sits where, the log, and what is asked of whom."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from sqlalchemy import ForeignKey, Index, String, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from pbem.engine.events import Event
from pbem.engine.state import Phase, State
from pbem.search.computer import Level
from pbem.search.ideas import Suggestion
from pbem.search.standing_orders import StandingOrders
from pbem.store.columns import TOKEN_LENGTH, UNIQUE_IDS, Base, Id, Token, Value
from pbem.store.players import Player
from pbem.store.tournaments import Tournament


class Access(StrEnum):
    OPEN = "open"  # Anybody may watch and join.
    INVITATION = "invitation"  # Anybody may watch.
    PRIVATE = "private"


class Absence(StrEnum):
    """What becomes of the seat of a player who has stopped moving."""

    COMPUTER = "computer"
    RESIGN = "resign"


class CallOff(StrEnum):
    """Why a game ended before its start or, in the last case, in its first round."""

    LAPSED = "lapsed"
    DESERTED = "deserted"
    OPERATOR = "operator"
    NO_FIRST_MOVE = "no-first-move"


class Agent(StrEnum):
    """Who acted for a seat, if not its player."""

    COMPUTER = "computer"
    ORDER = "order"
    CLOCK = "clock"


class Game(Base):
    __tablename__ = "games"
    __table_args__ = (Index(None, "access", "phase", "id"),)

    id: Mapped[Id]
    title: Mapped[str]
    # Null for a game that the site has arranged: nobody invites to it, or changes it.
    host_id: Mapped[int | None] = mapped_column(ForeignKey("players.id"))
    access: Mapped[Access]
    hints: Mapped[bool]
    move_hours: Mapped[int | None]
    weekends_off: Mapped[bool]
    absence: Mapped[Absence]
    # Whether anybody may sit down after the start.
    latecomers: Mapped[bool] = mapped_column(default=True)
    paused: Mapped[bool] = mapped_column(default=False)
    # When a pause or the proposal of one ends, or a game that has not started is called off.
    lapses_at: Mapped[datetime | None] = mapped_column(index=True)
    share_token: Mapped[str | None] = mapped_column(String(TOKEN_LENGTH), unique=True)
    rule_set: Mapped[str]
    seed: Mapped[str]
    phase: Mapped[Phase] = mapped_column(default=Phase.OPEN)
    # What the log adds up to, kept here so that no request has to replay it.
    state: Mapped[State | None] = mapped_column(Value(State))
    log_length: Mapped[int] = mapped_column(default=0)
    spoken: Mapped[int] = mapped_column(default=0)
    created_at: Mapped[datetime]
    started_at: Mapped[datetime | None]
    ended_at: Mapped[datetime | None]
    called_off: Mapped[CallOff | None]
    rematch_id: Mapped[int | None] = mapped_column(ForeignKey("games.id"))
    tournament_id: Mapped[int | None] = mapped_column(ForeignKey(Tournament.id), index=True)
    # If it is still running then, the judge calls it. No pause or vacation moves this.
    ends_by: Mapped[datetime | None] = mapped_column(index=True)

    host: Mapped[Player | None] = relationship()
    seats: Mapped[list["Seat"]] = relationship(
        back_populates="game", order_by="Seat.number", cascade="all, delete-orphan"
    )
    invitations: Mapped[list["Invitation"]] = relationship(
        back_populates="game", order_by="Invitation.id"
    )

    def is_hosted_by(self, player_id: int | None) -> bool:
        return player_id is not None and player_id == self.host_id

    @property
    def people(self) -> list["Seat"]:
        """The seats that a person is playing just now."""
        return [seat for seat in self.seats if not seat.computer and not seat.out]

    @property
    def open_asks(self) -> list["Ask"]:
        return [seat.open_ask for seat in self.seats if seat.open_ask]


class Seat(Base):
    """With both a player and a computer, the computer plays for that player."""

    __tablename__ = "seats"
    __table_args__ = (
        UniqueConstraint("game_id", "number"),
        UniqueConstraint("player_id", "game_id"),
        UNIQUE_IDS,
    )

    id: Mapped[Id]
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"))
    number: Mapped[int]
    colour: Mapped[int]
    player_id: Mapped[int | None] = mapped_column(ForeignKey("players.id"))
    computer: Mapped[Level | None]
    # The log entry after which this seat's news begin: its last move, or its arrival.
    news_after: Mapped[int] = mapped_column(default=0)
    # The last remark that a mail has brought to this seat.
    heard: Mapped[int] = mapped_column(default=0)
    muted: Mapped[list[int]] = mapped_column(default=list)
    notes: Mapped[str] = mapped_column(default="")
    # What its player calls the game. Empty for the title that everybody sees.
    title: Mapped[str] = mapped_column(default="")
    orders: Mapped[StandingOrders] = mapped_column(Value(StandingOrders), default=StandingOrders())
    timeouts: Mapped[int] = mapped_column(default=0)
    # When its player last took a decision themselves.
    moved_at: Mapped[datetime | None]
    # When it was given up by timeouts or undelivered mail. Null again once it is taken back.
    abandoned_at: Mapped[datetime | None]
    # Its player's last move in any game before that. All seats lost in one absence share it.
    absent_since: Mapped[datetime | None]
    # An organiser has taken it from its player, whose rating must not pay for that.
    unseated: Mapped[bool] = mapped_column(default=False)
    # The operator has handed it on, so its game says nothing of its present holder's play.
    inherited: Mapped[bool] = mapped_column(default=False)
    wants_pause: Mapped[bool] = mapped_column(default=False)

    game: Mapped[Game] = relationship(back_populates="seats")
    player: Mapped[Player | None] = relationship(lazy="joined")
    # Read from the asks. Whoever opens or closes one also sets this, which spares a query.
    open_ask: Mapped["Ask | None"] = relationship(
        primaryjoin="and_(Ask.seat_id == Seat.id, Ask.open)", viewonly=True
    )

    @property
    def out(self) -> bool:
        state = self.game.state
        return state is not None and state.position.players[self.number].out


class Entry(Base):
    __tablename__ = "log"

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    event: Mapped[Event] = mapped_column(Value(Event))
    # Set on the action only. That it was an order is a secret of its seat while the game runs.
    agent: Mapped[Agent | None]
    at: Mapped[datetime]


@dataclass(frozen=True, slots=True)
class Proposal:
    """A move from a reply, with the message and the turns of hold that go with it."""

    move: str
    say: str = ""
    hold: int | None = None
    guessed: bool = False
    """It is our reading of a refused move, and not what its writer typed."""


class Ask(Base):
    """One seat's part in one decision. Its token is the key in links and reply addresses."""

    __tablename__ = "asks"
    __table_args__ = (UniqueConstraint("seat_id", "decision"), Index(None, "seat_id", "open"))

    id: Mapped[Id]
    seat_id: Mapped[int] = mapped_column(ForeignKey("seats.id"))
    decision: Mapped[int]
    clearing: Mapped[bool]
    token: Mapped[Token]
    open: Mapped[bool] = mapped_column(default=True)
    answer: Mapped[str | None]
    suggestions: Mapped[tuple[Suggestion, ...] | None] = mapped_column(
        Value(tuple[Suggestion, ...])
    )
    asked_at: Mapped[datetime]
    # When a computer player should (again) take this up; null for people.
    due_at: Mapped[datetime | None] = mapped_column(index=True)
    # The clock starts once the player has been told. While it stands, `seconds_left` counts.
    told: Mapped[bool] = mapped_column(default=False)
    seconds_left: Mapped[int] = mapped_column(default=0)
    deadline: Mapped[datetime | None] = mapped_column(index=True)
    remind_at: Mapped[datetime | None] = mapped_column(index=True)
    reminders: Mapped[int] = mapped_column(default=0)
    # Spent in outages while mail did not reach its player, and so no clock ran.
    seconds_lost: Mapped[int] = mapped_column(default=0)
    # Shown back to the player. It is played at `held_until`, or without that only on their yes.
    proposal: Mapped[Proposal | None] = mapped_column(Value(Proposal))
    held_until: Mapped[datetime | None] = mapped_column(index=True)

    seat: Mapped[Seat] = relationship()

    def drop_proposal(self) -> None:
        self.proposal, self.held_until = None, None


class Topic(StrEnum):
    SAID = "said"
    TIMED_OUT = "timed-out"
    HANDED_OVER = "handed-over"
    CAME_BACK = "came-back"
    SEAT_GIVEN = "seat-given"
    REMOVED = "removed"
    # These are for the seat's own player alone.
    ORDER_PLAYED = "order-played"
    ANSWERED_SENSIBLY = "answered-sensibly"
    HOLD_ENDED = "hold-ended"


class Remark(Base):
    """Table talk, and what the service has to tell of a seat. No part of the game's record."""

    __tablename__ = "remarks"
    __table_args__ = (Index(None, "game_id", "id"), Index(None, "game_id", "after"), UNIQUE_IDS)

    id: Mapped[Id]
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"))
    seat_id: Mapped[int] = mapped_column(ForeignKey("seats.id"))
    # The length of the log when it was made.
    after: Mapped[int]
    topic: Mapped[Topic]
    text: Mapped[str]
    at: Mapped[datetime]
    # Whose it is, once the seat has gone to somebody else.
    former_id: Mapped[int | None] = mapped_column(ForeignKey("players.id"))

    seat: Mapped[Seat] = relationship()
    former: Mapped[Player | None] = relationship()

    @property
    def author(self) -> Player | None:
        return self.former or self.seat.player


class Reaction(StrEnum):
    """What has become of an invitation. While it has none, it is open."""

    ACCEPTED = "accepted"
    LEFT = "left"  # Accepted, and the seat given back before the start.
    DECLINED = "declined"
    UNWANTED = "unwanted"  # Its guest has turned invitations off.
    UNDELIVERED = "undelivered"
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"  # Still open when nobody could sit down any more.


class Invitation(Base):
    __tablename__ = "invitations"
    __table_args__ = (UniqueConstraint("game_id", "player_id"), UNIQUE_IDS)

    id: Mapped[Id]
    token: Mapped[Token]
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"))
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), index=True)
    inviter_id: Mapped[int] = mapped_column(ForeignKey("players.id"))
    # For the inviter alone: what they typed, or the name that they knew.
    label: Mapped[str]
    reaction: Mapped[Reaction | None] = mapped_column(index=True)
    # When the table stops waiting for the correction of an address that mail does not reach.
    due_at: Mapped[datetime | None] = mapped_column(index=True)

    game: Mapped[Game] = relationship(back_populates="invitations")
    player: Mapped[Player] = relationship(foreign_keys=player_id)
    inviter: Mapped[Player] = relationship(foreign_keys=inviter_id)

    def become(self, reaction: Reaction | None, due_at: datetime | None = None) -> None:
        self.reaction, self.due_at = reaction, due_at


class Consent(Base):
    """A person meets one program in one game, though they have not allowed programs in general."""

    __tablename__ = "consents"

    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), primary_key=True)
    program_id: Mapped[int] = mapped_column(ForeignKey("players.id"), primary_key=True)
