"""A player can call a game by a name of their own."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.add_column("seats", sa.Column("title", sa.Text(), nullable=False, server_default=""))
