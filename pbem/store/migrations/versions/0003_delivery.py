"""Mail has a rank, a player can be unreachable, and a site remembers its settings."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("outbox", sa.Column("rank", _INTEGER, nullable=False, server_default="2"))
    op.create_index("ix_outbox_rank_due_at", "outbox", ["rank", "due_at"])
    op.create_index("ix_outbox_fate_tried_at", "outbox", ["fate", "tried_at"])
    op.execute("UPDATE outbox SET rank = 0 WHERE kind IN ('sign-in', 'address')")
    op.add_column("players", sa.Column("unreachable_since", sa.DateTime()))
    op.create_index("ix_players_unreachable_since", "players", ["unreachable_since"])
    op.create_table(
        "setup",
        sa.Column("id", _INTEGER, nullable=False),
        sa.Column("facts", sa.JSON(), nullable=False),
        sa.Column("hold", sa.Text()),
        sa.Column("held_at", sa.DateTime()),
        sa.PrimaryKeyConstraint("id", name="pk_setup"),
    )
