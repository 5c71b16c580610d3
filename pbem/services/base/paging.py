"""Paging by key: a page begins beside a row that was seen, so a deep one costs no more.

A cursor holds that row's key and does not refer to it, so it tells nothing of a private game.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from sqlalchemy import BigInteger, Select, SQLColumnExpression, literal, tuple_

from pbem.i18n import _
from pbem.services.base.errors import RefusedError

Key = tuple[int, int]
"""The value that is sorted by, and a game's id to break ties."""

LOWEST: Key = (-1, 0)
HIGHEST: Key = (10**11, 0)

_Query = TypeVar("_Query", bound=Select[*tuple[Any, ...]])


@dataclass(frozen=True, slots=True)
class Cursor:
    key: Key
    backwards: bool = False

    def arguments(self) -> dict[str, str]:
        return {"before" if self.backwards else "after": "{}.{}".format(*self.key)}


@dataclass(frozen=True, slots=True)
class Page:
    game_ids: tuple[int, ...] = ()
    previous: Cursor | None = None
    next: Cursor | None = None


@dataclass(frozen=True, slots=True)
class Window:
    """The `size` rows that follow or precede a cursor, or else the first."""

    size: int
    descending: bool
    cursor: Cursor | None = None

    @property
    def _backwards(self) -> bool:
        return self.cursor is not None and self.cursor.backwards

    @property
    def _downwards(self) -> bool:
        return self.descending != self._backwards

    def narrow(
        self,
        query: _Query,
        value: SQLColumnExpression[int],
        game_id: SQLColumnExpression[int],
        between: tuple[Key, Key] = (LOWEST, HIGHEST),
    ) -> _Query:
        """`query` for this window. Only one bound goes to each side: an index can use no more."""
        low, high = self._bounds(*between)
        key = tuple_(value, game_id)
        order = (value.desc(), game_id.desc()) if self._downwards else (value, game_id)
        bounds = (key > _row(low), key < _row(high))
        return query.where(*bounds).order_by(*order).limit(self.size + 1)

    def page(self, keys: Iterable[Key]) -> Page:
        """Picks this window from `keys`, which may come in any order and from several queries."""
        low, high = self._bounds(LOWEST, HIGHEST)
        near = sorted((key for key in keys if low < key < high), reverse=self._downwards)
        shown = sorted(near[: self.size], reverse=self.descending)
        if not shown:
            return Page()
        more, came = len(near) > self.size, self.cursor is not None
        earlier, later = (more, came) if self._backwards else (came, more)
        return Page(
            tuple(game_id for _value, game_id in shown),
            Cursor(shown[0], backwards=True) if earlier else None,
            Cursor(shown[-1]) if later else None,
        )

    def _bounds(self, low: Key, high: Key) -> tuple[Key, Key]:
        if self.cursor is None:
            return low, high
        if self._downwards:
            return low, min(high, self.cursor.key)
        return max(low, self.cursor.key), high


def cursor(arguments: Mapping[str, str]) -> Cursor | None:
    given = [name for name in ("after", "before") if arguments.get(name)]
    if not given:
        return None
    parts = re.fullmatch(r"([0-9]{1,11})\.([0-9]{1,9})", arguments[given[0]])
    if parts is None or len(given) > 1:
        raise RefusedError(
            _("“%(name)s” in this address names no page. Was it copied whole?", name=given[-1])
        )
    return Cursor((int(parts[1]), int(parts[2])), backwards=given == ["before"])


def _row(key: Key) -> SQLColumnExpression[Any]:
    # A moment does not fit the type that PostgreSQL would infer from a column of turns.
    return tuple_(literal(key[0], BigInteger), key[1])
