"""A player can have a board with all field numbers attached to their turn mails."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column(
        "players",
        sa.Column("numbered_board", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
