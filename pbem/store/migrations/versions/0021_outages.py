"""What a site that sleeps or goes offline must remember, and why its daily backup failed."""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"

_INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("heartbeat", sa.Column("cut_off_since", sa.DateTime(), nullable=True))
    for table in ("asks", "tournaments"):
        lost = sa.Column("seconds_lost", _INTEGER, nullable=False, server_default="0")
        op.add_column(table, lost)
    op.add_column(
        "outbox",
        sa.Column("awaits_server", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    op.add_column("setup", sa.Column("backup_trouble", sa.Text(), nullable=True))
    op.add_column("setup", sa.Column("backup_failed_at", sa.DateTime(), nullable=True))
