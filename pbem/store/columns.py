"""The base of all tables, and the column types that they share."""

import enum
import secrets
from base64 import b32encode
from datetime import UTC, datetime
from typing import Annotated, Any, ClassVar, Generic, TypeVar

from pydantic import TypeAdapter
from sqlalchemy import (
    JSON,
    BigInteger,
    DateTime,
    Dialect,
    Enum,
    Integer,
    MetaData,
    String,
    Text,
    TypeDecorator,
)
from sqlalchemy.orm import DeclarativeBase, mapped_column

TOKEN_LENGTH = 26
TOKEN_PATTERN = f"[a-z2-7]{{{TOKEN_LENGTH}}}"
# Whatever has this form fits an integer column.
ID_PATTERN = "[0-9]{1,18}"
LARGEST_ID = 10**18 - 1

T = TypeVar("T")


def new_token() -> str:
    """130 random bits, in characters that survive a mail client which lower-cases addresses."""
    return b32encode(secrets.token_bytes(20))[:TOKEN_LENGTH].decode().lower()


Id = Annotated[int, mapped_column(primary_key=True)]
Token = Annotated[str, mapped_column(String(TOKEN_LENGTH), unique=True, default=new_token)]


class Moment(TypeDecorator[datetime]):
    """Stored as UTC without a zone, since SQLite would drop one silently."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Value(TypeDecorator[T], Generic[T]):
    """A frozen value of the engine or the search, as JSON text."""

    impl = Text
    cache_ok = True

    def __init__(self, shape: Any) -> None:
        super().__init__()
        self.shape = shape
        self._adapter: TypeAdapter[T] = TypeAdapter(shape)

    def process_bind_param(self, value: T | None, dialect: Dialect) -> str | None:
        return None if value is None else self._adapter.dump_json(value).decode()

    def process_result_value(self, value: str | None, dialect: Dialect) -> T | None:
        return None if value is None else self._adapter.validate_json(value)


def _values(members: type[enum.Enum]) -> list[str]:
    return [member.value for member in members]


# For each table that loses rows. SQLite would give a deleted row's id to the next, which an old
# form, a log line or a busy worker would then take for it.
UNIQUE_IDS = {"sqlite_autoincrement": True}


class Base(DeclarativeBase):
    # A migration can alter only a constraint that has a name.
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        # A large site sends 2**31 mails in a few years. SQLite's INTEGER is as wide already.
        int: BigInteger().with_variant(Integer, "sqlite"),
        datetime: Moment,
        str: Text,
        dict[str, Any]: JSON,
        list[str]: JSON,
        list[int]: JSON,
        # Plain text, so that a new member needs no migration.
        enum.StrEnum: Enum(enum.StrEnum, native_enum=False, length=20, values_callable=_values),
    }
