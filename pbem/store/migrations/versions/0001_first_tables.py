"""The first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_INT = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "bookmarks",
        sa.Column("folder", sa.Text(), nullable=False),
        sa.Column("validity", _INT, nullable=False),
        sa.Column("uid", _INT, nullable=False),
        sa.Column("read_at", sa.DateTime(), nullable=False),
        sa.Column("stuck_since", sa.DateTime(), nullable=True),
        sa.PrimaryKeyConstraint("folder", name="pk_bookmarks"),
    )
    op.create_table(
        "heartbeat",
        sa.Column("id", _INT, nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("down_since", sa.DateTime(), nullable=True),
        sa.Column("given_back_to", _INT, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_heartbeat"),
    )
    op.create_table(
        "players",
        sa.Column("id", _INT, nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("time_zone", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("confirmed", sa.Boolean(), nullable=False),
        sa.Column("admitted", sa.Boolean(), nullable=False),
        sa.Column("blocked", sa.Boolean(), nullable=False),
        sa.Column("receipts", sa.Boolean(), nullable=False),
        sa.Column("invitations", sa.Boolean(), nullable=False),
        sa.Column("notify", sa.String(20), nullable=False),
        sa.Column("digest_hour", _INT, nullable=False),
        sa.Column("quiet_from", _INT, nullable=False),
        sa.Column("quiet_until", _INT, nullable=False),
        sa.Column("webhook_url", sa.Text(), nullable=True),
        sa.Column("webhook_style", sa.String(20), nullable=False),
        sa.Column("vacation_until", sa.DateTime(), nullable=True),
        sa.Column("vacation_year", _INT, nullable=False),
        sa.Column("vacation_days_used", _INT, nullable=False),
        sa.Column("mail_stop", sa.String(20), nullable=True),
        sa.Column("bounces", _INT, nullable=False),
        sa.Column("unsubscribe_token", sa.String(26), nullable=False),
        sa.Column("session_token", sa.String(26), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_players"),
        sa.UniqueConstraint("address", name="uq_players_address"),
        sa.UniqueConstraint("session_token", name="uq_players_session_token"),
        sa.UniqueConstraint("unsubscribe_token", name="uq_players_unsubscribe_token"),
    )
    op.create_index("ix_players_blocked", "players", ["blocked"], unique=False)
    op.create_table(
        "roll_counts",
        sa.Column("id", _INT, nullable=False),
        sa.Column("games", _INT, nullable=False),
        sa.Column("counts", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_roll_counts"),
    )
    op.create_table(
        "tags",
        sa.Column("game_id", _INT, nullable=False),
        sa.Column("audience", _INT, nullable=False),
        sa.Column(
            "term", sa.Text().with_variant(sa.Text(collation="C"), "postgresql"), nullable=False
        ),
        sa.Column("ended", _INT, nullable=False),
        sa.Column("turns", _INT, nullable=False),
        sa.PrimaryKeyConstraint("game_id", "audience", "term", name="pk_tags"),
        sqlite_with_rowid=False,
    )
    op.create_index(
        "ix_tags_audience_term_ended_game_id",
        "tags",
        ["audience", "term", "ended", "game_id"],
        unique=False,
    )
    op.create_index(
        "ix_tags_audience_term_turns_game_id",
        "tags",
        ["audience", "term", "turns", "game_id"],
        unique=False,
    )
    op.create_table(
        "tallies",
        sa.Column("id", _INT, nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_tallies"),
    )
    op.create_index("ix_tallies_expires_at", "tallies", ["expires_at"], unique=False)
    op.create_index(
        "ix_tallies_subject_expires_at", "tallies", ["subject", "expires_at"], unique=False
    )
    op.create_table(
        "api_keys",
        sa.Column("id", _INT, nullable=False),
        sa.Column("player_id", _INT, nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_api_keys_player_id"),
        sa.PrimaryKeyConstraint("id", name="pk_api_keys"),
        sa.UniqueConstraint("digest", name="uq_api_keys_digest"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_api_keys_player_id", "api_keys", ["player_id"], unique=False)
    op.create_table(
        "confirmations",
        sa.Column("id", _INT, nullable=False),
        sa.Column("token", sa.String(26), nullable=False),
        sa.Column("player_id", _INT, nullable=False),
        sa.Column("intent", sa.String(20), nullable=False),
        sa.Column("details", sa.JSON(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.Column("used", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_confirmations_player_id"),
        sa.PrimaryKeyConstraint("id", name="pk_confirmations"),
        sa.UniqueConstraint("token", name="uq_confirmations_token"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_confirmations_player_id", "confirmations", ["player_id"], unique=False)
    op.create_table(
        "games",
        sa.Column("id", _INT, nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("host_id", _INT, nullable=False),
        sa.Column("access", sa.String(20), nullable=False),
        sa.Column("hints", sa.Boolean(), nullable=False),
        sa.Column("move_hours", _INT, nullable=True),
        sa.Column("weekends_off", sa.Boolean(), nullable=False),
        sa.Column("absence", sa.String(20), nullable=False),
        sa.Column("paused", sa.Boolean(), nullable=False),
        sa.Column("lapses_at", sa.DateTime(), nullable=True),
        sa.Column("share_token", sa.String(26), nullable=True),
        sa.Column("rule_set", sa.Text(), nullable=False),
        sa.Column("seed", sa.Text(), nullable=False),
        sa.Column("phase", sa.String(20), nullable=False),
        sa.Column("state", sa.Text(), nullable=True),
        sa.Column("log_length", _INT, nullable=False),
        sa.Column("spoken", _INT, nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("started_at", sa.DateTime(), nullable=True),
        sa.Column("ended_at", sa.DateTime(), nullable=True),
        sa.Column("rematch_id", _INT, nullable=True),
        sa.ForeignKeyConstraint(["host_id"], ["players.id"], name="fk_games_host_id"),
        sa.ForeignKeyConstraint(["rematch_id"], ["games.id"], name="fk_games_rematch_id"),
        sa.PrimaryKeyConstraint("id", name="pk_games"),
        sa.UniqueConstraint("share_token", name="uq_games_share_token"),
    )
    op.create_index("ix_games_access_phase_id", "games", ["access", "phase", "id"], unique=False)
    op.create_index("ix_games_lapses_at", "games", ["lapses_at"], unique=False)
    op.create_table(
        "imports",
        sa.Column("id", _INT, nullable=False),
        sa.Column("token", sa.String(26), nullable=False),
        sa.Column("player_id", _INT, nullable=True),
        sa.Column("record", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_imports_player_id"),
        sa.PrimaryKeyConstraint("id", name="pk_imports"),
        sa.UniqueConstraint("token", name="uq_imports_token"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_imports_player_id", "imports", ["player_id"], unique=False)
    op.create_table(
        "profiles",
        sa.Column("player_id", _INT, nullable=False),
        sa.Column(
            "name_key", sa.Text().with_variant(sa.Text(collation="C"), "postgresql"), nullable=False
        ),
        sa.Column("games", _INT, nullable=False),
        sa.Column("wins", _INT, nullable=False),
        sa.Column("private_games", _INT, nullable=False),
        sa.Column("private_wins", _INT, nullable=False),
        sa.Column("rated_games", _INT, nullable=False),
        sa.Column("mu", sa.Double(), nullable=True),
        sa.Column("sigma", sa.Double(), nullable=True),
        sa.Column("points", _INT, nullable=True),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_profiles_player_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player_id", name="pk_profiles"),
    )
    op.create_index(
        "ix_profiles_name_key_player_id", "profiles", ["name_key", "player_id"], unique=False
    )
    op.create_index(
        "ix_profiles_points_player_id", "profiles", ["points", "player_id"], unique=False
    )
    op.create_table(
        "animations",
        sa.Column("id", _INT, nullable=False),
        sa.Column("game_id", _INT, nullable=True),
        sa.Column("import_token", sa.String(26), nullable=True),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=True),
        sa.Column("attempts", _INT, nullable=False),
        sa.Column("cast", sa.Text(), nullable=False),
        sa.Column("events", _INT, nullable=False),
        sa.Column("size", _INT, nullable=False),
        sa.Column("gif", sa.LargeBinary(), nullable=True),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name="fk_animations_game_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["import_token"],
            ["imports.token"],
            name="fk_animations_import_token",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name="pk_animations"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_animations_due_at", "animations", ["due_at"], unique=False)
    op.create_index("ix_animations_game_id", "animations", ["game_id"], unique=False)
    op.create_index("ix_animations_import_token", "animations", ["import_token"], unique=False)
    op.create_table(
        "filings",
        sa.Column("id", _INT, nullable=False),
        sa.Column("game_id", _INT, nullable=False),
        sa.Column("words", sa.Text(), nullable=False),
        sa.Column("outcomes", sa.Text(), nullable=False),
        sa.Column("starters", _INT, nullable=False),
        sa.Column("closed", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_filings_game_id"),
        sa.PrimaryKeyConstraint("id", name="pk_filings"),
        sa.UniqueConstraint("game_id", name="uq_filings_game_id"),
    )
    op.create_table(
        "inbox",
        sa.Column("id", _INT, nullable=False),
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.Column("raw", sa.LargeBinary(), nullable=False),
        sa.Column("sender", sa.Text(), nullable=True),
        sa.Column("recipients", sa.JSON(), nullable=False),
        sa.Column("received_at", sa.DateTime(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=True),
        sa.Column("attempts", _INT, nullable=False),
        sa.Column("outcome", sa.Text(), nullable=True),
        sa.Column("error", sa.Text(), nullable=True),
        sa.Column("player_id", _INT, nullable=True),
        sa.Column("game_id", _INT, nullable=True),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_inbox_game_id"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_inbox_player_id"),
        sa.PrimaryKeyConstraint("id", name="pk_inbox"),
        sa.UniqueConstraint("fingerprint", name="uq_inbox_fingerprint"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_inbox_due_at", "inbox", ["due_at"], unique=False)
    op.create_index("ix_inbox_due_at_received_at", "inbox", ["due_at", "received_at"], unique=False)
    op.create_index("ix_inbox_game_id", "inbox", ["game_id"], unique=False)
    op.create_index("ix_inbox_outcome", "inbox", ["outcome"], unique=False)
    op.create_index("ix_inbox_player_id", "inbox", ["player_id"], unique=False)
    op.create_table(
        "invitations",
        sa.Column("id", _INT, nullable=False),
        sa.Column("token", sa.String(26), nullable=False),
        sa.Column("game_id", _INT, nullable=False),
        sa.Column("player_id", _INT, nullable=False),
        sa.Column("inviter_id", _INT, nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("reaction", sa.String(20), nullable=True),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_invitations_game_id"),
        sa.ForeignKeyConstraint(["inviter_id"], ["players.id"], name="fk_invitations_inviter_id"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_invitations_player_id"),
        sa.PrimaryKeyConstraint("id", name="pk_invitations"),
        sa.UniqueConstraint("game_id", "player_id", name="uq_invitations_game_id_player_id"),
        sa.UniqueConstraint("token", name="uq_invitations_token"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_invitations_player_id", "invitations", ["player_id"], unique=False)
    op.create_table(
        "log",
        sa.Column("game_id", _INT, nullable=False),
        sa.Column("number", _INT, nullable=False),
        sa.Column("event", sa.Text(), nullable=False),
        sa.Column("agent", sa.String(20), nullable=True),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_log_game_id"),
        sa.PrimaryKeyConstraint("game_id", "number", name="pk_log"),
    )
    op.create_table(
        "reply_keys",
        sa.Column("key", sa.String(26), nullable=False),
        sa.Column("player_id", _INT, nullable=False),
        sa.Column("game_id", _INT, nullable=True),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_reply_keys_game_id"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_reply_keys_player_id"),
        sa.PrimaryKeyConstraint("key", name="pk_reply_keys"),
    )
    op.create_index("ix_reply_keys_player_id", "reply_keys", ["player_id"], unique=False)
    op.create_table(
        "seats",
        sa.Column("id", _INT, nullable=False),
        sa.Column("game_id", _INT, nullable=False),
        sa.Column("number", _INT, nullable=False),
        sa.Column("colour", _INT, nullable=False),
        sa.Column("player_id", _INT, nullable=True),
        sa.Column("computer", sa.String(20), nullable=True),
        sa.Column("news_after", _INT, nullable=False),
        sa.Column("heard", _INT, nullable=False),
        sa.Column("muted", sa.JSON(), nullable=False),
        sa.Column("notes", sa.Text(), nullable=False),
        sa.Column("clearing_order", sa.String(20), nullable=False),
        sa.Column("home_fields", sa.JSON(), nullable=False),
        sa.Column("hold_turns", _INT, nullable=False),
        sa.Column("timeouts", _INT, nullable=False),
        sa.Column("wants_pause", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_seats_game_id"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_seats_player_id"),
        sa.PrimaryKeyConstraint("id", name="pk_seats"),
        sa.UniqueConstraint("game_id", "number", name="uq_seats_game_id_number"),
        sa.UniqueConstraint("player_id", "game_id", name="uq_seats_player_id_game_id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "signatures",
        sa.Column("game_id", _INT, nullable=False),
        sa.Column("player_id", _INT, nullable=False),
        sa.Column("private", sa.Boolean(), nullable=False),
        sa.Column("ended", _INT, nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_signatures_game_id"),
        sa.ForeignKeyConstraint(
            ["player_id"], ["profiles.player_id"], name="fk_signatures_player_id"
        ),
        sa.PrimaryKeyConstraint("game_id", name="pk_signatures"),
    )
    op.create_index("ix_signatures_player_id", "signatures", ["player_id"], unique=False)
    op.create_index(
        "ix_signatures_private_ended_game_id",
        "signatures",
        ["private", "ended", "game_id"],
        unique=False,
    )
    op.create_table(
        "asks",
        sa.Column("id", _INT, nullable=False),
        sa.Column("seat_id", _INT, nullable=False),
        sa.Column("decision", _INT, nullable=False),
        sa.Column("clearing", sa.Boolean(), nullable=False),
        sa.Column("token", sa.String(26), nullable=False),
        sa.Column("open", sa.Boolean(), nullable=False),
        sa.Column("answer", sa.Text(), nullable=True),
        sa.Column("suggestions", sa.Text(), nullable=True),
        sa.Column("asked_at", sa.DateTime(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=True),
        sa.Column("told", sa.Boolean(), nullable=False),
        sa.Column("seconds_left", _INT, nullable=False),
        sa.Column("deadline", sa.DateTime(), nullable=True),
        sa.Column("remind_at", sa.DateTime(), nullable=True),
        sa.Column("reminders", _INT, nullable=False),
        sa.ForeignKeyConstraint(["seat_id"], ["seats.id"], name="fk_asks_seat_id"),
        sa.PrimaryKeyConstraint("id", name="pk_asks"),
        sa.UniqueConstraint("seat_id", "decision", name="uq_asks_seat_id_decision"),
        sa.UniqueConstraint("token", name="uq_asks_token"),
    )
    op.create_index("ix_asks_deadline", "asks", ["deadline"], unique=False)
    op.create_index("ix_asks_due_at", "asks", ["due_at"], unique=False)
    op.create_index("ix_asks_remind_at", "asks", ["remind_at"], unique=False)
    op.create_index("ix_asks_seat_id_open", "asks", ["seat_id", "open"], unique=False)
    op.create_table(
        "ratings",
        sa.Column("player_id", _INT, nullable=False),
        sa.Column("filing_id", _INT, nullable=False),
        sa.Column("mu", sa.Double(), nullable=False),
        sa.Column("sigma", sa.Double(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["filing_id"], ["filings.id"], name="fk_ratings_filing_id"),
        sa.ForeignKeyConstraint(["player_id"], ["profiles.player_id"], name="fk_ratings_player_id"),
        sa.PrimaryKeyConstraint("player_id", "filing_id", name="pk_ratings"),
    )
    op.create_table(
        "remarks",
        sa.Column("id", _INT, nullable=False),
        sa.Column("game_id", _INT, nullable=False),
        sa.Column("seat_id", _INT, nullable=False),
        sa.Column("after", _INT, nullable=False),
        sa.Column("topic", sa.String(20), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_remarks_game_id"),
        sa.ForeignKeyConstraint(["seat_id"], ["seats.id"], name="fk_remarks_seat_id"),
        sa.PrimaryKeyConstraint("id", name="pk_remarks"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_remarks_game_id_id", "remarks", ["game_id", "id"], unique=False)
    op.create_table(
        "calls",
        sa.Column("id", _INT, nullable=False),
        sa.Column("player_id", _INT, nullable=False),
        sa.Column("ask_id", _INT, nullable=True),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=True),
        sa.Column("attempts", _INT, nullable=False),
        sa.Column("outcome", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["ask_id"], ["asks.id"], name="fk_calls_ask_id"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_calls_player_id"),
        sa.PrimaryKeyConstraint("id", name="pk_calls"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_calls_due_at", "calls", ["due_at"], unique=False)
    op.create_index("ix_calls_due_at_created_at", "calls", ["due_at", "created_at"], unique=False)
    op.create_index("ix_calls_player_id", "calls", ["player_id"], unique=False)
    op.create_table(
        "outbox",
        sa.Column("id", _INT, nullable=False),
        sa.Column("key", sa.String(26), nullable=False),
        sa.Column("kind", sa.String(20), nullable=False),
        sa.Column("player_id", _INT, nullable=False),
        sa.Column("game_id", _INT, nullable=True),
        sa.Column("ask_id", _INT, nullable=True),
        sa.Column("details", sa.JSON(), nullable=False),
        sa.Column("thread", sa.JSON(), nullable=True),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("owed_since", sa.DateTime(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=True),
        sa.Column("attempts", _INT, nullable=False),
        sa.Column("tried_at", sa.DateTime(), nullable=True),
        sa.Column("fate", sa.String(20), nullable=True),
        sa.Column("reason", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["ask_id"], ["asks.id"], name="fk_outbox_ask_id"),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_outbox_game_id"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_outbox_player_id"),
        sa.PrimaryKeyConstraint("id", name="pk_outbox"),
        sa.UniqueConstraint("key", name="uq_outbox_key"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_outbox_due_at", "outbox", ["due_at"], unique=False)
    op.create_index("ix_outbox_fate_owed_since", "outbox", ["fate", "owed_since"], unique=False)
    op.create_index("ix_outbox_player_id_due_at", "outbox", ["player_id", "due_at"], unique=False)
