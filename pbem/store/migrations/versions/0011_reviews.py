"""Finished games are reviewed, and the archive is sorted by what the review found."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

_INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "reviews",
        sa.Column("id", _INTEGER, nullable=False),
        sa.Column("game_id", _INTEGER, nullable=True),
        sa.Column("import_token", sa.String(26), nullable=True),
        sa.Column("due_at", sa.DateTime(), nullable=True),
        sa.Column("attempts", _INTEGER, nullable=False),
        sa.Column("judge", sa.Text(), nullable=True),
        sa.Column("findings", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_reviews"),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], "fk_reviews_game_id"),
        sa.ForeignKeyConstraint(
            ["import_token"], ["imports.token"], "fk_reviews_import_token", ondelete="CASCADE"
        ),
        sa.UniqueConstraint("game_id", name="uq_reviews_game_id"),
        sa.UniqueConstraint("import_token", name="uq_reviews_import_token"),
        sqlite_autoincrement=True,
    )
    for column in ("due_at", "judge"):
        op.create_index(f"ix_reviews_{column}", "reviews", [column])
    op.create_table(
        "scores",
        sa.Column("player_id", _INTEGER, nullable=False),
        sa.Column("game_id", _INTEGER, nullable=False),
        sa.Column("private", sa.Boolean(), nullable=False),
        sa.Column("moves", _INTEGER, nullable=False),
        sa.Column("sound", _INTEGER, nullable=False),
        sa.Column("luck", sa.Double(), nullable=False),
        sa.Column("puzzles", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("player_id", "game_id", name="pk_scores"),
        sa.ForeignKeyConstraint(["player_id"], ["profiles.player_id"], "fk_scores_player_id"),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], "fk_scores_game_id"),
    )
    for column in ("gap", "comeback"):
        op.add_column("tags", sa.Column(column, _INTEGER, nullable=True))
        known = sa.text(f"{column} IS NOT NULL")
        op.create_index(
            f"ix_tags_audience_term_{column}_game_id",
            "tags",
            ["audience", "term", column, "game_id"],
            sqlite_where=known,
            postgresql_where=known,
        )
