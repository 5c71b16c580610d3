"""Each rule is explained to a newcomer once."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"

_INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "lessons",
        sa.Column("player_id", _INTEGER, nullable=False),
        sa.Column("topic", sa.Text(), nullable=False),
        sa.Column("mail_id", _INTEGER, nullable=True),
        sa.PrimaryKeyConstraint("player_id", "topic", name="pk_lessons"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], "fk_lessons_player_id"),
    )
