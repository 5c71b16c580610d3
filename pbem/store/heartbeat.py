"""When the service was last known to be up."""

from datetime import datetime

from sqlalchemy.orm import Mapped

from pbem.store.columns import Base, Id


class Heartbeat(Base):
    """One row."""

    __tablename__ = "heartbeat"

    id: Mapped[Id]
    at: Mapped[datetime]
