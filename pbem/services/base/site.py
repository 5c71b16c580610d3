"""What every service is handed: the database, the settings, the time and a way to wake workers."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import StrEnum

from sqlalchemy.orm import Session

from pbem.services.base.shelf import Shelf
from pbem.settings import Settings
from pbem.store.database import Database


class Queue(StrEnum):
    MAIL = "mail"
    INBOUND = "inbound"
    THINK = "think"
    WEBHOOK = "webhook"
    DRAW = "draw"


@dataclass(frozen=True, slots=True)
class Transaction:
    db: Session
    now: datetime
    site: "Site"
    to_wake: set[Queue] = field(default_factory=set)


@dataclass(frozen=True, slots=True)
class Site:
    settings: Settings
    database: Database
    wake: Callable[[Queue], None]
    """Only a hint: the work is in the database, and the sweep finds what a lost call missed."""
    clock: Callable[[], datetime] = lambda: datetime.now(UTC)
    new_seed: Callable[[], str] = lambda: secrets.token_hex(32)
    shelf: Shelf = field(default_factory=Shelf)

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        with self.database.reading() as db:
            yield Transaction(db, self.clock(), self)

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        with self.database.writing() as db:
            tx = Transaction(db, self.clock(), self)
            yield tx
        for queue in tx.to_wake:
            self.wake(queue)
