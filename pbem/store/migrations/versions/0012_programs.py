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
    op.add_column("players", sa.Column("program_since", sa.DateTime(), nullable=True))
    number = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
    op.create_table(
        "consents",
        sa.Column("player_id", number, nullable=False),
        sa.Column("game_id", number, nullable=False),
        sa.Column("program_id", number, nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_consents_player_id"),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_consents_game_id"),
        sa.ForeignKeyConstraint(["program_id"], ["players.id"], name="fk_consents_program_id"),
        sa.PrimaryKeyConstraint("player_id", "game_id", "program_id", name="pk_consents"),
    )
