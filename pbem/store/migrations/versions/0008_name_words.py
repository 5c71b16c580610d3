"""Names are found by any word, remarks by their place in the log, and a seat can go unrated."""

import unicodedata

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

_INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_index("ix_remarks_game_id_after", "remarks", ["game_id", "after"])
    op.add_column("filings", sa.Column("unplayed", sa.JSON(), nullable=False, server_default="[]"))
    table = op.create_table(
        "name_words",
        sa.Column("player_id", _INTEGER, nullable=False),
        sa.Column("word", sa.Text().with_variant(sa.Text(collation="C"), "postgresql")),
        sa.PrimaryKeyConstraint("player_id", "word", name="pk_name_words"),
        sa.ForeignKeyConstraint(
            ["player_id"], ["profiles.player_id"], "fk_name_words_player_id", ondelete="CASCADE"
        ),
    )
    keys = op.get_bind().execute(sa.text("SELECT player_id, name_key FROM profiles")).all()
    op.bulk_insert(
        table, [{"player_id": player, "word": word} for player, key in keys for word in _words(key)]
    )
    op.create_index("ix_name_words_word_player_id", "name_words", ["word", "player_id"])


def _words(key: str) -> set[str]:
    spaced = (" " if unicodedata.category(each)[0] == "P" else each for each in key)
    return set("".join(spaced).split())
