"""A search of the archive, read from a query string and written back as one."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from datetime import date, datetime, time, tzinfo
from enum import StrEnum
from typing import Any, cast

from pbem.engine.events import Ending
from pbem.engine.position import MAX_PLAYERS, MIN_PLAYERS
from pbem.i18n import N_, _, one_of
from pbem.services.archive.terms import Length
from pbem.services.base import user_input
from pbem.services.base.errors import RefusedError
from pbem.store.archive import words

MAX_TEXT = 60
SEAT_COUNTS = range(MIN_PLAYERS, MAX_PLAYERS + 1)
FIRST_DAY, LAST_DAY = date(1971, 1, 1), date(2999, 12, 31)


class Shelf(StrEnum):
    FINISHED = "finished"
    RUNNING = "running"


class Sort(StrEnum):
    NEWEST = "newest"
    OLDEST = "oldest"
    LONGEST = "longest"
    SHORTEST = "shortest"
    CLOSEST = "closest"
    COMEBACK = "comeback"

    @property
    def by_date(self) -> bool:
        return self in (Sort.NEWEST, Sort.OLDEST)

    @property
    def descending(self) -> bool:
        return self in (Sort.NEWEST, Sort.LONGEST, Sort.COMEBACK)


@dataclass(frozen=True, slots=True)
class Query:
    """The fields are named as in the URL."""

    show: Shelf = Shelf.FINISHED
    title: str = ""
    player: str = ""
    winner: str = ""
    since: date | None = None
    until: date | None = None
    players: int | None = None
    length: Length | None = None
    ending: Ending | None = None
    sort: Sort = Sort.NEWEST

    @property
    def filtered(self) -> bool:
        return self != Query(self.show, sort=self.sort)

    def arguments(self) -> dict[str, str]:
        """All that differs from the defaults."""
        values = ((field, getattr(self, field.name)) for field in fields(self))
        return {field.name: str(value) for field, value in values if value != field.default}

    def on(self, shelf: Shelf) -> "Query":
        """As much of this search as makes sense on another shelf."""
        if shelf is Shelf.FINISHED:
            return replace(self, show=shelf)
        sort = self.sort if self.sort.by_date else Sort.NEWEST
        return replace(self, show=shelf, winner="", length=None, ending=None, sort=sort)

    def span(self, zone: tzinfo) -> tuple[datetime | None, datetime | None]:
        """The first and the last moment of the days asked for."""
        return (
            datetime.combine(self.since, time.min, zone) if self.since else None,
            datetime.combine(self.until, time.max, zone) if self.until else None,
        )


_CHOICES = {"show": Shelf, "players": SEAT_COUNTS, "length": Length, "ending": Ending, "sort": Sort}


def parse(arguments: Mapping[str, str]) -> Query:
    """Other arguments are ignored: sites that pass links on add their own."""
    given = {each.name: user_input.one_line(arguments.get(each.name, "")) for each in fields(Query)}
    query = Query(**{name: _value(name, text) for name, text in given.items() if text})
    if query.title and not words(query.title):
        raise RefusedError(_("Punctuation alone finds no title. Please add a word or a number."))
    if query.since and query.until and query.since > query.until:
        raise RefusedError(_("The first day of the search lies after its last."))
    if query != query.on(query.show):
        raise RefusedError(_("A running game has no winner, length or ending to search by yet."))
    return query


def _value(name: str, text: str) -> Any:
    if len(text) > MAX_TEXT:
        raise RefusedError(
            _("“%(name)s” has at most %(limit)s characters.", name=name, limit=MAX_TEXT)
        )
    if name in ("since", "until"):
        with suppress(ValueError):
            if FIRST_DAY <= (day := date.fromisoformat(text)) <= LAST_DAY:
                return day
        problem = N_("“%(name)s” must be a day like 2027-03-01, not “%(text)s”.")
        raise RefusedError(_(problem, name=name, text=text))
    choices = {str(each): each for each in cast(Iterable[object], _CHOICES.get(name, ()))}
    if choices and text.lower() not in choices:
        problem = N_("“%(name)s” cannot be “%(text)s”: choose %(choices)s.")
        raise RefusedError(_(problem, name=name, text=text, choices=one_of(choices)))
    return choices.get(text.lower(), text)
