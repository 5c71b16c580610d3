"""Players wait in a room until a table is found for them."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

_INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "room_entries",
        sa.Column("id", _INTEGER, nullable=False),
        sa.Column("player_id", _INTEGER, nullable=False),
        sa.Column("size", _INTEGER, nullable=False),
        sa.Column("move_hours", _INTEGER, nullable=False),
        sa.Column("computers", sa.Boolean(), nullable=False),
        sa.Column("entered_at", sa.DateTime(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=True),
        sa.Column("game_id", _INTEGER, nullable=True),
        sa.Column("absent", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_room_entries"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], "fk_room_entries_player_id"),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], "fk_room_entries_game_id"),
        sqlite_autoincrement=True,
    )
    for column in ("player_id", "due_at", "game_id"):
        op.create_index(f"ix_room_entries_{column}", "room_entries", [column])
    waiting = sa.text("game_id IS NULL")
    op.create_index(
        "ix_room_entries_waiting",
        "room_entries",
        ["player_id"],
        unique=True,
        sqlite_where=waiting,
        postgresql_where=waiting,
    )
