"""An account can be a program, people say whether they meet those, and a key can arrange games."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    for table, name in (
        ("players", "program"),
        ("players", "meets_programs"),
        ("api_keys", "arranges"),
    ):
        op.add_column(
            table, sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())
        )
