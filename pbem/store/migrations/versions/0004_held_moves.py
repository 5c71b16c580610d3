"""A move may wait before it is played, and a vacation may be planned."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("asks", sa.Column("proposal", sa.Text()))
    op.add_column("asks", sa.Column("held_until", sa.DateTime()))
    op.create_index("ix_asks_held_until", "asks", ["held_until"])
    op.add_column("players", sa.Column("next_vacation_at", sa.DateTime()))
    op.add_column("players", sa.Column("next_vacation_until", sa.DateTime()))
    op.create_index("ix_players_next_vacation_at", "players", ["next_vacation_at"])
