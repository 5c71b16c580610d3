"""A player can turn off the winning chances beside suggestions."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column(
        "players",
        sa.Column("winning_chances", sa.Boolean(), nullable=False, server_default=sa.true()),
    )
