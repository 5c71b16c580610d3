"""Locks on what is no single row."""

from enum import IntEnum

from sqlalchemy import Connection, func, select


class Lock(IntEnum):
    """Any numbers will do, but they must stay the same from one release to the next."""

    MIGRATION = 0x7062656D
    # Ratings, totals and roll counts. Whoever takes it has locked all their games before.
    ARCHIVE = 0x7062656E
    # After the player who enters or leaves, and before any game.
    WAITING_ROOM = 0x70626570
    # These are taken before any row.
    OUTBOX = 0x70626580
    SETUP = 0x70626581
    ALERTS = 0x70626582


def take(connection: Connection, lock: Lock) -> None:
    """Until the transaction ends. On SQLite a writer is alone anyway."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(lock.value)))
