"""How the site sends mail and where it lives, as far as settings have said so."""

from datetime import datetime
from typing import Any

from sqlalchemy.orm import Mapped

from pbem.store.columns import Base, Id


class Setup(Base):
    """One row."""

    __tablename__ = "setup"

    id: Mapped[Id]
    # By the name of the setting, without passwords.
    facts: Mapped[dict[str, Any]]
    # Why a process is holding mail and clocks, and when it last said so.
    hold: Mapped[str | None]
    held_at: Mapped[datetime | None]
    # Why the latest daily backup failed, until one succeeds.
    backup_trouble: Mapped[str | None]
    backup_failed_at: Mapped[datetime | None]
