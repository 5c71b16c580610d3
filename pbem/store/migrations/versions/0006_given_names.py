"""A player whose name was only guessed from their address is asked for one."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column(
        "players",
        sa.Column("name_guessed", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    # Nothing recorded where a name came from, so all that could have been guessed count as such.
    op.execute(
        """UPDATE players SET name_guessed = true
        WHERE name = '?' OR lower(name) = substr(address, 1, length(name))"""
    )
