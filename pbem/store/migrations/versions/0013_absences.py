"""A seat knows that it was given up by timeouts, and a run of those is rated only once."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    for name in ("moved_at", "abandoned_at", "absent_since"):
        op.add_column("seats", sa.Column(name, sa.DateTime(), nullable=True))
    op.add_column("filings", sa.Column("excused", sa.JSON(), nullable=False, server_default="[]"))
