"""A seat's standing orders become one value, and a game needs no host."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("seats", sa.Column("orders", sa.Text()))
    op.execute(
        """UPDATE seats SET orders = '{"clearing": "' || clearing_order
        || '", "home_fields": ' || CAST(home_fields AS TEXT)
        || ', "hold_turns": ' || CAST(hold_turns AS TEXT) || '}'"""
    )
    with op.batch_alter_table("seats") as seats:
        seats.alter_column("orders", nullable=False)
        for column in ("clearing_order", "home_fields", "hold_turns"):
            seats.drop_column(column)
    with op.batch_alter_table("games") as games:
        games.alter_column("host_id", nullable=True)
