"""The operator's lists go from the newest row backwards, a part at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from sqlalchemy import ColumnElement, Select, or_
from sqlalchemy.orm import InstrumentedAttribute

from pbem.i18n import _
from pbem.services.base import user_input
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Transaction

MAX_SEARCH = 254

Row = TypeVar("Row")
Line = TypeVar("Line")


@dataclass(frozen=True, slots=True)
class Span:
    most: int = 25
    before: int | None = None


@dataclass(frozen=True, slots=True)
class Part(Generic[Line]):
    lines: list[Line]
    older: int | None
    """The `before` of the next part, if there is one."""


def newest(
    tx: Transaction,
    query: Select[Row],
    key: InstrumentedAttribute[int],
    span: Span,
    describe: Callable[[Row], Line],
) -> Part[Line]:
    if span.before:
        query = query.where(key < span.before)
    rows = tx.db.scalars(query.order_by(key.desc()).limit(span.most + 1)).all()
    older = getattr(rows[span.most - 1], key.key) if len(rows) > span.most else None
    return Part([describe(row) for row in rows[: span.most]], older)


def searched(text: str) -> str:
    if len(text) > MAX_SEARCH:
        raise RefusedError(_("A search has at most %(limit)s characters.", limit=MAX_SEARCH))
    return user_input.one_line(text)


def holding(text: str, *columns: InstrumentedAttribute[Any]) -> ColumnElement[bool]:
    """SQLite ignores the case of ASCII letters only, so "özlem" is also tried as a name."""
    spellings = dict.fromkeys((text, text.lower(), text.title()))
    return or_(*(each.icontains(word, autoescape=True) for each in columns for word in spellings))
