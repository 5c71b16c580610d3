"""Players have devices, to which the site pushes with a key of its own."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"

_INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "devices",
        sa.Column("id", _INTEGER, nullable=False),
        sa.Column("player_id", _INTEGER, nullable=False),
        sa.Column("token", sa.String(26), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("endpoint", sa.Text(), nullable=False),
        sa.Column("p256dh", sa.Text(), nullable=False),
        sa.Column("auth", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("failing", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_devices"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], "fk_devices_player_id"),
        sa.UniqueConstraint("endpoint", name="uq_devices_endpoint"),
        sa.UniqueConstraint("token", name="uq_devices_token"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_devices_player_id", "devices", ["player_id"])
    op.create_table(
        "push_key",
        sa.Column("id", _INTEGER, nullable=False),
        sa.Column("private", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_push_key"),
    )
    op.add_column(
        "players", sa.Column("mail_after_hours", _INTEGER, nullable=False, server_default="3")
    )
    with op.batch_alter_table("calls") as calls:
        calls.add_column(sa.Column("push", sa.String(20), nullable=True))
        calls.add_column(sa.Column("device_id", _INTEGER, nullable=True))
        calls.add_column(sa.Column("game_id", _INTEGER, nullable=True))
        calls.create_foreign_key("fk_calls_game_id", "games", ["game_id"], ["id"])
