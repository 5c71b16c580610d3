"""Forms that were sent, so that one which comes again is not acted on again."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from pbem.store.columns import UNIQUE_IDS, Base, Id


class Submission(Base):
    __tablename__ = "submissions"
    __table_args__ = UNIQUE_IDS

    id: Mapped[Id]
    # Two hashes: of the number that a form gets each time it is shown, and of all it last sent.
    form: Mapped[str] = mapped_column(unique=True)
    content: Mapped[str]
    answer: Mapped[str | None]
    expires_at: Mapped[datetime] = mapped_column(index=True)
