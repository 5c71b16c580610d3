"""Tournaments: who takes part, who meets whom, and where they stand."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import JSON, ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from pbem.search.computer import Level
from pbem.store.columns import UNIQUE_IDS, Base, Id, Token
from pbem.store.players import Player

MAIN = 0
"""The section of the whole field, or of a final. Groups and divisions count from 1."""


class Format(StrEnum):
    ROUND_ROBIN = "round-robin"
    SWISS = "swiss"
    GROUPS = "groups"
    LEAGUE = "league"


class Stage(StrEnum):
    ENTERING = "entering"
    RUNNING = "running"
    FINISHED = "finished"
    CALLED_OFF = "called-off"


class Tournament(Base):
    """Each season of a league is one. The next takes entries from the start of the one before."""

    __tablename__ = "tournaments"
    __table_args__ = (Index(None, "stage", "id"),)

    id: Mapped[Id]
    title: Mapped[str]
    # Null once that account is deleted.
    organiser_id: Mapped[int | None] = mapped_column(ForeignKey("players.id"), index=True)
    format: Mapped[Format]
    table_size: Mapped[int]
    # Of one player's games in a round robin; null for all.
    at_once: Mapped[int | None]
    # Whether any member may enter.
    open: Mapped[bool]
    programs: Mapped[bool]
    hints: Mapped[bool]
    move_hours: Mapped[int]
    round_days: Mapped[int]
    time_zone: Mapped[str]
    stage: Mapped[Stage] = mapped_column(default=Stage.ENTERING)
    # Null while the season before is running.
    starts_at: Mapped[datetime | None]
    # Whether it starts sooner, once every guest has answered.
    early: Mapped[bool] = mapped_column(default=False)
    round: Mapped[int] = mapped_column(default=0)
    rounds: Mapped[int] = mapped_column(default=0)
    round_ends_at: Mapped[datetime | None]
    # What outages have taken from this round, or before the start, less the days given back.
    seconds_lost: Mapped[int] = mapped_column(default=0)
    ended_at: Mapped[datetime | None]
    season: Mapped[int] = mapped_column(default=1)
    previous_id: Mapped[int | None] = mapped_column(ForeignKey("tournaments.id"), unique=True)

    organiser: Mapped[Player | None] = relationship()


class Status(StrEnum):
    INVITED = "invited"
    DECLINED = "declined"
    LAPSED = "lapsed"  # Withdrawn, or unanswered at the start.
    ORGANISING = "organising"  # Without playing.
    PLAYING = "playing"
    LEFT = "left"
    GONE = "gone"  # Stopped moving.
    REMOVED = "removed"
    REPLACED = "replaced"


class Participant(Base):
    """Somebody's part in a tournament. Its token is the key in that tournament's mails."""

    __tablename__ = "participants"
    __table_args__ = (UniqueConstraint("tournament_id", "player_id"), UNIQUE_IDS)

    id: Mapped[Id]
    token: Mapped[Token]
    tournament_id: Mapped[int] = mapped_column(ForeignKey("tournaments.id"))
    # Null for a computer player, and once the account is deleted.
    player_id: Mapped[int | None] = mapped_column(ForeignKey("players.id"), index=True)
    computer: Mapped[Level | None]
    status: Mapped[Status]
    # For the organiser alone: what they typed.
    label: Mapped[str] = mapped_column(default="")
    # Whose place they are invited to take or, once that is accepted, have given up.
    replaces_id: Mapped[int | None] = mapped_column(ForeignKey("participants.id"))
    # No earlier round is held against them as silence.
    since_round: Mapped[int] = mapped_column(default=1)
    # Drawn at the start, as the last tie-break. Null for whoever was not in the field.
    lot: Mapped[int | None]
    place: Mapped[int | None]

    tournament: Mapped[Tournament] = relationship()
    player: Mapped[Player | None] = relationship(lazy="joined")


class Settled(StrEnum):
    PLAYED = "played"
    CALLED = "called"
    UNPLAYED = "unplayed"  # A bye, or nobody was left to play against.


class Pairing(Base):
    """One table of one round. Its lists hold the ids of participants."""

    __tablename__ = "pairings"
    __table_args__ = (Index(None, "tournament_id", "round"), UNIQUE_IDS)

    id: Mapped[Id]
    tournament_id: Mapped[int] = mapped_column(ForeignKey("tournaments.id"))
    section: Mapped[int]
    round: Mapped[int]
    number: Mapped[int]
    # In order of play.
    entrants: Mapped[list[int]]
    game_id: Mapped[int | None] = mapped_column(ForeignKey("games.id"), unique=True)
    # By the number of their seat in that game. Whoever was withdrawn by then is missing.
    seated: Mapped[list[int]] = mapped_column(default=list)
    settled: Mapped[Settled | None]
    winners: Mapped[list[int]] = mapped_column(default=list)
    # How many each entrant had collected.
    cards: Mapped[list[int]] = mapped_column(default=list)
    corrected: Mapped[bool] = mapped_column(default=False)


class Line(Base):
    """A line of the standings. It is stored, so that a page need read no result."""

    __tablename__ = "standings"
    __table_args__ = (Index(None, "tournament_id", "section", "rank"),)

    participant_id: Mapped[int] = mapped_column(ForeignKey("participants.id"), primary_key=True)
    section: Mapped[int] = mapped_column(primary_key=True)
    tournament_id: Mapped[int] = mapped_column(ForeignKey("tournaments.id"))
    rank: Mapped[int]
    points: Mapped[float] = mapped_column(default=0)
    games: Mapped[int] = mapped_column(default=0)
    wins: Mapped[int] = mapped_column(default=0)
    tie_breaks: Mapped[list[float]] = mapped_column(JSON, default=list)

    participant: Mapped[Participant] = relationship(lazy="joined", innerjoin=True)


class Act(StrEnum):
    WROTE = "wrote"
    EXTENDED = "extended"
    RESTORED = "restored"
    DELAYED = "delayed"  # By an outage.
    CORRECTED = "corrected"
    LEFT = "left"
    GONE = "gone"
    REMOVED = "removed"
    REPLACED = "replaced"
    READMITTED = "readmitted"


class Bulletin(Base):
    """What was done in a tournament besides playing, for all to see."""

    __tablename__ = "bulletins"
    __table_args__ = (Index(None, "tournament_id", "id"), UNIQUE_IDS)

    id: Mapped[Id]
    tournament_id: Mapped[int] = mapped_column(ForeignKey("tournaments.id"))
    act: Mapped[Act]
    at: Mapped[datetime]
    # The organiser's words.
    text: Mapped[str] = mapped_column(default="")
    # The participants whom it is about: for a correction, the new winners.
    about: Mapped[list[int]] = mapped_column(default=list)
    pairing_id: Mapped[int | None] = mapped_column(ForeignKey("pairings.id"))
    until: Mapped[datetime | None]


class Checkup(Base):
    """The order to look whether a tournament can move on. Adding one waits for no lock."""

    __tablename__ = "checkups"
    __table_args__ = UNIQUE_IDS

    id: Mapped[Id]
    tournament_id: Mapped[int] = mapped_column(ForeignKey("tournaments.id"), index=True)
    due_at: Mapped[datetime | None] = mapped_column(index=True)
    # No lease moves this, so a step that fails again and again shows in the status.
    owed_since: Mapped[datetime]
