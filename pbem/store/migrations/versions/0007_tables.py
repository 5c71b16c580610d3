"""A game says whether it takes latecomers, and an invitation says how it ended."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_MAILED = """SELECT 1 FROM outbox WHERE kind = 'invitation'
    AND outbox.game_id = invitations.game_id AND outbox.player_id = invitations.player_id"""


def upgrade() -> None:
    # The mails of the games so far have promised that others can join after the start.
    op.add_column(
        "games", sa.Column("latecomers", sa.Boolean(), nullable=False, server_default=sa.true())
    )
    op.add_column("games", sa.Column("called_off", sa.String(20)))
    op.add_column("invitations", sa.Column("due_at", sa.DateTime()))
    op.create_index("ix_invitations_due_at", "invitations", ["due_at"])
    op.create_index("ix_invitations_reaction", "invitations", ["reaction"])
    op.execute(
        """UPDATE invitations SET reaction = 'left' WHERE reaction = 'accepted' AND NOT EXISTS (
        SELECT 1 FROM seats
        WHERE seats.game_id = invitations.game_id AND seats.player_id = invitations.player_id)"""
    )
    op.execute(
        """UPDATE invitations SET reaction = 'lapsed'
        WHERE reaction IS NULL AND game_id IN (SELECT id FROM games WHERE phase = 'over')"""
    )
    op.execute(
        f"""UPDATE invitations SET reaction = 'undelivered',
        due_at = (SELECT created_at FROM games WHERE games.id = invitations.game_id)
        WHERE reaction IS NULL AND EXISTS ({_MAILED} AND fate = 'bounced')
        AND NOT EXISTS ({_MAILED} AND fate = 'sent')"""
    )
