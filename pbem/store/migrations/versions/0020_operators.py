"""Operators, their log, reported messages, and seats that change hands."""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"

_INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column(
        "seats", sa.Column("inherited", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    with op.batch_alter_table("remarks", table_kwargs={"sqlite_autoincrement": True}) as remarks:
        remarks.add_column(sa.Column("former_id", _INTEGER))
        remarks.create_foreign_key("fk_remarks_former_id", "players", ["former_id"], ["id"])
    op.create_table(
        "operators",
        sa.Column("address", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("address", name="pk_operators"),
    )
    op.create_table(
        "operator_acts",
        sa.Column("id", _INTEGER, nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("operator_id", _INTEGER),
        sa.Column("shell_user", sa.Text()),
        sa.Column("deed", sa.String(20), nullable=False),
        sa.Column("player_id", _INTEGER),
        sa.Column("heir_id", _INTEGER),
        sa.Column("game_id", _INTEGER),
        sa.Column("details", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_operator_acts"),
        sa.ForeignKeyConstraint(["operator_id"], ["players.id"], "fk_operator_acts_operator_id"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], "fk_operator_acts_player_id"),
        sa.ForeignKeyConstraint(["heir_id"], ["players.id"], "fk_operator_acts_heir_id"),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], "fk_operator_acts_game_id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_operator_acts_at", "operator_acts", ["at"])
    op.create_table(
        "reports",
        sa.Column("id", _INTEGER, nullable=False),
        sa.Column("remark_id", _INTEGER, nullable=False),
        sa.Column("player_id", _INTEGER, nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("settled_at", sa.DateTime()),
        sa.PrimaryKeyConstraint("id", name="pk_reports"),
        sa.ForeignKeyConstraint(["remark_id"], ["remarks.id"], "fk_reports_remark_id"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], "fk_reports_player_id"),
        sa.UniqueConstraint("remark_id", "player_id", name="uq_reports_remark_id_player_id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_reports_settled_at", "reports", ["settled_at"])
