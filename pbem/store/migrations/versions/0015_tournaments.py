"""Tournaments, and games that belong to one and end by a day."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

_INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "tournaments",
        sa.Column("id", _INTEGER, nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("organiser_id", _INTEGER),
        sa.Column("format", sa.String(20), nullable=False),
        sa.Column("table_size", _INTEGER, nullable=False),
        sa.Column("at_once", _INTEGER),
        sa.Column("open", sa.Boolean(), nullable=False),
        sa.Column("programs", sa.Boolean(), nullable=False),
        sa.Column("hints", sa.Boolean(), nullable=False),
        sa.Column("move_hours", _INTEGER, nullable=False),
        sa.Column("round_days", _INTEGER, nullable=False),
        sa.Column("time_zone", sa.Text(), nullable=False),
        sa.Column("stage", sa.String(20), nullable=False),
        sa.Column("starts_at", sa.DateTime()),
        sa.Column("early", sa.Boolean(), nullable=False),
        sa.Column("round", _INTEGER, nullable=False),
        sa.Column("rounds", _INTEGER, nullable=False),
        sa.Column("round_ends_at", sa.DateTime()),
        sa.Column("ended_at", sa.DateTime()),
        sa.Column("season", _INTEGER, nullable=False),
        sa.Column("previous_id", _INTEGER),
        sa.ForeignKeyConstraint(
            ["organiser_id"], ["players.id"], name="fk_tournaments_organiser_id"
        ),
        sa.ForeignKeyConstraint(
            ["previous_id"], ["tournaments.id"], name="fk_tournaments_previous_id"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_tournaments"),
        sa.UniqueConstraint("previous_id", name="uq_tournaments_previous_id"),
    )
    op.create_index("ix_tournaments_organiser_id", "tournaments", ["organiser_id"])
    op.create_index("ix_tournaments_stage_id", "tournaments", ["stage", "id"])
    op.create_table(
        "checkups",
        sa.Column("id", _INTEGER, nullable=False),
        sa.Column("tournament_id", _INTEGER, nullable=False),
        sa.Column("due_at", sa.DateTime()),
        sa.Column("owed_since", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name="fk_checkups_tournament_id"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_checkups"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_checkups_due_at", "checkups", ["due_at"])
    op.create_index("ix_checkups_tournament_id", "checkups", ["tournament_id"])
    op.create_table(
        "participants",
        sa.Column("id", _INTEGER, nullable=False),
        sa.Column("token", sa.String(26), nullable=False),
        sa.Column("tournament_id", _INTEGER, nullable=False),
        sa.Column("player_id", _INTEGER),
        sa.Column("computer", sa.String(20)),
        sa.Column("status", sa.String(20), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("replaces_id", _INTEGER),
        sa.Column("since_round", _INTEGER, nullable=False),
        sa.Column("lot", _INTEGER),
        sa.Column("place", _INTEGER),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_participants_player_id"),
        sa.ForeignKeyConstraint(
            ["replaces_id"], ["participants.id"], name="fk_participants_replaces_id"
        ),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name="fk_participants_tournament_id"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_participants"),
        sa.UniqueConstraint("token", name="uq_participants_token"),
        sa.UniqueConstraint(
            "tournament_id", "player_id", name="uq_participants_tournament_id_player_id"
        ),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_participants_player_id", "participants", ["player_id"])
    op.create_table(
        "pairings",
        sa.Column("id", _INTEGER, nullable=False),
        sa.Column("tournament_id", _INTEGER, nullable=False),
        sa.Column("section", _INTEGER, nullable=False),
        sa.Column("round", _INTEGER, nullable=False),
        sa.Column("number", _INTEGER, nullable=False),
        sa.Column("entrants", sa.JSON(), nullable=False),
        sa.Column("game_id", _INTEGER),
        sa.Column("seated", sa.JSON(), nullable=False),
        sa.Column("settled", sa.String(20)),
        sa.Column("winners", sa.JSON(), nullable=False),
        sa.Column("cards", sa.JSON(), nullable=False),
        sa.Column("corrected", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_pairings_game_id"),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name="fk_pairings_tournament_id"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_pairings"),
        sa.UniqueConstraint("game_id", name="uq_pairings_game_id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_pairings_tournament_id_round", "pairings", ["tournament_id", "round"])
    op.create_table(
        "standings",
        sa.Column("participant_id", _INTEGER, nullable=False),
        sa.Column("section", _INTEGER, nullable=False),
        sa.Column("tournament_id", _INTEGER, nullable=False),
        sa.Column("rank", _INTEGER, nullable=False),
        sa.Column("points", sa.Double(), nullable=False),
        sa.Column("games", _INTEGER, nullable=False),
        sa.Column("wins", _INTEGER, nullable=False),
        sa.Column("tie_breaks", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["participant_id"], ["participants.id"], name="fk_standings_participant_id"
        ),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name="fk_standings_tournament_id"
        ),
        sa.PrimaryKeyConstraint("participant_id", "section", name="pk_standings"),
    )
    op.create_index(
        "ix_standings_tournament_id_section_rank", "standings", ["tournament_id", "section", "rank"]
    )
    op.create_table(
        "bulletins",
        sa.Column("id", _INTEGER, nullable=False),
        sa.Column("tournament_id", _INTEGER, nullable=False),
        sa.Column("act", sa.String(20), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("about", sa.JSON(), nullable=False),
        sa.Column("pairing_id", _INTEGER),
        sa.Column("until", sa.DateTime()),
        sa.ForeignKeyConstraint(["pairing_id"], ["pairings.id"], name="fk_bulletins_pairing_id"),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name="fk_bulletins_tournament_id"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_bulletins"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_bulletins_tournament_id_id", "bulletins", ["tournament_id", "id"])
    with op.batch_alter_table("games") as games:
        games.add_column(sa.Column("tournament_id", _INTEGER))
        games.add_column(sa.Column("ends_by", sa.DateTime()))
        games.create_foreign_key("fk_games_tournament_id", "tournaments", ["tournament_id"], ["id"])
    for column in ("tournament_id", "ends_by"):
        op.create_index(f"ix_games_{column}", "games", [column])
    op.add_column(
        "seats", sa.Column("unseated", sa.Boolean(), nullable=False, server_default=sa.false())
    )
