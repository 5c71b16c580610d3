"""When the service was last known to be up."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from pbem.store.columns import Base, Id


class Heartbeat(Base):
    """One row."""

    __tablename__ = "heartbeat"

    id: Mapped[Id]
    at: Mapped[datetime]
    # The beginning of an outage that lasts until the mailbox has been read again.
    cut_off_since: Mapped[datetime | None]
    # The beginning of an outage whose time is still being given back, and the last game done.
    down_since: Mapped[datetime | None]
    given_back_to: Mapped[int] = mapped_column(default=0)
