"""A mail can be put off, and a player can want fewer. Those who are there keep what they had."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.add_column("outbox", sa.Column("not_before", sa.DateTime(), nullable=True))
    for name in ("combined_mail", "mail_waits"):
        op.add_column(
            "players", sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())
        )
